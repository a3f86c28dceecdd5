import type { Host } from '../host/host.js';
import { acts, carryOut, expandPaths } from '../module/carry-out.js';
import type { ModuleDefinition } from '../module/define.js';
import type { Diff, Plan, Result, TaskFailure } from '../module/plan.js';
import type { Task } from '../module/task.js';
import { readCall } from '../playbook/action.js';
import type { Call, ModuleTask } from '../playbook/tree.js';
import { Limiter } from '../support/limiter.js';
import type { TemplateContext } from '../template/context.js';
import { resolve, withVariables } from '../template/index.js';
import { toDict, toValue } from '../values/convert.js';
import { PlayError } from '../values/errors.js';
import { type Dict, isDict } from '../values/model.js';
import { toText } from '../values/python.js';
import { acceptArguments, defaultsFor, evaluateArguments, writtenMappings } from './arguments.js';
import { backgroundOf, runInBackground } from './background.js';
import { Deadline } from './deadline.js';
import { invocationOf, withRawParams } from './invocation.js';
import { judge, retrying } from './judgement.js';
import { keywordValues, type KeywordValues } from './keywords.js';
import { completed, failureOf, isSet, type Outcome } from './outcome.js';
import { connectionVariables, environmentOf } from './target.js';
import { type Item, TooEarly, type Turn, type Work } from './turn.js';

/** Ansible's default `forks`, which people rely on to keep a restart from hitting a whole fleet at once. */
const DISRUPTED_AT_ONCE = 5;

/** Files that sudo and PAM read each time. Ansible's next task sees a change to one, so kept shells must go. */
const READ_AT_LOGIN = /^\/etc\/(environment$|default\/locale$|sudoers|doas\.conf$|security\/|pam\.d\/)/;

const KEYWORDS = [
  'become',
  'become_exe',
  'become_flags',
  'become_method',
  'become_user',
  'check_mode',
  'connection',
  'delegate_facts',
  'diff',
  'notify',
  'port',
  'remote_user',
  'timeout',
] as const;
type Keywords = KeywordValues<(typeof KEYWORDS)[number]>;

/** A host may have written it, so its parts can be of any type. */
function reportedDiff(diff: Dict): Diff {
  const text = (key: string): string | undefined =>
    (diff.get(key) ?? null) === null ? undefined : toText(diff.get(key)!);
  const labels = {
    before_header: text('before_header'),
    after_header: text('after_header'),
    prepared: text('prepared'),
  };
  return { before: diff.get('before'), after: diff.get('after'), ...labels };
}

/** Work that acts before it knows the outcome has its diff in its result. */
function diffsOf(plan: Plan, result: Dict): Diff[] | undefined {
  if (plan.diff) return [plan.diff].flat();
  const reported = [result.get('diff')].flat().filter((diff): diff is Dict => isDict(diff) && diff.size > 0);
  return reported.length > 0 ? reported.map(reportedDiff) : undefined;
}

/** A module with checked arguments, ready to plan. */
interface Invocation {
  readonly module: ModuleDefinition;
  readonly args: Record<string, unknown>;
  readonly task: Task;
  /** As they were evaluated, before any check. */
  readonly given: Dict;
  /** Why the arguments will not do. It counts as the module's own failure, which `failed_when` may excuse. */
  readonly refusal: TaskFailure | undefined;
}

/** The host that a task runs on, and that host's variables. */
interface Target {
  readonly host: Host;
  readonly context: TemplateContext;
}

async function callOf(
  { task, place }: Turn<ModuleTask>,
  { context }: Item,
): Promise<Call & { module: ModuleDefinition }> {
  const { action, enclosure } = task;
  const call =
    task.call ??
    (await readCall(
      toText(await resolve(action.name.value, context)),
      action,
      enclosure,
      place.batch.run.loader.catalog,
    ));
  if ('missing' in call.module)
    throw new PlayError(call.module.message, { position: action.name.position, hint: call.module.hint });
  return call as Call & { module: ModuleDefinition };
}

