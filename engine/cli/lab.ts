import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { type Command, Option } from 'commander';
import { startLab } from '../lab/lab.js';
import { printNote, printWarning } from '../report/print.js';
import { PlayError } from '../values/errors.js';
import { reasonOf } from '../values/local-files.js';
import { newCommand } from './options.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs a command to its end, and gives its exit code as a shell would. */
async function runInside([program, ...args]: string[], env: NodeJS.ProcessEnv): Promise<number> {
  // `play` is this very program, whether or not it is on PATH.
  const child =
    program === 'play'
      ? spawn(process.execPath, [process.argv[1]!, ...args], { env, stdio: 'inherit' })
      : spawn(program!, args, { env, stdio: 'inherit' });
  // A terminal sends its Ctrl-C to the command too.
  for (const signal of SIGNALS)
    process.on(signal, () => (signal === 'SIGINT' && process.stdin.isTTY) || child.kill(signal));
  try {
    const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals];
    return code ?? 128 + constants.signals[signal];
  } catch (error) {
    throw new PlayError(`Could not run '${program}': ${reasonOf(error)}.`, { exitCode: 127 });
  }
}

export function command(): Command {
  return newCommand('lab')
    .description('Run a command against a disposable SSH server and Kubernetes control plane, then remove them.')
    .usage('[options] -- <command...>')
    .argument('<command...>', 'the program to run, and its arguments')
    .option('--no-hosts', 'start no SSH server')
    .option('--no-cluster', 'start no control plane')
    .addOption(
      new Option('--cluster-optional', 'go on without a control plane if none can be had').conflicts('cluster'),
    )
    .passThroughOptions();
}

export async function main(argv: string[]): Promise<number> {
  const parsed = command().parse(argv, { from: 'user' });
  const { hosts, cluster, clusterOptional } = parsed.opts<{
    hosts: boolean;
    cluster: boolean;
    clusterOptional?: true;
  }>();
  const note = (text: string): void => printNote(`lab: ${text}\n`);
  const lab = await startLab({ hosts, cluster: clusterOptional ? 'optional' : cluster, note });
  try {
    if (lab.clusterFailure) printWarning([lab.clusterFailure.message, lab.clusterFailure.hint ?? []].flat().join(' '));
    return await runInside(parsed.args, lab.env);
  } finally {
    await lab.stop();
    if (lab.clusterFailure) printWarning('The lab had no Kubernetes cluster, so nothing that needs one was run.');
  }
}
