import {
  arg,
  type ArgumentsOf,
  type Host,
  type Output,
  type Result,
  type Task,
  TaskFailure,
} from '../../../engine/module/index.js';
import { commandLine, missingProgram } from '../../../engine/module/programs.js';
import { scratchRoot, withScratch } from '../../../engine/module/scratch.js';
import { connectionArgs, connectionOptions, readEnvironment } from '../parts/connection.js';
import { judged } from '../core/failure.js';

export const binaryArgs = { binary_path: arg.path("The helm program on the task's host. By default the one in PATH.") };

export const helmArgs = {
  ...binaryArgs,
  kubeconfig: { ...connectionArgs.kubeconfig, aliases: ['kubeconfig_path'] },
  context: { ...connectionArgs.context, aliases: ['kube_context'] },
  host: connectionArgs.host,
  api_key: connectionArgs.api_key,
  ca_cert: connectionArgs.ca_cert,
  validate_certs: connectionArgs.validate_certs,
};

export const releaseArgs = {
  release_name: arg.str("The release's name.", { required: true, aliases: ['name'] }),
  release_namespace: arg.str("The release's namespace.", { required: true, aliases: ['namespace'] }),
};

export type HelmArgs = Partial<ArgumentsOf<typeof helmArgs>>;

/** Flags by name. `true` stands alone, text follows `=`, a list repeats the flag, and the rest are left out. */
export type Flags = Readonly<Record<string, string | number | boolean | readonly string[] | undefined>>;

export interface Call {
  readonly verb: string;
  readonly flags?: Flags;
  readonly operands?: readonly string[];
  /** Values and passwords go here: a command line is public. */
  readonly stdin?: string;
}

/** The real `helm` on a host, told of the cluster through its environment. */
export class Helm {
  constructor(
    readonly host: Host,
    private readonly program: string,
    private readonly env: Readonly<Record<string, string>>,
  ) {}

  commandOf(call: Call): string {
    return commandLine(this.argvOf(call));
  }

  attempt(call: Call): Promise<Output> {
    return this.host.run({ argv: this.argvOf(call), stdin: call.stdin, env: this.env });
  }

  async run(call: Call): Promise<Result & { stdout: string }> {
    const { rc, stdout, stderr } = await this.attempt(call);
    const result = { command: this.commandOf(call), stdout, stderr };
    if (rc === 0) return result;
    if (rc === 127) throw missingProgram(this.program);
    throw new TaskFailure(
      `Failure when executing Helm command. Exited ${rc}.\nstdout: ${stdout}\nstderr: ${stderr}`,
      result,
    );
  }

  async text(call: Call): Promise<string> {
    return (await this.run(call)).stdout;
  }

  private argvOf({ verb, flags = {}, operands = [] }: Call): string[] {
    const words = Object.entries(flags).flatMap(([name, given]) =>
      [given]
        .flat()
        .flatMap((value) => (value === true ? [`--${name}`] : value || value === 0 ? [`--${name}=${value}`] : [])),
    );
    const guard = operands.some((operand) => operand.startsWith('-')) ? ['--'] : [];
    return [this.program, ...verb.split(' '), ...words, ...guard, ...operands];
  }
}

export async function withHelm<T>(
  args: HelmArgs,
  host: Host,
  task: Task,
  work: (helm: Helm) => Promise<T>,
): Promise<T> {
  const { kubeconfig, ...options } = connectionOptions(args, await readEnvironment(host));
  const start = (path: string | undefined): Promise<T> => {
    const settings = Object.entries({
      KUBECONFIG: path,
      HELM_KUBECONTEXT: options.context,
      HELM_KUBEAPISERVER: options.server,
      HELM_KUBETOKEN: options.token,
      HELM_KUBECAFILE: options.caFile,
      HELM_KUBEINSECURE_SKIP_TLS_VERIFY: options.validateCerts === false ? 'true' : undefined,
    });
    const env = Object.fromEntries(settings.filter(([, value]) => value)) as Record<string, string>;
    return judged(task, () => work(new Helm(host, args.binary_path || 'helm', env)));
  };
  if (typeof kubeconfig !== 'object') return start(kubeconfig && (await host.expandPath(kubeconfig)));
  return withScratch(host, await scratchRoot(host, task), async (folder) => {
    const path = `${folder}/kubeconfig`;
    const { rc, stderr } = await host.run({
      script: 'umask 077; cat >"$1"',
      args: [path],
      stdin: JSON.stringify(kubeconfig),
    });
    if (rc !== 0) throw new TaskFailure(`Could not write a temporary kubeconfig: ${stderr.trim()}`);
    return start(path);
  });
}