async function hostOf(turn: Turn<ModuleTask>, item: Item, keywords: Keywords, signal: AbortSignal): Promise<Target> {
  const { task, member, place } = turn;
  const { run, variables: play } = place.batch;
  const delegate = item.delegate?.name;
  const { scope } = item.delegate ?? turn;
  const context = delegate
    ? withVariables({ ...scope.context, beforeEffect: item.context.beforeEffect }, item.variables)
    : item.context;
  const host = run.connections.host({
    name: delegate ?? member.name,
    variables: await connectionVariables(scope, context, keywords.become),
    keywords,
    environment: await environmentOf(task.enclosure.environment, item.context, task === place.batch.play.gatherFacts),
    cwd: play.head.folder,
    delegated: delegate !== undefined,
    signal,
  });
  return { host, context };
}

function whyUnpredicted({ apply, predicted }: Plan, result: Dict): string | undefined {
  if (isSet(result, 'skipped')) return 'it does not run in a check';
  return apply && !predicted ? 'it has to act to know what it would change' : undefined;
}

/** One item of a task that runs a module, from its arguments to its judged result. */
class ModuleRun {
  constructor(
    private readonly turn: Turn<ModuleTask>,
    private readonly item: Item,
    private readonly keywords: Keywords,
    readonly host: Host,
    private readonly hostContext: TemplateContext,
    private readonly deadline: Deadline,
  ) {}

  private contract(writtenArgs: Dict, otherArgs: Dict): Task {
    const { place, member, info, task, shared } = this.turn;
    const { run } = place.batch;
    const lifetimes = { run: run.shared, play: place.batch.shared, task: shared };
    const { signal } = this.deadline;
    return {
      inventoryHostname: member.name,
      position: task.position,
      check: this.keywords.check_mode ?? run.choices.check,
      diff: this.keywords.diff ?? run.choices.diff,
      verbosity: run.choices.verbosity,
      signal,
      noLog: this.item.secret,
      templates: this.item.context,
      hostTemplates: this.hostContext,
      writtenArgs,
      otherArgs,
      get controller() {
        return run.connections.controller(signal);
      },
      login: async () => {
        const { keywords } = this;
        const variables = await connectionVariables(this.turn.scope, this.item.context, keywords.become);
        return {
          ...run.connections.describe({ name: member.name, variables, keywords }),
          delegated: this.item.delegate !== undefined,
        };
      },
      warn: (message) => void this.item.warnings.push(message),
      progress: (text) => {
        if (!this.item.secret) run.emit({ type: 'progress', task: info, host: member.name, text });
      },
      notice: (text, options) => {
        const print = (): void => run.emit({ type: 'notice', text });
        return options?.repeat ? print() : run.shared.get(`notice ${text}`, print, undefined);
      },
      prompt: run.prompt,
      planModule: (name, args) => this.planOther(name, isDict(args) ? args : toDict(args), writtenArgs),
      shared: (key, create, options) => lifetimes[options?.lifetime ?? 'run'].get(key, create, options?.dispose),
    };
  }

  async prepare(
    module: ModuleDefinition,
    calledAs: string,
    mappings: readonly Dict[],
    written: Dict,
  ): Promise<Invocation> {
    const { context } = this.item;
    const { moduleDefaults } = this.turn.task.enclosure;
    const defaults = moduleDefaults.length > 0 ? await defaultsFor(module, calledAs, moduleDefaults, context) : [];
    const given = await evaluateArguments(module, [...defaults, ...mappings], context);
    const { values, otherArgs, refusal } = acceptArguments(module, calledAs, given, written, context);
    if (!refusal) await expandPaths(module.args, values, this.host);
    return { module, args: values, task: this.contract(written, otherArgs), given, refusal };
  }

  private async planOther(name: string, args: Dict, written: Dict): Promise<Plan> {
    const module = await this.turn.place.batch.run.loader.catalog.find(name);
    if ('missing' in module) throw new PlayError(module.message, { hint: module.hint });
    const other = await this.prepare(module, name, [args], written);
    if (other.refusal) throw other.refusal;
    return module.plan(other.args, this.host, other.task);
  }

  plan({ module, args, task, refusal }: Invocation): Promise<Plan> {
    if (refusal) return Promise.reject(refusal);
    return this.deadline.during(async () => module.plan(args, this.host, task));
  }

