import { type Block, INHERITED_KEYWORDS, type TaskNode, type Written } from '../playbook/tree.js';
import { type Json, type JsonObject, toDict, toJs } from '../values/convert.js';
import { PlayError } from '../values/errors.js';
import { type Dict, isDict } from '../values/model.js';
import { toText } from '../values/python.js';
import { didYouMean } from '../values/suggest.js';
import { GATHERED } from '../vars/host-state.js';
import { withInvocation } from './invocation.js';
import type { ItemOutcome } from './items.js';
import { keywordValues } from './keywords.js';
import { actionName, shownText, writtenName } from './names.js';
import { censored, isSet, statusOf } from './outcome.js';
import type { Member, Place, Run } from './state.js';
import type { Turn } from './turn.js';

/** What a finished turn leaves to be done. Of a long loop, only this much is kept. */
export interface Verdict {
  readonly whole: ItemOutcome;
  /** The items that brought facts, variables, notifications or inclusions. */
  readonly fruitful: readonly ItemOutcome[];
}

/** Sends an outcome to the reporters, without what `no_log` hides. */
export function announce({ place, info, member }: Turn, outcome: ItemOutcome, type: 'item' | 'task' | 'loop'): void {
  const { secret, result, problem, delegate, ignored } = outcome;
  const shown = {
    task: info,
    host: member.name,
    removes: outcome.removes,
    unpredicted: outcome.unpredicted,
    status: statusOf(result),
    delegate: delegate === member.name ? undefined : delegate,
    result: secret ? censored(result) : result,
    verbose: !secret && (outcome.verbose ?? false),
    diffs: secret ? [] : (outcome.diffs ?? []),
    problem:
      secret && problem
        ? {
            message: "Task failed, and 'no_log' hides why.",
            location: problem.location && { ...problem.location, text: undefined },
          }
        : problem,
  };
  const { emit } = place.batch.run;
  if (type === 'item')
    emit({ type: 'item-result', ...shown, label: secret ? '(censored due to no_log)' : (outcome.label ?? null) });
  else emit({ type: 'host-result', ...shown, looped: type === 'loop', ignored });
}

interface Evaluated {
  readonly name?: string;
  readonly args?: Dict;
}

/** The `ansible_failed_task` variable. What is not yet evaluated is left as text, since its variables may be gone. */
function describeTask(task: TaskNode | Block, { name, args }: Evaluated): Dict {
  const { when, tags, vars, keywords, environment, moduleDefaults, collections } = task.enclosure;
  const texts = (entries: readonly Written[]): Json => toJs(entries.map(({ value }) => value));
  const own =
    task.kind === 'block' ? { action: 'block' } : { action: actionName(task), register: task.register ?? null };
  const module = task.kind === 'module' ? task : undefined;
  const inherited = INHERITED_KEYWORDS.map((keyword) => [keyword, toJs(keywords[keyword]?.[0]?.value ?? null)]);
  return toDict({
    ...(Object.fromEntries(inherited) as JsonObject),
    ...own,
    name: name ?? writtenName(task) ?? '',
    args: args ?? (task.kind === 'block' ? {} : toJs(task.action.args)),
    when: texts(when),
    tags: texts(tags),
    vars: toJs(vars.at(-1)?.variables ?? new Map()),
    loop: toJs(task.loop?.items.value ?? null),
    loop_with: task.loop?.lookup ?? null,
    loop_control: { loop_var: 'item', ...(toJs(task.loop?.control ?? new Map()) as JsonObject) },
    environment: texts(environment),
    module_defaults: texts(moduleDefaults),
    collections,
    async: toJs(module?.async?.value ?? 0),
    poll: toJs(module?.poll?.value ?? 15),
    until: texts(module?.retry?.until ?? []),
    retries: toJs(module?.retry?.retries?.value ?? null),
    delay: toJs(module?.retry?.delay?.value ?? 5),
    changed_when: texts(module?.changedWhen ?? []),
    failed_when: texts(module?.failedWhen ?? []),
  });
}

/** Fails a host for good. A `rescue` still takes it through this play, but as in Ansible it is out of later ones. */
export function abandon({ failed, remaining }: Run, member: Member): void {
  member.failing = true;
  failed.add(member.name);
  remaining.clear();
}

