import { builtinName } from '../module/catalog.js';
import type { Play, TaskNode } from '../playbook/tree.js';
import type { Problem } from '../report/events.js';
import { problemOf } from '../report/problem.js';
import { actionName, titleOf, writtenName } from '../runner/names.js';
import type { Session } from '../session.js';
import { evaluate } from '../template/index.js';
import { PlayError } from '../values/errors.js';
import type { Layer } from '../values/layer.js';
import type { Value } from '../values/model.js';
import { keyPositionOf } from '../values/positions.js';
import { locate, type Location } from '../values/source.js';
import { compileWildcard } from '../values/wildcard.js';
import { JoinedLayer } from '../vars/layers.js';
import { MAGIC } from '../vars/magic.js';
import { distinct } from '../vars/role-layers.js';
import { refuseEffect, type Survey, surveyPlay } from './survey.js';
import { layersOf } from './templates.js';

export interface Definition {
  readonly label: string;
  readonly location: Location | undefined;
  /** As it was written. Absent for a result that is yet to be registered. */
  readonly value?: Value;
}

export interface Explanation {
  /** The play or task from which the variable is seen, if there is a playbook. */
  readonly viewpoint: string | undefined;
  readonly value?: Value;
  /** Why it has no value. */
  readonly problem?: Problem;
  /** Strongest first. */
  readonly definitions: readonly Definition[];
  /** Those that hold only for some tasks, or only once a task has run. */
  readonly elsewhere: readonly Definition[];
}

export interface Question {
  /** A name, or an expression that starts with one, such as `app.port`. */
  readonly variable: string;
  readonly host: string;
  readonly task?: string;
}

function definitionsIn(layers: readonly Layer[], name: string): Definition[] {
  return layers
    .filter(({ variables }) => variables.has(name))
    .map(({ label, variables }) => {
      const position = keyPositionOf(variables, name);
      return { label, location: position && locate(position), value: variables.get(name) };
    });
}

function setByTask(task: TaskNode, name: string): Definition[] {
  if (task.register === name) return [{ label: 'register', location: task.position && locate(task.position) }];
  const isSetFact = task.kind === 'module' && task.call && builtinName(actionName(task)) === 'set_fact';
  return isSetFact ? definitionsIn([{ label: 'set_fact', variables: task.call!.args }], name) : [];
}

async function explainAt(
  session: Session,
  { variable, host }: Question,
  survey?: Survey,
  task?: TaskNode,
): Promise<Explanation> {
  const name = /^\w*/.exec(variable)![0];
  const scope = await session.variables.scope({ host, play: survey?.variables, enclosure: task?.enclosure });
  const layers = distinct(
    scope.layers.flatMap((layer) => {
      if (layer.variables === session.project.extraVars) return session.project.extraVarLayers;
      return layer instanceof JoinedLayer ? layer.parts : layer;
    }),
  );
  const tasks = survey?.tasks.map((sighting) => sighting.task) ?? [];
  const inForce = new Set(layers.map(({ variables }) => variables));
  const others = new Map(
    tasks.flatMap(({ enclosure }) => layersOf(enclosure)).map((layer) => [layer.variables, layer]),
  );
  const magic = MAGIC.has(name) ? [{ label: 'set by play', location: undefined, value: scope.get(name) }] : [];
  const playName = survey && (writtenName(survey.play) ?? 'with no name');
  const outcome = await evaluate(variable, { ...scope.context, beforeEffect: refuseEffect }).then(
    (value) => ({ value }),
    (error: unknown) => ({ problem: problemOf(error) }),
  );
  return {
    viewpoint: task ? `task ${titleOf(task, writtenName(task))}` : survey && `play ${playName}`,
    ...outcome,
    definitions: [...magic, ...definitionsIn(layers, name).reverse()],
    elsewhere: [
      ...definitionsIn(
        [...others.values()].filter(({ variables }) => !inForce.has(variables)),
        name,
      ),
      ...tasks.flatMap((other) => setByTask(other, name)),
    ],
  };
}

/** How a variable comes by its value: in the inventory, in each play that has the host, or at the tasks of one name. */
export async function explain(session: Session, plays: readonly Play[], question: Question): Promise<Explanation[]> {
  if (plays.length === 0) return [await explainAt(session, question)];
  const explanations: Explanation[] = [];
  const matches = compileWildcard(question.task ?? '');
  for (const play of plays) {
    const survey = await surveyPlay(session, play);
    if (!survey.hosts.includes(question.host)) continue;
    const named = survey.tasks
      .map(({ task }) => task)
      .filter((task) => matches(writtenName(task) ?? '') || matches(titleOf(task, writtenName(task))));
    for (const task of question.task === undefined ? [undefined] : named)
      explanations.push(await explainAt(session, question, survey, task));
  }
  if (explanations.length > 0) return explanations;
  throw new PlayError(
    `No ${question.task === undefined ? 'play' : `task named '${question.task}'`} runs on ${question.host}.`,
  );
}
