import { readCall } from '../playbook/action.js';
import type { ModuleTask, Node, Play, TaskNode } from '../playbook/tree.js';
import type { WorkTurn } from '../runner/items.js';
import { passesOf } from '../runner/loop-items.js';
import type { Run } from '../runner/state.js';
import { resolve, withVariables } from '../template/index.js';
import { toText } from '../values/python.js';
import { describePosition } from '../values/source.js';
import { appliesObjects } from './effects.js';
import { ifKnown, surveyPlay } from './survey.js';

export function hasTemplatedModule(task: TaskNode): task is ModuleTask {
  return task.kind === 'module' && !task.call;
}

async function moduleNames(task: ModuleTask, { scope: { context } }: WorkTurn): Promise<Set<string>> {
  const passes = task.loop && (await passesOf(task.loop, task.kind, context));
  const contexts = passes
    ? Array.from({ length: passes.length }, (_, index) => withVariables(context, passes.variables(index)))
    : [context];
  return new Set(await Promise.all(contexts.map(async (each) => toText(await resolve(task.action.name.value, each)))));
}

/** The turn with its module found, if a template names it and gives one known name for all items. */
export async function withModuleFound(turn: WorkTurn): Promise<WorkTurn> {
  const { task, place } = turn;
  if (!hasTemplatedModule(task)) return turn;
  const [name, other] = (await ifKnown(moduleNames(task, turn))) ?? [];
  if (name === undefined || other !== undefined) return turn;
  const call = await readCall(name, task.action, task.enclosure, place.batch.run.loader.catalog);
  return { ...turn, task: { ...task, call } };
}

export function placeOf({ position }: TaskNode): string {
  return position ? describePosition(position) : '';
}

/** Warns of each task among a play's handlers and rescue sections that may apply objects, bar those at the places `met`. */
export async function warnOfUnreached(run: Run, play: Play, met: ReadonlySet<string>): Promise<void> {
  const { blocks, handlers } = await surveyPlay(run, play);
  const sections: [readonly Node[], string][] = [
    [
      handlers.flatMap((each) => each.handlers),
      "A handler's objects are left out: only a run can tell if it is notified.",
    ],
    [
      blocks.flatMap(({ rescue }) => rescue),
      "A rescue's objects are left out: only a run can tell if its block fails.",
    ],
  ];
  for (const [nodes, warning] of sections.filter(([{ length }]) => length > 0)) {
    const { tasks, unfollowed } = await surveyPlay(run, { ...play, sections: [nodes], handlers: [] });
    const applying = tasks.map(({ task }) => task).filter((task) => appliesObjects(task) || hasTemplatedModule(task));
    for (const task of [...applying, ...unfollowed])
      if (!met.has(placeOf(task))) run.project.services.warn(warning, task.position);
  }
}