/** Fails a host for a task's result, and counts it so unless a `rescue` will take it. */
export function fail(
  place: Place,
  member: Member,
  task: TaskNode | Block,
  result: Dict,
  evaluated: Evaluated = {},
): void {
  const { run } = place.batch;
  run.stats.count(member.name, place.rescuable ? 'rescued' : 'failed');
  if (!place.rescuable) return abandon(run, member);
  member.failing = true;
  run.variables.of(member.name).assign('ansible_failed_task', describeTask(task, evaluated));
  run.variables.of(member.name).assign('ansible_failed_result', result);
}

function keep(
  { place, member, info }: Turn,
  { result, change, factsFor, unpredicted }: ItemOutcome,
  sharedWith: readonly Member[],
): void {
  const { variables, stats } = place.batch.run;
  const returned = result.get('ansible_facts');
  const facts = info.action === 'gather_facts' && isDict(returned) ? new Map(returned).set(GATHERED, true) : returned;
  for (const host of factsFor === undefined ? sharedWith.map(({ name }) => name) : [factsFor]) {
    const state = variables.of(host);
    if (change?.kind === 'include_vars') state.include(change.variables);
    else if (change?.kind === 'set_fact')
      for (const [name, value] of change.variables) state.assign(name, value, unpredicted !== undefined);
    if (isDict(facts) && (!change || (change.kind === 'set_fact' && change.cacheable))) state.addFacts(facts);
  }
  if (change?.kind === 'set_stats') stats.setCustom(member.name, change);
}

async function notify({ place, member, task }: Turn, notifications: readonly string[]): Promise<void> {
  const { handlers, run } = place.batch;
  for (const notification of notifications) {
    if (member.notifications.has(notification)) continue;
    if ((await handlers.matching(notification)).length > 0) {
      member.notifications.add(notification);
      continue;
    }
    const message = `The requested handler '${notification}' was not found in either the main handlers list nor in the listening handlers list`;
    const position = task.enclosure.keywords.notify?.[0]?.position;
    if (!run.project.settings.errorOnMissingHandler) run.project.services.warn(message, position);
    else throw new PlayError(message, { position, hint: didYouMean(notification, await handlers.names()) });
  }
}

/** Whoever asked to be stopped must not be run past. */
async function refuseDebugger({ task: { enclosure }, scope }: Turn, status: string, ignored: boolean): Promise<void> {
  const { debugger: when } = await keywordValues(enclosure, ['debugger'], scope.context);
  if (when !== 'always' && (ignored || when !== `on_${status}`)) return;
  throw new PlayError("The 'debugger' keyword asks for a debugger after this task, and play has none.", {
    position: enclosure.keywords.debugger?.[0]?.position,
    hint: 'Remove the keyword, and use --step, --start-at-task or -v.',
  });
}

/** Takes a finished turn into the run's state. Under `run_once`, its result and facts go to all of `sharedWith`. */
export async function record(turn: Turn, { whole, fruitful }: Verdict, sharedWith: readonly Member[]): Promise<void> {
  const { place, member, task } = turn;
  const { stats, variables, unreachable } = place.batch.run;
  const { result, ignored } = whole;
  const status = statusOf(result);
  if (task.enclosure.keywords.debugger) await refuseDebugger(turn, status, ignored);
  const changed = isSet(result, 'changed') ? (['changed'] as const) : [];
  if (status !== 'skipped') member.tasksRun++;
  if (status === 'skipped') {
    stats.count(member.name, 'skipped');
  } else if (status !== 'failed' && status !== 'unreachable') {
    for (const outcome of fruitful) keep(turn, outcome, sharedWith);
    // An include is counted once for each file or role that it loads.
    if (task.kind === 'module') stats.count(member.name, 'ok', ...changed);
    if (status === 'changed') for (const outcome of fruitful) await notify(turn, outcome.notify ?? []);
  } else if (ignored) {
    stats.count(member.name, 'ok', 'ignored', ...changed);
  } else if (status === 'failed') {
    const name = task.name && (await shownText(task.name.value, turn.scope.context));
    const evaluated = { name: name === undefined ? undefined : toText(name), args: whole.args };
    fail(place, member, task, withInvocation(whole), evaluated);
  } else {
    stats.count(member.name, 'unreachable');
    unreachable.add(member.name);
    member.out = true;
    place.batch.run.remaining.clear();
  }
  if (task.register)
    for (const { name } of sharedWith)
      variables.of(name).assign(task.register, result, whole.unpredicted !== undefined);
}