  private braked<T>({ module, args, task }: Invocation, plan: Plan, act: () => Promise<T>): Promise<T> {
    const { batch } = this.turn.place;
    if (task.check || batch.run.choices.forks !== undefined || !acts(plan) || !module.disrupts?.(args)) return act();
    const limiters = batch.limiters.get(this.turn.task)!;
    return (limiters.disruption ??= new Limiter(DISRUPTED_AT_ONCE)).run(act);
  }

  /** Carries out a plan that may have failed to be made. */
  async attempt(invocation: Invocation, planned: Promise<Plan>, number: number | undefined): Promise<Outcome> {
    const { task } = invocation;
    let outcome: Outcome;
    try {
      const plan = await planned;
      const background = await backgroundOf(this.turn, task);
      const { host, deadline } = this;
      const act = (): Promise<Result> =>
        deadline.during(() =>
          background ? runInBackground(background, plan, host, task, deadline) : carryOut(plan, host, task.check),
        );
      const result = completed(await this.braked(invocation, plan, act), !invocation.module.controllerOnly);
      if (
        !task.check &&
        isSet(result, 'changed') &&
        READ_AT_LOGIN.test(invocation.module.lock?.(invocation.args) ?? '')
      )
        await host.releaseAccounts({ evenRoot: true });
      const diffs = task.diff ? diffsOf(plan, result) : undefined;
      if (diffs?.length && !result.has('diff')) result.set('diff', toValue(plan.diff));
      outcome = {
        result,
        diffs,
        verbose: plan.verbose,
        change: plan.changesRun,
        acted: acts(plan) || plan.changesRun !== undefined,
      };
      if (plan.isSkipFinal && isSet(result, 'skipped')) {
        outcome.aborted = true;
        result.delete('failed');
      }
      outcome.removes = invocation.args['state'] === 'absent' || undefined;
      if (task.check && !invocation.module.controllerOnly) outcome.unpredicted = whyUnpredicted(plan, result);
    } catch (error) {
      this.turn.place.batch.run.signal.throwIfAborted();
      outcome = failureOf(error, this.turn.task.position);
    }
    if (number !== undefined && !outcome.aborted) outcome.result.set('attempts', number);
    const { delegate_facts: delegateFacts, notify } = this.keywords;
    const delegate = this.item.delegate?.name;
    // A Python module describes its own call, and knows which of its arguments to hide.
    const described = outcome.result.get('invocation');
    outcome.result.delete('invocation');
    Object.assign(outcome, {
      notify,
      args: withRawParams(invocation.module, invocation.given),
      invocation: () => described ?? invocationOf(invocation.module, invocation.args, invocation.given),
      delegate,
      factsFor: (delegateFacts && delegate) || undefined,
    });
    return judge(this.turn, this.item, outcome, invocation.module.controllerOnly ? 'Action' : 'Module');
  }
}

/** Evaluates all that a module's item needs, so that planning it is nothing but reading the host. */
export async function prepareModule(turn: Turn<ModuleTask>, item: Item): Promise<Work> {
  const { run } = turn.place.batch;
  const call = await callOf(turn, item);
  const { module } = call;
  if (item.early && module.oncePerBatch) throw new TooEarly();
  const keywords = await keywordValues(turn.task.enclosure, KEYWORDS, item.context);
  const deadline = new Deadline(
    keywords.timeout ?? run.project.settings.taskTimeout,
    run,
    turn.task.async !== undefined,
  );
  Object.assign(item.context, { timeLimit: deadline.during.bind(deadline) });
  const { host, context } = module.controllerOnly
    ? { host: run.connections.controller(deadline.signal), context: item.context }
    : await hostOf(turn, item, keywords, deadline.signal);
  const running = new ModuleRun(turn, item, keywords, host, context, deadline);
  const invocation = await running.prepare(module, call.name, await writtenMappings(call, item.context), call.args);
  const lock = invocation.refusal ? undefined : module.lock?.(invocation.args);
  return {
    lock: lock === undefined ? undefined : `${host.target} ${lock}`,
    async plan() {
      const first = running.plan(invocation);
      // A failure to plan belongs to the item's outcome, unless the item was only planned too early.
      await first.catch((error: unknown) => {
        if (error instanceof TooEarly) throw error;
      });
      return () =>
        retrying(turn, item, (attempt) =>
          running.attempt(invocation, (attempt ?? 1) === 1 ? first : running.plan(invocation), attempt),
        );
    },
  };
}
