import { builtinName } from '../module/catalog.js';
import { toBoolean } from '../values/coerce.js';
import { type Play, type TaskNode, tasksIn } from '../playbook/tree.js';
import { Limiter } from '../support/limiter.js';
import { remember } from '../support/maps.js';
import { PlayError } from '../values/errors.js';
import type { Layer } from '../values/layer.js';
import type { Value } from '../values/model.js';
import { toText } from '../values/python.js';
import { compileWildcard } from '../values/wildcard.js';
import { batchesOf, type Casting, castingOf, oneOf, playKeyword, toPercentage } from './casting.js';
import { Handlers } from './handlers.js';
import { allFinished } from './limits.js';
import { titleOf, writtenName } from './names.js';
import { promptForVariables } from './prompts.js';
import { SharedValues } from './shared.js';
import type { Batch, Member, Place, Run } from './state.js';
import type { Evaluate } from './tags.js';
import { flushHandlers, regardless, runNodes } from './walk.js';

type Strategy = 'linear' | 'free' | 'host_pinned';
const STRATEGIES = new Map<string, Strategy>((['linear', 'free', 'host_pinned'] as const).map((name) => [name, name]));

/** Mitogen's strategies only change how Ansible reaches hosts. */
export function toStrategy(value: Value): Strategy {
  return oneOf(STRATEGIES)(builtinName(toText(value)).replace(/^(mitogen\.mitogen\.)?mitogen(_|$)/, '') || 'linear');
}

/** What holds for every batch of a play. */
interface Rules {
  readonly casting: Casting;
  readonly everyone: Set<string>;
  readonly strategy: Strategy;
  readonly prompted: Layer;
  readonly gathering: 'all' | 'missing' | 'none';
  readonly forceHandlers: boolean;
  readonly maxFailPercentage: number | undefined;
  readonly startsAt: TaskNode | undefined;
  readonly shared: SharedValues;
}

async function gatheringOf({ project }: Run, play: Play, evaluate: Evaluate): Promise<Rules['gathering']> {
  const asked = await playKeyword(play, 'gather_facts', toBoolean, evaluate);
  const { gathering } = project.settings;
  if (!(asked ?? gathering !== 'explicit')) return 'none';
  return gathering === 'smart' ? 'missing' : 'all';
}

function firstTaskNamed(play: Play, wanted: string): TaskNode | undefined {
  const matches = compileWildcard(wanted);
  for (const task of tasksIn(play.sections.flat())) {
    const name = writtenName(task);
    if ([name ?? '', titleOf(task, name)].some((title) => title === wanted || matches(title))) return task;
  }
  return undefined;
}

async function runSections(place: Place, members: readonly Member[], rules: Rules): Promise<void> {
  const { play, run } = place.batch;
  const ungathered = members.filter(
    ({ name }) =>
      rules.gathering === 'all' || (rules.gathering === 'missing' && !run.variables.of(name).gatheredInFull),
  );
  if (play.gatherFacts) await runNodes(place, [play.gatherFacts], ungathered);
  for (const section of play.sections) {
    const entering = members.filter((member) => !member.failing);
    await runNodes(place, section, entering);
    if (rules.forceHandlers) await regardless(entering, () => flushHandlers(place, entering));
    else await flushHandlers(place, entering);
  }
}

