import { type Command, InvalidArgumentError } from 'commander';
import { inert, print } from '../report/print.js';
import { loadPlaybooks, run, withSession } from '../run.js';
import { EXIT } from '../values/errors.js';
import { collect, newCommand } from './options.js';
import { reporting, type SessionFlags, withSessionOptions } from './session-options.js';

export interface RunFlags extends SessionFlags {
  tags?: string[];
  skipTags?: string[];
  forceHandlers?: boolean;
  startAtTask?: string;
  step?: boolean;
  slice?: { index: number; count: number };
  syntaxCheck?: boolean;
  listTasks?: boolean;
  listTags?: boolean;
}

function slice(text: string): RunFlags['slice'] {
  const [index = NaN, count = NaN] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (count >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('Write it as 2/4: the second slice of four.');
}

/** Adds the flags that choose which of a playbook's tasks run. */
export function withTaskOptions(command: Command): Command {
  return command
    .option('-t, --tags <tags>', 'run only tasks with these tags; repeatable', collect)
    .option('--skip-tags <tags>', 'leave out tasks with these tags; repeatable', collect)
    .option('--start-at-task <name>', 'start at the first task whose name matches');
}

export function command(): Command {
  return withTaskOptions(withSessionOptions(newCommand('run').description('Run playbooks.').argument('<playbook...>')))
    .option('--slice <index/count>', 'run only a stable share of the hosts', slice)
    .option('--force-handlers', 'run notified handlers on hosts that failed')
    .option('--step', 'ask before each task')
    .option('--syntax-check', 'read the playbooks, and run nothing')
    .option('--list-tasks', 'list the tasks, and run nothing')
    .option('--list-tags', 'list the tags, and run nothing');
}

export function main(argv: string[]): Promise<number> {
  const parsed = command().parse(argv, { from: 'user' });
  const flags = parsed.opts<RunFlags>();
  const { tags, skipTags, forceHandlers, startAtTask, step } = flags;
  const listing = { hosts: flags.listHosts, tasks: flags.listTasks, tags: flags.listTags };
  return reporting(flags, {}, (given) => {
    const options = {
      ...given,
      tags,
      skipTags,
      forceHandlers,
      startAtTask,
      step,
      slice: flags.slice,
      playbooks: parsed.args,
    };
    if (!flags.syntaxCheck && !Object.values(listing).some(Boolean)) return run(options);
    return withSession(options, async (session) => {
      const { listPlaybook } = await import('../runner/listing.js');
      for (const playbook of await loadPlaybooks(session, options.playbooks))
        print(inert(await listPlaybook(session, playbook, listing)));
      return EXIT.ok;
    });
  });
}
