import type { Command } from 'commander';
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
  syntaxCheck?: boolean;
  listTasks?: boolean;
  listTags?: boolean;
}

export function command(): Command {
  return withSessionOptions(newCommand('run').description('Run playbooks.').argument('<playbook...>'))
    .option('-t, --tags <tags>', 'run only tasks with these tags; repeatable', collect)
    .option('--skip-tags <tags>', 'leave out tasks with these tags; repeatable', collect)
    .option('--force-handlers', 'run notified handlers on hosts that failed')
    .option('--start-at-task <name>', 'start at the first task whose name matches')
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
    const options = { ...given, tags, skipTags, forceHandlers, startAtTask, step, playbooks: parsed.args };
    if (!flags.syntaxCheck && !Object.values(listing).some(Boolean)) return run(options);
    return withSession(options, async (session) => {
      const { listPlaybook } = await import('../runner/listing.js');
      for (const playbook of await loadPlaybooks(session, options.playbooks))
        print(inert(await listPlaybook(session, playbook, listing)));
      return EXIT.ok;
    });
  });
}
