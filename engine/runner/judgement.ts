import { setTimeout as sleep } from 'node:timers/promises';
import { toInteger, toNumber } from '../values/coerce.js';
import type { ModuleTask, Retry } from '../playbook/tree.js';
import { problemAt, problemOf } from '../report/problem.js';
import type { TemplateContext } from '../template/context.js';
import { withVariables } from '../template/index.js';
import { PlayError } from '../values/errors.js';
import { type Dict, isDict, type Value } from '../values/model.js';
import { isFactName } from '../vars/host-state.js';
import { evaluated, firstFalse } from './keywords.js';
import { isSet, moduleProblem, type Outcome } from './outcome.js';
import type { Item, Turn } from './turn.js';

const DEFAULT_RETRIES = 3;
const DEFAULT_DELAY = 5;

/** The variables that facts from a host make, under the same rules as when they are kept. */
function factVariables({ scope, place }: Turn, item: Item, returned: Dict): Dict {
  const facts = [...returned].filter((fact): fact is [string, Value] => isFactName(fact[0]));
  const injected = place.batch.run.project.settings.injectFactsAsVars ? facts : [];
  const variables: Dict = new Map(injected.filter(([name]) => scope.yieldsToFact(name) && !item.variables.has(name)));
  const known = item.context.scope.get('ansible_facts');
  const short = facts.map(([name, value]) => [name.replace(/^ansible_/, ''), value] as const);
  return isDict(known) ? variables.set('ansible_facts', new Map([...known, ...short])) : variables;
}

/** A task's own result and the facts that came with it, as its conditions and its later items see them. */
export function broughtBy(turn: Turn, item: Item, { result, change, factsFor }: Outcome): Dict {
  const facts = factsFor === undefined ? result.get('ansible_facts') : undefined;
  const variables: Dict = !isDict(facts) ? new Map() : change ? new Map(facts) : factVariables(turn, item, facts);
  if (turn.task.register) variables.set(turn.task.register, new Map(result));
  return variables;
}

export function seeing(turn: Turn, item: Item, outcome: Outcome): TemplateContext {
  return withVariables(item.context, broughtBy(turn, item, outcome));
}

function changeInventory({ place, member }: Turn, { change, result }: Outcome): void {
  if (change?.kind !== 'add_host' && change?.kind !== 'group_by') return;
  const { project, variables } = place.batch.run;
  const changed =
    change.kind === 'add_host'
      ? project.inventory.addHost(change.name, change.groups, change.variables)
      : project.inventory.addToGroup(member.name, change.group, change.parents);
  if (change.kind === 'add_host') place.batch.variables.cast!.add(change.name);
  result.set('changed', changed);
  if (changed) variables.refresh();
}

/** Applies `changed_when` and `failed_when`. */
export async function judge(
  turn: Turn<ModuleTask>,
  item: Item,
  outcome: Outcome,
  by: 'Module' | 'Action',
): Promise<Outcome> {
  const { changedWhen, failedWhen, position } = turn.task;
  const { result } = outcome;
  changeInventory(turn, outcome);
  // A task that never got as far as a result has nothing to judge.
  if (outcome.aborted || isSet(result, 'skipped')) return outcome;
  for (const [key, conditions] of [
    ['changed', changedWhen],
    ['failed', failedWhen],
  ] as const) {
    if (conditions.length === 0) continue;
    try {
      const holds = !(await firstFalse(conditions, seeing(turn, item, outcome)));
      result.set(key, holds);
      if (key === 'failed') result.set('failed_when_result', holds);
    } catch (error) {
      if (!(error instanceof PlayError)) throw error;
      result.set('failed', true).set(`${key}_when_result`, error.message);
      return { ...outcome, problem: { ...problemOf(error), message: `Task failed: ${error.message}` } };
    }
  }
  if (!isSet(result, 'failed')) {
    if (result.has('exception'))
      result.set('failed_when_suppressed_exception', result.get('exception')!).delete('exception');
    return { ...outcome, problem: undefined };
  }
  if (outcome.problem || result.has('exception'))
    return { ...outcome, problem: outcome.problem ?? moduleProblem(result, position, undefined, by) };
  return {
    ...outcome,
    problem: problemAt("Task failed: Action failed: its 'failed_when' is true.", failedWhen[0]?.position ?? position),
  };
}

export async function retryLimits(retry: Retry, context: TemplateContext): Promise<{ retries: number; delay: number }> {
  const retries = (await evaluated('retries', retry.retries, toInteger, context)) ?? DEFAULT_RETRIES;
  const delay = (await evaluated('delay', retry.delay, toNumber, context)) ?? DEFAULT_DELAY;
  return { retries, delay: delay < 0 ? 1 : delay };
}

/** Repeats `attempt` as `until` and `retries` ask. */
export async function retrying(
  turn: Turn<ModuleTask>,
  item: Item,
  attempt: (number?: number) => Promise<Outcome>,
): Promise<Outcome> {
  const { retry, position } = turn.task;
  const { retries = 0, delay = 0 } = retry ? await retryLimits(retry, item.context) : {};
  if (!retry || retries <= 0) return attempt();
  const { emit, signal } = turn.place.batch.run;
  for (let number = 1; ; number++) {
    const outcome = await attempt(number);
    const { result } = outcome;
    if (outcome.aborted) return outcome;
    if (
      retry.until.length > 0 ? !(await firstFalse(retry.until, seeing(turn, item, outcome))) : !isSet(result, 'failed')
    )
      return outcome;
    if (number > retries) {
      result.set('attempts', retries).set('failed', true);
      const problem =
        outcome.problem ?? problemAt("Task failed: its 'until' never held.", retry.until[0]?.position ?? position);
      return { ...outcome, problem };
    }
    emit({ type: 'retry', task: turn.info, host: turn.member.name, retriesLeft: retries - number + 1 });
    await sleep(delay * 1000, undefined, { signal });
  }
}
