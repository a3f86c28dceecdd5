import { setTimeout as sleep } from 'node:timers/promises';
import { argumentsToEvaluate } from '../playbook/inclusion.js';
import { writtenList } from '../playbook/keywords.js';
import type { IncludeTask, ModuleTask } from '../playbook/tree.js';
import type { Scope, TemplateContext } from '../template/context.js';
import { resolve } from '../template/index.js';
import { toDict } from '../values/convert.js';
import { PlayError } from '../values/errors.js';
import { type Dict, TemplateText, type Value } from '../values/model.js';
import { delegateOf, seenWhenDelegated } from './delegation.js';
import { broughtBy, seeing } from './judgement.js';
import { firstFalse, keywordValues } from './keywords.js';
import { type Passes, passesOf } from './loop-items.js';
import { prepareModule } from './module-task.js';
import { actionName } from './names.js';
import { explain, failureOf, type Outcome, skippedBy, statusOf } from './outcome.js';
import { type Item, settled, TooEarly, type Turn, type Work } from './turn.js';

/** The most items that are planned at once. */
const WIDEST_WINDOW = 512;
const NO_VARIABLES: Dict = new Map();

export type WorkTurn = Turn<ModuleTask | IncludeTask>;

/** An item's outcome, with the keywords that say how to take it. */
export interface ItemOutcome extends Outcome {
  readonly variables: Dict;
  readonly secret: boolean;
  /** Its failure, if it has one, is to be ignored. */
  readonly ignored: boolean;
  readonly label?: Value;
}

async function prepareInclude({ task }: Turn<IncludeTask>, { context }: Item): Promise<Work> {
  const inclusion = (await resolve(argumentsToEvaluate(task), context)) as Dict;
  const others = new Map([...inclusion].filter(([key]) => key !== 'file'));
  return settled({ result: toDict({ include: inclusion.get('file'), include_args: others }), inclusion });
}

/** The items of one task on one host, run so that the outcome is that of running them in order. */
export class Items {
  /** What earlier items have set, which later ones see. */
  private readonly earlier: Dict = new Map();
  private effects = 0;
  /** A variable that it has read, whose value a check could not predict. */
  private doubtful: string | undefined;

  constructor(private readonly turn: WorkTurn) {}

  private item(variables: Dict, early: boolean): Item {
    const { scope: outer, task, place, member } = this.turn;
    const { unpredicted } = place.batch.run.variables.of(member.name);
    const scope: Scope = {
      get: (name) => {
        if (item.early && name === task.register) throw new TooEarly();
        if (unpredicted.has(name) && name !== task.register) this.doubtful = name;
        const own = variables.has(name) ? variables : this.earlier;
        if (own.has(name)) return own.get(name);
        return item.delegate ? seenWhenDelegated(name, outer, item.delegate) : outer.get(name);
      },
      names: () => [
        ...outer.names(),
        ...(this.earlier.keys() as Iterable<string>),
        ...(variables.keys() as Iterable<string>),
      ],
    };
    const beforeEffect = (): void => {
      if (item.early) throw new TooEarly();
      this.effects++;
    };
    const context: TemplateContext = { ...outer.context, scope, beforeEffect };
    const item: Item = { variables, context, early, warnings: [], secret: false };
    return item;
  }

  private failure(error: unknown): Outcome {
    if (error instanceof TooEarly) throw error;
    this.turn.place.batch.run.signal.throwIfAborted();
    return failureOf(error, this.turn.task.position);
  }

  private async isSecret({ context }: Item): Promise<boolean> {
    const { task, place } = this.turn;
    try {
      return (
        (await keywordValues(task.enclosure, ['no_log'], context)).no_log ?? place.batch.run.project.settings.noLog
      );
    } catch (error) {
      if (error instanceof PlayError) return true;
      throw error;
    }
  }

  /** Finds the item's delegate, which its conditions may ask about. A fault matters only if they then hold. */
  private async delegate(item: Item): Promise<PlayError | undefined> {
    try {
      if (this.turn.task.kind === 'module') item.delegate = await delegateOf(this.turn, item.context);
      return undefined;
    } catch (error) {
      if (error instanceof PlayError) return error;
      throw error;
    }
  }

  private async prepare(item: Item): Promise<Work> {
    const { turn } = this;
    try {
      item.secret = await this.isSecret(item);
      // A lookup's warning may quote what it ran or read.
      if (item.secret) Object.assign(item.context, { services: { ...item.context.services, warn: () => {} } });
      const fault = turn.task.enclosure.keywords.delegate_to && (await this.delegate(item));
      const unmet = await firstFalse(turn.task.enclosure.when, item.context);
      if (unmet) return settled(skippedBy(unmet));
      if (fault) throw fault;
      return await (turn.task.kind === 'module'
        ? prepareModule(turn as Turn<ModuleTask>, item)
        : prepareInclude(turn as Turn<IncludeTask>, item));
    } catch (error) {
      return settled(this.failure(error));
    }
  }

  private async conclude(item: Item, outcome: Outcome): Promise<ItemOutcome> {
    const { task, place } = this.turn;
    const { result } = outcome;
    const status = statusOf(result);
    if (status === 'failed') explain(result);
    const keyword = status === 'failed' ? 'ignore_errors' : status === 'unreachable' ? 'ignore_unreachable' : undefined;
    let ignored = false;
    try {
      ignored =
        keyword !== undefined && ((await keywordValues(task.enclosure, [keyword], item.context))[keyword] ?? false);
    } catch (error) {
      return { ...this.failure(error), variables: item.variables, secret: item.secret, ignored };
    }
    const returned = result.get('warnings');
    const warnings = [...item.warnings, ...(Array.isArray(returned) ? returned : [])];
    if (warnings.length > 0) result.set('warnings', warnings);
    for (const warning of item.secret ? [] : warnings)
      if (typeof warning === 'string') place.batch.run.project.services.warn(warning);
    const unpredicted =
      outcome.unpredicted ?? (this.doubtful && `it depends on '${this.doubtful}', which a check cannot know`);
    return { ...outcome, unpredicted, variables: item.variables, secret: item.secret, ignored };
  }

