import { carryOut } from '../../engine/module/carry-out.js';
import { type Found, shortName, unavailable } from '../../engine/module/catalog.js';
import {
  type Dict,
  type Host,
  isDict,
  type ModuleDefinition,
  type Result,
  type Task,
  TaskFailure,
  toDict,
} from '../../engine/module/index.js';
import type { ModuleFile } from '../../engine/module/installed.js';
import type { ControllerPython } from '../../engine/python/controller.js';
import type { Question } from '../../engine/python/exchange.js';
import { answerAboutVariables } from '../../engine/python/template-plugins.js';
import { evaluateToEnd } from '../../engine/template/replay.js';
import { Run } from '../../engine/template/run.js';
import { baseFolder } from '../../engine/template/search.js';
import { messageOf } from '../../engine/values/errors.js';
import { readLocalFile } from '../../engine/values/local-files.js';
import { rehearsed } from '../../engine/module/programs.js';
import { toResult } from '../../engine/module/jobs/reply.js';

/** A plugin that runs commands itself would be stopped halfway through its work. */
const RUNS_COMMANDS = /_low_level_execute_command|\.exec_command\(|_connection\.reset\(/;

/** Runs the module that the plugin asks for, which may be its own. */
async function runModule({ need }: Question, module: ModuleDefinition, host: Host, task: Task): Promise<Dict> {
  const [called, otherArgs] = [need.get('module') as string, need.get('args') as Dict];
  const isOwn = shortName(called) === shortName(module.name) && !called.startsWith('ansible.');
  const plan = await (isOwn || called === module.name
    ? module.plan({}, host, { ...task, otherArgs })
    : task.planModule(called, otherArgs));
  return toDict(await carryOut(plan, host, task.check));
}

/** Runs the plugin on the controller, and gives it each variable or module result that it asks for. */
async function runAction(
  name: string,
  module: ModuleDefinition,
  python: ControllerPython,
  host: Host,
  task: Task,
): Promise<Result> {
  const { templates, check, diff, otherArgs: args } = task;
  const places = { folder: baseFolder(templates), search_path: templates.searchPath };
  const request = { call: 'action', name, module: module.name, args, check, diff, ...places };
  for (let exchange = python.send(request, templates.timeLimit); ;) {
    await exchange.ended;
    const reply = await exchange.reply().catch((error: unknown) => {
      throw new TaskFailure(`The action plugin ${name} failed: ${messageOf(error)}`);
    });
    if ('value' in reply) return isDict(reply.value) ? toResult(reply.value) : {};
    const answer = reply.need.has('module')
      ? runModule(reply, module, host, task)
      : evaluateToEnd(templates, () => answerAboutVariables(reply, new Run(templates)));
    answer.catch(() => reply.drop());
    exchange = reply.answer(await answer);
  }
}

function needsConnection(source: string): boolean {
  if (RUNS_COMMANDS.test(source)) return true;
  if (/_execute_module|ansible\.plugins\.action(\.| import )normal/.test(source)) return false;
  // What a plugin inherits from another, or asks of one, cannot be seen here.
  return !/class ActionModule\([\w.]*Base\)/.test(source) || /\._connection\b|action_loader/.test(source);
}

/** A module behind its action plugin, if all that the plugin does on the host is to run modules. */
export function withAction(
  module: ModuleDefinition,
  { name, path }: NonNullable<ModuleFile['action']>,
  python: ControllerPython,
): Found {
  if (needsConnection(readLocalFile(path).toString())) {
    const why = `play does not run the action plugin ${name.includes('.') ? name : path}.`;
    return unavailable(module.name, why, 'Use modules instead, or write it as a module in TypeScript.');
  }
  return { ...module, plan: (_, host, task) => rehearsed(task, () => runAction(name, module, python, host, task)) };
}
