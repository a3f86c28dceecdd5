import { carryOut } from '../../engine/module/carry-out.js';
import { actionRefusal, type Found, shortName } from '../../engine/module/catalog.js';
import {
  type Dict,
  type Host,
  isDict,
  type ModuleDefinition,
  PlayError,
  type Result,
  type Task,
  TaskFailure,
} from '../../engine/module/index.js';
import type { ModuleFile } from '../../engine/module/installed.js';
import type { ControllerPython } from '../../engine/python/controller.js';
import { SentVariables, unlessUndefined } from '../../engine/python/variables.js';
import { resolve } from '../../engine/template/index.js';
import { baseFolder } from '../../engine/template/search.js';
import { readLocalFile } from '../../engine/values/local-files.js';
import { rehearsed } from '../../engine/module/programs.js';
import { toResult } from '../../engine/module/jobs/reply.js';

/** A plugin that runs commands itself would be stopped halfway through its work. */
const RUNS_COMMANDS = /_low_level_execute_command|\.exec_command\(|_connection\.reset\(/;

/** Runs the plugin on the controller, and again from its start with each variable or module result that it asks for. */
async function runAction(
  name: string,
  module: ModuleDefinition,
  python: ControllerPython,
  host: Host,
  task: Task,
): Promise<Result> {
  const { templates, check, diff, otherArgs: args } = task;
  const request = { call: 'action', name, module: module.name, args, check, diff, folder: baseFolder(templates) };
  const variables = new SentVariables(templates.scope).withNames();
  const replies: Result[] = [];
  for (;;) {
    const reply = await python.call({ ...request, replies, variables: variables.toData() }).catch((error: unknown) => {
      throw error instanceof PlayError ? new TaskFailure(`The action plugin ${name} failed: ${error.message}`) : error;
    });
    if ('value' in reply) return isDict(reply.value) ? toResult(reply.value) : {};
    const wanted = variables.wanted(reply.need);
    if (wanted !== undefined) {
      variables.set(wanted, await resolve(templates.scope.get(wanted) ?? null, templates).catch(unlessUndefined));
      continue;
    }
    const [called, otherArgs] = [reply.need.get('module') as string, reply.need.get('args') as Dict];
    const isOwn = shortName(called) === shortName(module.name) && !called.startsWith('ansible.');
    const plan = await (isOwn || called === module.name
      ? module.plan({}, host, { ...task, otherArgs })
      : task.planModule(called, otherArgs));
    replies.push(await carryOut(plan, host, check));
  }
}

/** A collection's module behind its action plugin, if all that the plugin does on the host is to run modules. */
export function withAction(
  module: ModuleDefinition,
  { name, path }: NonNullable<ModuleFile['action']>,
  python: ControllerPython,
): Found {
  const source = readLocalFile(path).toString();
  const forwards = /_execute_module|ansible\.plugins\.action(\.| import )normal/.test(source);
  if (!forwards || RUNS_COMMANDS.test(source)) return actionRefusal(module.name, name);
  return { ...module, plan: (_, host, task) => rehearsed(task, () => runAction(name, module, python, host, task)) };
}
