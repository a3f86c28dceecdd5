import type { TaskNode } from '../playbook/tree.js';
import type { TaskInfo } from '../report/events.js';
import type { TemplateContext } from '../template/context.js';
import type { Dict } from '../values/model.js';
import type { VariableScope } from '../vars/scope.js';
import type { Outcome } from './outcome.js';
import type { SharedValues } from './shared.js';
import type { Member, Place } from './state.js';

/** One task's run on one host. */
export interface Turn<T extends TaskNode = TaskNode> {
  readonly place: Place;
  readonly task: T;
  readonly info: TaskInfo;
  readonly member: Member;
  readonly scope: VariableScope;
  /** Shared by the task's turns on all hosts. */
  readonly shared: SharedValues;
}

export interface Delegate {
  readonly name: string;
  readonly scope: VariableScope;
}

/** One pass of a loop, or the only pass of a task that has none. */
export interface Item {
  /** `item` and its companions. */
  readonly variables: Dict;
  readonly context: TemplateContext;
  /** It is being planned before the items ahead of it have finished, so it must have no effect yet. */
  early: boolean;
  readonly warnings: string[];
  /** Under `no_log`. */
  secret: boolean;
  delegate?: Delegate;
}

/** An item in two phases: `plan` only reads, and the function that it gives acts. */
export interface Work {
  readonly lock?: string;
  plan(): Promise<() => Promise<Outcome>>;
}

export function settled(outcome: Outcome): Work {
  return { plan: () => Promise.resolve(() => Promise.resolve(outcome)) };
}

/** Thrown to stop an early item that is about to do, or to read, something that depends on order. */
export class TooEarly extends Error {}
