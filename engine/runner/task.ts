import { builtinName } from '../module/catalog.js';
import { checkArguments } from '../module/check.js';
import type { IncludeTask, ModuleTask, TaskNode } from '../playbook/tree.js';
import type { TaskInfo } from '../report/events.js';
import { Limiter } from '../support/limiter.js';
import { toDict } from '../values/convert.js';
import type { Dict } from '../values/model.js';
import { toText } from '../values/python.js';
import { locate } from '../values/source.js';
import type { VariableScope } from '../vars/scope.js';
import { withInvocation } from './invocation.js';
import { type ItemOutcome, Items, type WorkTurn } from './items.js';
import { keywordValues } from './keywords.js';
import { allFinished } from './limits.js';
import { actionName, shownText, titleOf, writtenArguments } from './names.js';
import { isSet, statusOf } from './outcome.js';
import { abandon, announce, record, type Verdict } from './record.js';
import { SharedValues } from './shared.js';
import { type Batch, isActive, type Member, type Place } from './state.js';

export function scopeOf(
  place: Place,
  member: Member,
  { enclosure }: Pick<TaskNode, 'enclosure'>,
): Promise<VariableScope> {
  const { run, variables: play } = place.batch;
  return run.variables.scope({ host: member.name, play, enclosure }, place.locals(member));
}

/** Secret arguments that are spelt out, which a heading or an error could show before they are evaluated. */
function writtenSecrets(task: TaskNode): string[] {
  const call = task.kind === 'module' ? task.call : undefined;
  return call && !('missing' in call.module) ? checkArguments(call.module, call.args).secrets : [];
}

/** Announces a task. Its name is evaluated for the first of its hosts. */
export async function startTask(
  place: Place,
  task: TaskNode,
  members: readonly Member[],
  { context }: VariableScope,
): Promise<TaskInfo> {
  const { run } = place.batch;
  const { settings, secrets } = run.project;
  for (const secret of writtenSecrets(task)) secrets.add(secret);
  const name = task.name && toText((await shownText(task.name.value, context)) ?? '');
  const forced = task.enclosure.keywords.check_mode?.[0]?.value;
  const { position } = task;
  const info: TaskInfo = {
    id: ++run.tasksStarted,
    name: titleOf(task, name).trim(),
    action: builtinName(actionName(task)),
    handler: place.handling,
    check: typeof forced === 'boolean' ? forced : run.choices.check,
    args:
      settings.displayArgsToStdout && !(task.enclosure.keywords.no_log ?? settings.noLog)
        ? writtenArguments(task)
        : undefined,
    // Finding a line costs a pass over the file, and few reporters ask.
    get location() {
      return position && { ...locate(position), text: undefined };
    },
  };
  run.emit({ type: 'task-start', task: info, hosts: members.map((member) => member.name) });
  return info;
}

async function runTurn(turn: WorkTurn): Promise<Verdict> {
  const items = new Items(turn);
  const passes = turn.task.loop ? await items.passes() : await items.once();
  if ('result' in passes) {
    if (passes.inclusion) passes.result.set('changed', false);
    announce(turn, passes, 'task');
    return { whole: passes, fruitful: [passes] };
  }
  const results: Dict[] = [];
  const fruitful: ItemOutcome[] = [];
  const seen = { changed: false, skipped: true, failed: false, unreachable: false, ignored: true, secret: false };
  let unpredicted: string | undefined;
  await items.loop(passes, (outcome) => {
    announce(turn, outcome, 'item');
    const { result, change, inclusion, notify } = outcome;
    const status = statusOf(result);
    if (turn.task.register || turn.place.rescuable) results.push(withInvocation(outcome));
    if (change || inclusion || notify || result.has('ansible_facts')) fruitful.push(outcome);
    seen.changed ||= isSet(result, 'changed');
    seen.skipped &&= status === 'skipped';
    seen.secret ||= outcome.secret;
    unpredicted ??= outcome.unpredicted;
    if (status === 'failed' || status === 'unreachable')
      [seen[status], seen.ignored] = [true, seen.ignored && outcome.ignored];
  });
  const { changed, skipped, failed, unreachable, secret } = seen;
  const msg = failed ? 'One or more items failed' : skipped ? 'All items skipped' : 'All items completed';
  const summary = { skipped, failed: failed || undefined, unreachable: unreachable || undefined, changed, msg };
  const result: Dict = new Map([['results', results], ...toDict(summary)]);
  const whole = { result, variables: new Map(), unpredicted, secret, ignored: seen.ignored && (failed || unreachable) };
  announce(turn, whole, 'loop');
  return { whole, fruitful };
}

