import { checkMeta } from '../playbook/task.js';
import type { MetaAction, MetaTask } from '../playbook/tree.js';
import { resolve } from '../template/index.js';
import { firstFalse, keywordValues } from './keywords.js';
import { skippedBy } from './outcome.js';
import type { Member, Place } from './state.js';
import { connectionVariables } from './target.js';
import { scopeOf, startTask } from './task.js';

/** The other actions concern the whole play, and only its first host decides them. */
const PER_HOST: ReadonlySet<MetaAction> = new Set([
  'end_host',
  'end_role',
  'flush_handlers',
  'noop',
  'reset_connection',
]);
const UNCONDITIONAL: ReadonlySet<MetaAction> = new Set(['noop', 'refresh_inventory', 'reset_connection']);

async function resetConnection(place: Place, task: MetaTask, member: Member): Promise<void> {
  const { connections, signal } = place.batch.run;
  const scope = await scopeOf(place, member, task);
  const keywords = await keywordValues(task.enclosure, ['connection', 'port', 'remote_user'], scope.context);
  const variables = await connectionVariables(scope, scope.context, false);
  await connections
    .host({ name: member.name, variables, keywords, environment: {}, delegated: false, signal })
    .disconnect();
}

async function perform(place: Place, task: MetaTask, action: MetaAction, members: readonly Member[]): Promise<void> {
  const { batch } = place;
  const { run } = batch;
  switch (action) {
    case 'end_batch':
    case 'end_play':
      batch.ended = action === 'end_play' ? 'play' : 'batch';
      return;
    case 'end_host':
      for (const member of members) member.out = true;
      return run.remaining.clear();
    case 'end_role':
      for (const member of members) member.leaving = task.enclosure.role;
      return;
    case 'clear_facts':
      for (const { name } of batch.members) run.variables.of(name).clearFacts();
      return;
    case 'clear_host_errors':
      for (const name of batch.variables.cast!.all)
        for (const hosts of [run.failed, run.unreachable]) hosts.delete(name);
      return run.remaining.clear();
    case 'refresh_inventory':
      await run.project.inventory.refresh();
      return run.variables.refresh();
    case 'reset_connection':
      await Promise.all(members.map((member) => resetConnection(place, task, member)));
      return;
    case 'flush_handlers':
    case 'noop':
  }
}

/** Runs a `meta` task, which no recap counts. Gives the hosts whose handlers are now to be flushed. */
export async function runMeta(place: Place, task: MetaTask, members: readonly Member[]): Promise<Member[]> {
  const { emit, project } = place.batch.run;
  const first = await scopeOf(place, members[0]!, task);
  const action = checkMeta({ ...task.meta, value: await resolve(task.meta.value, first.context) });
  const deciding = PER_HOST.has(action) ? members : members.slice(0, 1);
  const info = await startTask(place, task, deciding, first);
  const conditions = UNCONDITIONAL.has(action) ? [] : task.enclosure.when;
  if (conditions.length < task.enclosure.when.length)
    project.services.warn(`${action} task does not support when conditional`);
  const chosen: Member[] = [];
  for (const member of deciding) {
    const unmet =
      conditions.length > 0 ? await firstFalse(conditions, (await scopeOf(place, member, task)).context) : undefined;
    if (!unmet) chosen.push(member);
    else
      emit({
        type: 'host-result',
        task: info,
        host: member.name,
        status: 'skipped',
        ...skippedBy(unmet),
        verbose: false,
        diffs: [],
        looped: false,
        ignored: false,
      });
  }
  if (chosen.length > 0) await perform(place, task, action, chosen);
  emit({ type: 'task-end', task: info, seconds: 0 });
  return action === 'flush_handlers' ? chosen : [];
}
