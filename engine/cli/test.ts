import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { INSIDE, MARKER } from '../lab/rehearsal/script.js';
import { printNote } from '../report/print.js';
import { remember } from '../support/maps.js';
import { newCommand, requireSources } from './options.js';
import { type RunFlags, withTaskOptions } from './run.js';
import { reporting, withHostOptions } from './session-options.js';

export function command(): Command {
  return withTaskOptions(
    withHostOptions(newCommand('test').description('Run playbooks twice on throwaway copies of this machine.')),
  )
    .argument('<playbook...>')
    .option('-D, --diff', 'show the differences that changes make')
    .option('--cluster', 'start a cluster even if no Kubernetes task is seen')
    .option('--no-cluster', 'start no cluster');
}

/** Each run would ask the same questions. */
function askingOnce<Rest extends unknown[], Answer>(ask?: (question: string, ...rest: Rest) => Answer): typeof ask {
  const answers = new Map<string, Answer>();
  return ask && ((question, ...rest) => remember(answers, question, () => ask(question, ...rest)));
}

export async function main(argv: string[]): Promise<number> {
  const parsed = command().parse(argv, { from: 'user' });
  const flags = parsed.opts<RunFlags & { cluster?: boolean }>();
  requireSources(flags);
  const note = (text: string): void => printNote(`test: ${text}\n`);
  if (!process.env[INSIDE] || !existsSync(MARKER))
    return (await import('../lab/rehearsal/outside.js')).runIsolated([process.argv[1]!, 'test', ...argv], note);
  delete process.env[INSIDE];
  const { rehearse } = await import('../lab/rehearsal/inside.js');
  const { tags, skipTags, startAtTask } = flags;
  return reporting(flags, {}, async (given) => {
    const options = {
      ...given,
      ask: askingOnce(given.ask),
      prompt: askingOnce(given.prompt),
      tags,
      skipTags,
      startAtTask,
    };
    return { exitCode: await rehearse({ ...options, playbooks: parsed.args }, flags.cluster, note) };
  });
}
