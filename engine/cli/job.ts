import { isAbsolute } from 'node:path';
import type { Command } from 'commander';
import { checkSliceable } from '../analysis/slice.js';
import { print } from '../report/print.js';
import { loadPlaybooks } from '../run.js';
import { type DataObject, toValue } from '../values/convert.js';
import { EXIT, PlayError } from '../values/errors.js';
import { dumpYaml } from '../values/yaml-dump.js';
import { looking } from './looking.js';
import { newCommand, type ProjectFlags, withProjectOptions } from './options.js';
import { integer } from './numbers.js';

const SECRETS = '/run/secrets/play';

interface JobFlags extends ProjectFlags {
  slices: number;
  image: string;
  name: string;
  namespace?: string;
  parallelism?: number;
  retries: number;
  workdir: string;
  secret?: string;
}

export function command(): Command {
  return withProjectOptions(
    newCommand('job').description('Print a Kubernetes Indexed Job that runs a playbook in slices.'),
  )
    .usage('[options] <playbook...> [-- more flags for play run]')
    .argument('<playbook...>')
    .requiredOption('--slices <count>', 'how many slices to run', integer)
    .requiredOption('--image <image>', 'an image that holds play and the project')
    .option('--workdir <folder>', 'where the project is in that image', '/project')
    .option('--name <name>', "the Job's name", 'play')
    .option('-n, --namespace <name>', "the Job's namespace")
    .option('--parallelism <count>', 'how many slices run at once (default: all)', integer)
    .option('--retries <count>', 'how often Kubernetes runs a failed slice again', integer, 2)
    .option(
      '--secret <name>',
      `a Secret to mount at ${SECRETS}, whose ssh-privatekey and known_hosts are used to log in`,
    );
}

function runArguments(playbooks: readonly string[], flags: JobFlags, more: readonly string[]): string[] {
  const { inventory = [], extraVars = [], limit, secret } = flags;
  const outside = [...playbooks, ...inventory].find((path) => isAbsolute(path) || path.startsWith('..'));
  if (outside)
    throw new PlayError(`The Job could not find ${outside}.`, {
      hint: "Run 'play job' in the project's top folder, with relative paths.",
      exitCode: EXIT.badOptions,
    });
  const given = [
    ...playbooks,
    ...inventory.flatMap((source) => ['-i', source]),
    ...extraVars.flatMap((text) => ['-e', text]),
    ...(limit ? ['-l', limit] : []),
    ...(secret
      ? ['--private-key', `${SECRETS}/ssh-privatekey`, `--ssh-extra-args=-oUserKnownHostsFile=${SECRETS}/known_hosts`]
      : []),
    ...more,
  ];
  // Kubernetes expands $(NAME) in arguments, and takes $$ for a plain dollar.
  return [
    'run',
    ...given.map((word) => word.replace(/\$(?=[$(])/g, '$$$$')),
    '--slice',
    `$(JOB_COMPLETION_INDEX)/${flags.slices}`,
  ];
}

function jobOf(
  args: readonly string[],
  { name, namespace, slices, parallelism, retries, image, workdir, secret }: JobFlags,
): DataObject {
  const volumeMounts = secret && [{ name: 'secrets', mountPath: SECRETS, readOnly: true }];
  const volumes = secret && [{ name: 'secrets', secret: { secretName: secret } }];
  const container = { name: 'play', image, command: ['play'], args, workingDir: workdir, volumeMounts };
  return {
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata: { name, namespace },
    spec: {
      completionMode: 'Indexed',
      completions: slices,
      parallelism: parallelism ?? slices,
      backoffLimitPerIndex: retries,
      template: {
        spec: { restartPolicy: 'Never', automountServiceAccountToken: false, containers: [container], volumes },
      },
    },
  };
}

export function main(argv: string[]): Promise<number> {
  const end = argv.includes('--') ? argv.indexOf('--') : argv.length;
  const parsed = command().parse(argv.slice(0, end), { from: 'user' });
  const flags = parsed.opts<JobFlags>();
  if (flags.slices < 1) throw new PlayError('--slices must be 1 or more.', { exitCode: EXIT.badOptions });
  const args = runArguments(parsed.args, flags, argv.slice(end + 1));
  return looking(
    flags,
    async (session) => {
      await checkSliceable(session, await loadPlaybooks(session, parsed.args));
      print(dumpYaml(toValue(jobOf(args, flags)), { flow: 'none', sortKeys: false, width: -1 }));
      return EXIT.ok;
    },
    { slice: { index: 0, count: flags.slices } },
  );
}
