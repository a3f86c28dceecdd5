import type { Connections } from '../host/connections.js';
import type { Loader } from '../playbook/loader.js';
import type { Node, Play, RoleUse, TaskNode } from '../playbook/tree.js';
import type { Project } from '../project.js';
import type { Listener } from '../report/events.js';
import { Limiter } from '../support/limiter.js';
import type { Layer } from '../values/layer.js';
import type { PlayVariables } from '../vars/play-variables.js';
import type { Variables } from '../vars/variables.js';
import type { Handlers } from './handlers.js';
import type { WorkTurn } from './items.js';
import type { Locks } from './limits.js';
import type { Verdict } from './record.js';
import type { SharedValues } from './shared.js';
import type { Stats } from './stats.js';

export type Prompt = (question: string, options?: { echo?: boolean }) => Promise<string | undefined>;

/** The choices for a run, with flags and settings already combined. */
export interface RunChoices {
  readonly check: boolean;
  readonly diff: boolean;
  readonly verbosity: number;
  /** Absent unless the user set it. */
  readonly forks: number | undefined;
  readonly tags: readonly string[];
  readonly skipTags: readonly string[];
  readonly forceHandlers: boolean;
}

/** The share of the hosts that `--slice` gives this run. */
export interface Slice {
  has(host: string): boolean;
  /** Each throws at what would mean something else in a slice. */
  checkPlay(play: Play, hosts: readonly string[]): void;
  checkTasks(nodes: readonly Node[]): void;
}

/** Takes each task's turn on a host, and may leave it unrun or run another in its place. */
export type Detour = (turn: WorkTurn, runTurn: (turn: WorkTurn) => Promise<Verdict>) => Promise<Verdict>;

export interface Run {
  readonly detour?: Detour;
  readonly slice: Slice | undefined;
  readonly project: Project;
  readonly choices: RunChoices;
  readonly loader: Loader;
  readonly variables: Variables;
  readonly connections: Connections;
  readonly emit: Listener;
  readonly prompt: Prompt;
  readonly signal: AbortSignal;
  readonly stats: Stats;
  readonly forks: Limiter;
  readonly locks: Locks;
  readonly shared: SharedValues;
  /** Hosts that take no part in later plays. */
  readonly failed: Set<string>;
  readonly unreachable: Set<string>;
  /** Lists of hosts, without those that have failed or left. Whoever changes which those are clears it. */
  readonly remaining: Map<Iterable<string>, string[]>;
  /** `--start-at-task`, until a play has a task of that name. */
  startAt: string | undefined;
  step: boolean;
  tasksStarted: number;
}

/** A host's progress through one play. */
export interface Member {
  readonly name: string;
  /** It has failed, and only `rescue` and `always` run for it. */
  failing: boolean;
  /** It failed because another host's `run_once` task did, which the nearest `rescue` does not undo. */
  pastRescue: boolean;
  /** Unreachable, or stopped by `end_host`. */
  out: boolean;
  /** The role that `end_role` is taking it out of. */
  leaving: RoleUse | undefined;
  /** Tasks before this one are passed over, for `--start-at-task`. */
  startsAt: TaskNode | undefined;
  /** How many tasks have run for it, not counting skipped ones. */
  tasksRun: number;
  readonly completedRoles: Set<string>;
  readonly notifications: Set<string>;
  readonly dueHandlers: Set<TaskNode>;
}

/** One pass through a play, for all of its hosts or for those that `serial` allows. */
export interface Batch {
  readonly run: Run;
  readonly play: Play;
  readonly variables: PlayVariables;
  readonly members: readonly Member[];
  /** Whether every host finishes a task before any starts the next. */
  readonly lockstep: boolean;
  readonly handlers: Handlers;
  readonly shared: SharedValues;
  readonly maxFailPercentage: number | undefined;
  /** The limits of `throttle`, and of tasks that restart things. */
  readonly limiters: WeakMap<TaskNode, { throttle?: Limiter; disruption?: Limiter }>;
  /** How much was ended early, by `meta` or by failures. */
  ended: 'batch' | 'play' | 'playbook' | undefined;
}

/** What surrounds a node as it runs. */
export interface Place {
  readonly batch: Batch;
  /** A failure here is caught by a `rescue`, or by a block's retries. */
  readonly rescuable: boolean;
  /** An `always` has yet to finish, so the batch must not be ended for its failures. */
  readonly finalizing: boolean;
  /** Inside the flushing of handlers, where tags do not apply. */
  readonly handling: boolean;
  /** The loop variables of the blocks around it. */
  readonly locals: (member: Member) => readonly Layer[];
}

export function isActive(member: Member): boolean {
  return !member.failing && !member.out && !member.leaving;
}
