import type { Block, Node, RoleNode, TaskNode } from '../playbook/tree.js';
import { runInclude } from './include.js';
import { runMeta } from './meta.js';
import { titleOf, writtenName } from './names.js';
import { loopBlock, retryBlock } from './repeat.js';
import { isActive, type Member, type Place } from './state.js';
import { isSelected, tagsOf } from './tags.js';
import { checkFailureRate, runTask } from './task.js';

/** Takes hosts through nodes together. Under the free strategies it is called with one host at a time. */
export async function runNodes(place: Place, nodes: readonly Node[], hosts: readonly Member[]): Promise<void> {
  for (const node of nodes) {
    const members = hosts.filter(isActive);
    if (members.length === 0 || place.batch.ended) return;
    if (node.kind === 'role') await runRole(place, node, members);
    else if (node.kind === 'block') await runRepeatedBlock(place, node, members);
    else await runLeaf(place, node, members);
  }
}

/** Runs `finale` for hosts whether or not they have failed, and leaves those that had as failed. */
export async function regardless(members: readonly Member[], finale: () => Promise<void>): Promise<void> {
  const failing = members.filter((member) => member.failing);
  for (const member of failing) member.failing = false;
  try {
    await finale();
  } finally {
    for (const member of failing) member.failing = true;
  }
}

async function runBlock(place: Place, { body, rescue, always }: Block, members: readonly Member[]): Promise<void> {
  const guarded = always.length > 0 ? { ...place, finalizing: true } : place;
  await runNodes(rescue.length > 0 ? { ...guarded, rescuable: true } : guarded, body, members);
  if (rescue.length > 0 && !place.batch.ended) {
    const rescued = members.filter((member) => member.failing && !member.pastRescue);
    for (const member of members) member.pastRescue = false;
    for (const member of rescued) member.failing = false;
    await runNodes(guarded, rescue, rescued);
  }
  if (always.length === 0) return;
  await regardless(members, () => runNodes(guarded, always, members));
  checkFailureRate(place);
}

function runRepeatedBlock(place: Place, block: Block, members: readonly Member[]): Promise<void> {
  const once = (at: Place, hosts: readonly Member[]): Promise<void> => runBlock(at, block, hosts);
  // On a detour there are no results to wait for.
  const retried =
    block.retry && !place.batch.run.detour
      ? (at: Place, hosts: readonly Member[]): Promise<void> => retryBlock(at, block, hosts, once)
      : once;
  return block.loop ? loopBlock(place, block, members, retried) : retried(place, members);
}

async function runRole(place: Place, { use, body }: RoleNode, hosts: readonly Member[]): Promise<void> {
  const members = hosts.filter((member) => use.allowDuplicates || !member.completedRoles.has(use.identity));
  const before = members.map((member) => member.tasksRun);
  await runNodes(place, body, members);
  for (const [index, member] of members.entries()) {
    if (member.leaving === use) member.leaving = undefined;
    // A role whose every task was skipped may still run later.
    if (!member.failing && member.tasksRun > before[index]!) member.completedRoles.add(use.identity);
  }
}

async function confirmStep({ batch }: Place, task: TaskNode): Promise<boolean> {
  const answer = await batch.run.prompt(
    `Perform task: TASK: ${titleOf(task, writtenName(task))} (N)o/(y)es/(c)ontinue: `,
    { echo: true },
  );
  if (/^c(ontinue)?$/i.test(answer ?? '')) batch.run.step = false;
  return /^(y(es)?|c(ontinue)?)$/i.test(answer ?? '');
}

async function runLeaf(place: Place, task: TaskNode, hosts: readonly Member[]): Promise<void> {
  const { run, play, variables } = place.batch;
  run.signal.throwIfAborted();
  for (const member of hosts) if (member.startsAt === task) member.startsAt = undefined;
  const members = task === play.gatherFacts ? hosts : hosts.filter((member) => !member.startsAt);
  if (members.length === 0) return;
  if (!place.handling && !isSelected(await tagsOf(task.enclosure, run.variables.evaluator(variables)), run.choices))
    return;
  if (run.step && task.kind !== 'meta' && !(await confirmStep(place, task))) return;

  if (task.kind === 'meta') return flushHandlers(place, await runMeta(place, task, members));
  const included =
    task.kind === 'module'
      ? await runTask(place, task, members).then(() => [])
      : await runInclude(place, task, members);
  checkFailureRate(place);
  for (const { nodes, members: asking } of included) await runNodes(place, nodes, asking);
}

/** Runs notified handlers in the order they were defined. One notified by a later handler waits for the next flush. */
export async function flushHandlers(place: Place, members: readonly Member[]): Promise<void> {
  const { handlers } = place.batch;
  if (!members.some((member) => member.notifications.size + member.dueHandlers.size > 0)) return;
  for (const handler of handlers.all()) {
    for (const { notifications, dueHandlers } of members) {
      for (const notification of notifications)
        for (const match of await handlers.matching(notification)) dueHandlers.add(match);
      notifications.clear();
    }
    const due = members.filter((member) => isActive(member) && member.dueHandlers.delete(handler));
    await runNodes({ ...place, handling: true }, [handler], due);
  }
}