/** Ends the batch for everyone when its failures have passed `max_fail_percentage`. */
export function checkFailureRate(place: Place): void {
  const { batch } = place;
  const { run, members, maxFailPercentage, lockstep } = batch;
  if (maxFailPercentage === undefined || !lockstep || batch.ended || place.finalizing) return;
  if (members.filter(({ name }) => run.failed.has(name)).length / members.length <= maxFailPercentage / 100) return;
  for (const member of members) abandon(run, member);
  batch.ended = 'playbook';
  run.emit({ type: 'no-hosts-remaining' });
}

function throttleOf({ limiters }: Batch, task: ModuleTask | IncludeTask, most = 0): Limiter | undefined {
  if (!limiters.has(task)) limiters.set(task, { throttle: most > 0 ? new Limiter(most) : undefined });
  return limiters.get(task)!.throttle;
}

function abandonAll({ run, members }: Batch, pastRescue: boolean): void {
  for (const member of members.filter(isActive)) {
    abandon(run, member);
    member.pastRescue = pastRescue;
  }
}

/** Runs a task on its hosts at once, within `forks` and `throttle`. Gives each turn that ran, with its verdict. */
export async function runTask(
  place: Place,
  task: ModuleTask | IncludeTask,
  members: readonly Member[],
): Promise<{ turn: WorkTurn; verdict: Verdict }[]> {
  const { batch } = place;
  const { run } = batch;
  const first = await scopeOf(place, members[0]!, task);
  const keywords = await keywordValues(task.enclosure, ['run_once', 'throttle', 'any_errors_fatal'], first.context);
  const module = task.kind === 'module' && task.call && !('missing' in task.call.module) ? task.call.module : undefined;
  const everyones = batch.lockstep && keywords.run_once === true;
  const once = everyones || (batch.lockstep && module?.oncePerBatch === true);
  if (keywords.run_once && !batch.lockstep) {
    run.project.services.warn(
      'Using run_once with the free strategy is not currently supported. This task will still be executed for every host in the inventory list.',
    );
  }
  const chosen = once ? members.slice(0, 1) : members;
  const throttle = throttleOf(batch, task, keywords.throttle);

  const started = performance.now();
  const info = await startTask(place, task, chosen, first);
  const shared = new SharedValues();
  const take = async (member: Member): Promise<{ turn: WorkTurn; verdict: Verdict }> => {
    run.signal.throwIfAborted();
    const turn = { place, task, info, member, shared, scope: await scopeOf(place, member, task) };
    run.emit({ type: 'host-start', task: info, host: member.name });
    const verdict = await (run.detour ? run.detour(turn, runTurn) : runTurn(turn));
    await record(turn, verdict, everyones ? batch.members.filter((other) => other === member || !other.out) : [member]);
    return { turn, verdict };
  };
  try {
    const turns = await allFinished(
      chosen.map((member) => {
        const limited = (): ReturnType<typeof take> => run.forks.run(() => take(member));
        return throttle ? throttle.run(limited) : limited();
      }),
    );
    const fatal = batch.lockstep && (once || (keywords.any_errors_fatal ?? run.project.settings.anyErrorsFatal));
    if (fatal && chosen.some((member) => member.failing || member.out))
      abandonAll(batch, everyones && chosen[0]!.failing);
    return turns;
  } finally {
    await shared.dispose();
    run.emit({ type: 'task-end', task: info, seconds: (performance.now() - started) / 1000 });
  }
}
