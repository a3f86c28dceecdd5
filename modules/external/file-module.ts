import {
  defineModule,
  type Host,
  type ModuleDefinition,
  type Output,
  type Plan,
  type Task,
} from '../../engine/module/index.js';
import { readReply } from '../../engine/module/jobs/reply.js';
import { rehearsed } from '../../engine/module/programs.js';

/** The two ways to run a module's file with one task's arguments. */
export interface Launch {
  readonly run: () => Promise<Output>;
  readonly detach: Plan['detach'];
}

/** A module that runs on the host, and checks its own arguments. */
export function fileModule(
  name: string,
  path: string,
  launchFor: (host: Host, task: Task) => Promise<Launch>,
): ModuleDefinition {
  return defineModule({
    name,
    summary: `The module in ${path}.`,
    args: {},
    takesOtherArgs: true,
    async plan(_, host, task) {
      const { run, detach } = await launchFor(host, task);
      // Such a module is told of a check, and is trusted to change nothing in one.
      return { ...(await rehearsed(task, async () => readReply(await run()))), detach };
    },
  });
}
