import { type Inclusion, readInclusion } from '../playbook/inclusion.js';
import type { Additions, IncludeTask, Node } from '../playbook/tree.js';
import { problemOf } from '../report/problem.js';
import { toDict } from '../values/convert.js';
import { ParseError, PlayError } from '../values/errors.js';
import type { Value } from '../values/model.js';
import { toRepr } from '../values/python.js';
import type { ItemOutcome } from './items.js';
import { statusOf } from './outcome.js';
import { abandon, announce } from './record.js';
import type { Member, Place } from './state.js';
import { runTask } from './task.js';
import type { Turn } from './turn.js';

/** The hosts that asked for the same tasks with the same loop item. */
interface Request {
  readonly outcome: ItemOutcome;
  readonly turns: Map<Member, Turn>;
}

export interface Included {
  readonly nodes: readonly Node[];
  readonly members: readonly Member[];
}

async function load(place: Place, task: IncludeTask, { inclusion, variables }: ItemOutcome): Promise<Inclusion> {
  const { run, handlers, variables: play } = place.batch;
  const additions: Additions = { handlers: [], roles: play.roles };
  const evaluate = run.variables.evaluator(play);
  const loading = { ...run.loader, folder: play.head.folder, additions, asHandlers: place.handling, evaluate };
  const loaded = await readInclusion(task, inclusion!, variables, loading);
  run.slice?.checkTasks(loaded.nodes);
  handlers.add(additions.handlers);
  return loaded;
}

function requestsOf(turns: Awaited<ReturnType<typeof runTask>>): Request[] {
  const requests: Request[] = [];
  const alike = new Map<string, Request[]>();
  for (const { turn, verdict } of turns) {
    if (statusOf(verdict.whole.result) === 'failed') continue;
    // A host that asks twice for the same thing joins the first and then the second such request.
    const asked = new Map<string, number>();
    for (const outcome of verdict.fruitful.filter(({ inclusion }) => inclusion)) {
      const own: Value[] = [...outcome.variables].filter(([name]) => name !== 'ansible_loop');
      const key = toRepr([
        outcome.inclusion!,
        own,
        outcome.variables.has('ansible_loop') ? [asked.size, verdict.fruitful.length] : null,
      ]);
      const [times, same] = [asked.get(key) ?? 0, alike.get(key) ?? []];
      if (!same[times]) requests.push((same[times] = { outcome, turns: new Map() }));
      same[times].turns.set(turn.member, turn);
      alike.set(key, same);
      asked.set(key, times + 1);
    }
  }
  return requests;
}

/** Runs an include itself, and loads what it asks for. Hosts that ask for the same thing go through it together. */
export async function runInclude(place: Place, task: IncludeTask, members: readonly Member[]): Promise<Included[]> {
  const { stats, emit } = place.batch.run;
  const included: Included[] = [];
  for (const { outcome, turns } of requestsOf(await runTask(place, task, members))) {
    try {
      const { name, nodes } = await load(place, task, outcome);
      for (const member of turns.keys()) stats.count(member.name, 'ok');
      const label = outcome.secret && task.loop ? '(censored due to no_log)' : outcome.label;
      emit({ type: 'included', name, hosts: [...turns.keys()].map((member) => member.name), label });
      included.push({ nodes, members: [...turns.keys()] });
    } catch (error) {
      // As in Ansible, a file that is missing fails its hosts, and one that is malformed ends the run.
      if (!(error instanceof PlayError) || error instanceof ParseError) throw error;
      const result = toDict({
        changed: false,
        include: outcome.inclusion!.get('file'),
        failed: true,
        reason: error.message,
      });
      for (const [member, turn] of turns) {
        announce(turn, { ...outcome, result, problem: problemOf(error) }, 'task');
        stats.count(member.name, 'failed');
        abandon(place.batch.run, member);
      }
    }
  }
  return included;
}