  private async finish(item: Item, act: () => Promise<Outcome>): Promise<ItemOutcome> {
    item.early = false;
    return this.conclude(item, await act().catch((error: unknown) => this.failure(error)));
  }

  /** Runs a task that has no loop. */
  async once(): Promise<ItemOutcome> {
    const item = this.item(NO_VARIABLES, false);
    const work = await this.prepare(item);
    return this.turn.place.batch.run.locks.holding(work.lock ? [work.lock] : [], async () =>
      this.finish(item, await work.plan()),
    );
  }

  /** The loop's passes or, if it has none to give, the task's whole outcome. */
  async passes(): Promise<Passes | ItemOutcome> {
    const { task } = this.turn;
    const item = this.item(NO_VARIABLES, false);
    let outcome: Outcome;
    try {
      const passes = await passesOf(task.loop!, actionName(task), item.context);
      if (item.context.scope.get(passes.loopVar) !== undefined) {
        const advice =
          'You should set the `loop_var` value in the `loop_control` option for the task to something else';
        item.context.services.warn(
          `The loop variable '${passes.loopVar}' is already in use. ${advice}.`,
          task.loop!.items.position,
        );
      }
      if (passes.length > 0) return passes;
      outcome = {
        result: toDict({ changed: false, skipped: true, skipped_reason: 'No items in the list', results: [] }),
      };
    } catch (error) {
      // A condition may guard the loop itself, as in `when: things is defined`.
      const unmet = await firstFalse(task.enclosure.when, item.context).catch(() => undefined);
      outcome = unmet ? skippedBy(unmet) : this.failure(error);
    }
    item.secret = await this.isSecret(item);
    return this.conclude(item, outcome);
  }

  private mayPlanAhead({ pause }: Passes): boolean {
    const { task } = this.turn;
    const delegate = task.enclosure.keywords.delegate_to?.[0]?.value;
    return (
      task.kind === 'module' &&
      !task.retry &&
      pause === 0 &&
      !task.loop!.control.has('break_when') &&
      !(delegate instanceof TemplateText)
    );
  }

  /** Finishes an item of a loop, and says whether the loop ends with it. */
  private async pass(
    item: Item,
    act: () => Promise<Outcome>,
    passes: Passes,
    take: (outcome: ItemOutcome) => void,
  ): Promise<'on' | 'stale' | 'stop'> {
    const { control } = this.turn.task.loop!;
    const effects = this.effects;
    let outcome = await this.finish(item, act);
    const breakWhen = writtenList(control, 'break_when');
    let broke = false;
    try {
      broke = breakWhen.length > 0 && !(await firstFalse(breakWhen, seeing(this.turn, item, outcome)));
    } catch (error) {
      [outcome, broke] = [await this.conclude(item, this.failure(error)), true];
    }
    let label = item.variables.get(passes.loopVar);
    try {
      if (control.has('label')) label = await resolve(control.get('label')!, item.context);
    } catch (error) {
      outcome = await this.conclude(item, this.failure(error));
    }
    for (const [name, value] of item.variables) outcome.result.set(name, value);
    for (const [name, value] of broughtBy(this.turn, item, outcome)) this.earlier.set(name, value);
    take({ ...outcome, label });
    if (broke || (statusOf(outcome.result) === 'unreachable' && !outcome.ignored)) return 'stop';
    return outcome.acted || outcome.result.has('ansible_facts') || this.effects > effects ? 'stale' : 'on';
  }

  /**
   * Plans a window of items at once, so that their reads share a round trip. An item that acts makes the later plans
   * stale: they are dropped and the window shrinks to one, then doubles again while nothing changes.
   */
  async loop(passes: Passes, take: (outcome: ItemOutcome) => void): Promise<void> {
    const { locks, signal } = this.turn.place.batch.run;
    const widest = this.mayPlanAhead(passes) ? WIDEST_WINDOW : 1;
    let [next, width] = [0, widest];
    while (next < passes.length) {
      signal.throwIfAborted();
      if (next > 0 && passes.pause > 0) await sleep(passes.pause * 1000, undefined, { signal });
      const effects = this.effects;
      const items = Array.from({ length: Math.min(width, passes.length - next) }, (_, offset) =>
        this.item(passes.variables(next + offset), offset > 0),
      );
      const works = await leading(items.map((item) => this.prepare(item)));
      const verdict = await locks.holding(
        works.flatMap(({ lock }) => lock ?? []),
        async () => {
          const planned = await leading(works.map((work) => work.plan()));
          const usable = this.effects > effects ? planned.slice(0, 1) : planned;
          for (const [offset, act] of usable.entries()) {
            next++;
            const after = await this.pass(items[offset]!, act, passes, take);
            if (after !== 'on') return after;
          }
          return usable.length < items.length ? 'stale' : 'on';
        },
      );
      if (verdict === 'stop') return;
      width = verdict === 'stale' ? 1 : Math.min(width * 2, widest);
    }
  }
}

/** The values of the jobs before the first that was too early. */
async function leading<T>(jobs: readonly Promise<T>[]): Promise<T[]> {
  const values: T[] = [];
  for (const job of await Promise.allSettled(jobs)) {
    if (job.status === 'fulfilled') values.push(job.value);
    else if (job.reason instanceof TooEarly) break;
    else throw job.reason;
  }
  return values;
}