function newBatch(run: Run, play: Play, hosts: readonly string[], rules: Rules): Batch {
  const isGone = (name: string): boolean => run.failed.has(name) || run.unreachable.has(name);
  const members = new Map<string, Member>();
  for (const name of hosts.filter((host) => !isGone(host) && (run.slice?.has(host) ?? true))) {
    const progress = {
      failing: false,
      pastRescue: false,
      out: false,
      leaving: undefined,
      startsAt: rules.startsAt,
      tasksRun: 0,
    };
    members.set(name, {
      name,
      ...progress,
      completedRoles: new Set(),
      notifications: new Set(),
      dueHandlers: new Set(),
    });
  }
  const variables = run.variables.forPlay(play, [...play.roles]);
  const remaining = (names: readonly string[]): string[] =>
    remember(run.remaining, names, () => names.filter((name) => !isGone(name) && !members.get(name)?.out));
  run.remaining.clear();
  variables.cast = {
    name: rules.casting.name,
    get all() {
      return remember(run.remaining, rules.everyone, () => [...rules.everyone]);
    },
    batch: hosts,
    remaining,
    add(host) {
      rules.everyone.add(host);
      run.remaining.clear();
    },
  };
  variables.prompted = rules.prompted;
  return {
    run,
    play,
    variables,
    members: [...members.values()],
    lockstep: rules.strategy === 'linear',
    handlers: new Handlers(play.handlers, run.variables.evaluator(variables)),
    shared: rules.shared,
    maxFailPercentage: rules.maxFailPercentage,
    limiters: new WeakMap(),
    ended: undefined,
  };
}

async function runBatch(run: Run, play: Play, hosts: readonly string[], rules: Rules): Promise<Batch['ended']> {
  const batch = newBatch(run, play, hosts, rules);
  const { members } = batch;
  const place: Place = { batch, rescuable: false, finalizing: false, handling: false, locals: () => [] };
  if (batch.lockstep) {
    await runSections(place, members, rules);
  } else {
    const pinned = new Limiter(rules.strategy === 'host_pinned' ? run.forks.size : Infinity);
    await allFinished(members.map((member) => pinned.run(() => runSections(place, [member], rules))));
  }
  const lost = members.filter(({ name }) => run.failed.has(name) || run.unreachable.has(name));
  return lost.length === hosts.length ? 'playbook' : batch.ended;
}

/** Runs a play, batch by batch. Says whether later plays may run. */
export async function runPlay(run: Run, play: Play): Promise<boolean> {
  const { settings, inventory } = run.project;
  run.variables.refresh(play.folder);
  const outline = run.variables.forPlay(play, play.roles);
  const evaluate = run.variables.evaluator(outline);
  const prompted = (outline.prompted = await promptForVariables(run, play, evaluate));
  const casting = await castingOf(play, inventory, evaluate);
  const strategy = (await playKeyword(play, 'strategy', toStrategy, evaluate)) ?? configuredStrategy(settings.strategy);
  const announce = (hosts: readonly string[]): void => {
    run.emit({
      type: 'play-start',
      name: casting.name.trim(),
      hosts,
      check: run.choices.check,
      lockstep: strategy === 'linear',
    });
  };
  const startsAt = run.startAt === undefined ? undefined : firstTaskNamed(play, run.startAt);
  if (casting.hosts.length === 0 || (run.startAt !== undefined && !startsAt)) {
    announce([]);
    if (casting.hosts.length === 0) run.emit({ type: 'no-hosts-matched' });
    return true;
  }
  run.startAt = undefined;
  run.slice?.checkPlay(play, casting.hosts);
  const rules: Rules = {
    casting,
    everyone: new Set(casting.hosts),
    prompted,
    startsAt,
    strategy,
    gathering: await gatheringOf(run, play, evaluate),
    forceHandlers: (await playKeyword(play, 'force_handlers', toBoolean, evaluate)) ?? run.choices.forceHandlers,
    maxFailPercentage: await playKeyword(play, 'max_fail_percentage', toPercentage, evaluate),
    shared: new SharedValues(),
  };
  try {
    for (const hosts of await batchesOf(play, casting.hosts, evaluate)) {
      announce(hosts.filter((host) => run.slice?.has(host) ?? true));
      const ended = await runBatch(run, play, hosts, rules);
      if (ended === 'play' || ended === 'playbook') return ended === 'play';
    }
    return true;
  } finally {
    await rules.shared.dispose();
  }
}

function configuredStrategy(name: string): Strategy {
  try {
    return toStrategy(name);
  } catch {
    throw new PlayError(`play does not have the strategy '${name}'.`, {
      hint: `Use one of: ${[...STRATEGIES.keys()].join(', ')}.`,
    });
  }
}
