import { setTimeout as sleep } from 'node:timers/promises';
import { writtenList } from '../playbook/keywords.js';
import type { Block } from '../playbook/tree.js';
import type { TaskInfo } from '../report/events.js';
import type { TemplateContext } from '../template/context.js';
import { PlayError } from '../values/errors.js';
import type { Layer } from '../values/layer.js';
import { retryLimits } from './judgement.js';
import { firstFalse } from './keywords.js';
import { type Passes, passesOf } from './loop-items.js';
import { writtenName } from './names.js';
import { failureOf } from './outcome.js';
import { fail } from './record.js';
import { isActive, type Member, type Place } from './state.js';
import { scopeOf } from './task.js';

type Body = (place: Place, members: readonly Member[]) => Promise<void>;

function infoOf(place: Place, block: Block): TaskInfo {
  const { run } = place.batch;
  return {
    id: ++run.tasksStarted,
    name: writtenName(block) ?? 'block',
    action: 'block',
    handler: place.handling,
    check: run.choices.check,
  };
}

/** Reports a fault of the block's own keywords as a failed task would be. */
function failBlock(place: Place, block: Block, member: Member, error: unknown): void {
  if (!(error instanceof PlayError)) throw error;
  const { emit } = place.batch.run;
  const [task, host] = [infoOf(place, block), member.name];
  const { result, problem } = failureOf(error, block.position);
  emit({ type: 'task-start', task, hosts: [host] });
  emit({
    type: 'host-result',
    task,
    host,
    status: 'failed',
    result,
    problem,
    verbose: false,
    diffs: [],
    looped: false,
    ignored: false,
  });
  emit({ type: 'task-end', task, seconds: 0 });
  fail(place, member, block, result);
}

/** Evaluates something of a block's for each host. A host for which that fails is left out. */
async function forEach<T>(
  place: Place,
  block: Block,
  members: readonly Member[],
  evaluate: (context: TemplateContext, member: Member) => Promise<T>,
): Promise<Map<Member, T>> {
  const values = new Map<Member, T>();
  for (const member of members) {
    try {
      values.set(member, await evaluate((await scopeOf(place, member, block)).context, member));
    } catch (error) {
      failBlock(place, block, member, error);
    }
  }
  return values;
}

/** Runs a block once for each item of its loop. Hosts keep in step by the item's index. */
export async function loopBlock(place: Place, block: Block, members: readonly Member[], body: Body): Promise<void> {
  const loop = block.loop!;
  const passes = await forEach(place, block, members, (context): Promise<Passes | undefined> => {
    return passesOf(loop, 'block', context).catch(async (error: unknown) => {
      if (await firstFalse(block.enclosure.when, context).catch(() => undefined)) return undefined;
      throw error;
    });
  });
  const breakWhen = writtenList(loop.control, 'break_when');
  for (let index = 0; !place.batch.ended; index++) {
    const going = [...passes]
      .filter(([member, own]) => isActive(member) && index < (own?.length ?? 0))
      .map(([member]) => member);
    if (going.length === 0) return;
    const { pause } = passes.get(going[0]!)!;
    if (index > 0 && pause > 0) await sleep(pause * 1000, undefined, { signal: place.batch.run.signal });
    const layers = new Map<Member, Layer>(
      going.map((member) => [member, { label: 'loop of a block', variables: passes.get(member)!.variables(index) }]),
    );
    const inner = {
      ...place,
      locals: (member: Member) => [...place.locals(member), ...(layers.has(member) ? [layers.get(member)!] : [])],
    };
    await body(inner, going);
    if (breakWhen.length === 0) continue;
    for (const [member, unmet] of await forEach(inner, block, going.filter(isActive), (context) =>
      firstFalse(breakWhen, context),
    )) {
      if (!unmet) passes.delete(member);
    }
  }
}

/** Runs a block again while it fails or its `until` is false. Only the last attempt's failure is final. */
export async function retryBlock(place: Place, block: Block, members: readonly Member[], body: Body): Promise<void> {
  const retry = block.retry!;
  const { emit, signal } = place.batch.run;
  const limits = await forEach(place, block, members, (context) => retryLimits(retry, context));
  let trying = [...limits.keys()];
  for (let attempt = 0; trying.length > 0 && !place.batch.ended; attempt++) {
    const left = (member: Member): number => limits.get(member)!.retries - attempt;
    await body(
      { ...place, rescuable: true },
      trying.filter((member) => left(member) > 0),
    );
    await body(
      place,
      trying.filter((member) => left(member) <= 0),
    );
    const failed = trying.filter((member) => member.failing && !member.out && left(member) > 0);
    const unmet = await forEach(place, block, trying.filter(isActive), async (context, member) => {
      // A block that its `when` skips has registered nothing for `until` to read.
      if (retry.until.length === 0 || (await firstFalse(block.enclosure.when, context))) return false;
      const condition = await firstFalse(retry.until, context);
      if (condition && left(member) <= 0) throw new PlayError("The block's 'until' never held.", condition);
      return condition !== undefined;
    });
    trying = trying.filter((member) => failed.includes(member) || unmet.get(member));
    for (const member of trying) {
      member.failing = false;
      emit({ type: 'retry', task: infoOf(place, block), host: member.name, retriesLeft: left(member) });
    }
    await sleep(Math.max(0, ...trying.map((member) => limits.get(member)!.delay)) * 1000, undefined, { signal });
  }
}
