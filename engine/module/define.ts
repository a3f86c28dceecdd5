import type { Host } from '../host/host.js';
import type { DataObject } from '../values/convert.js';
import type { ArgumentsOf, ArgumentSpec, Constraints } from './arguments.js';
import type { Plan } from './plan.js';
import type { Task } from './task.js';

export interface ModuleDefinition<S extends ArgumentSpec = ArgumentSpec> extends Constraints {
  /** The full name, such as `ansible.builtin.group`. */
  readonly name: string;
  readonly summary: string;
  /** Limits and differences from Ansible, for the reference. */
  readonly notes?: readonly string[];
  readonly args: S;
  /** Shown in the reference, and checked against `args` by the tests. */
  readonly examples?: readonly DataObject[];
  /** The argument that takes free-form text, as in `command: uname -r`. */
  readonly freeForm?: keyof S & string;
  /** The free-form text is a command line, so a `key=value` word in it is an argument only if `key` is listed here. */
  readonly commandLine?: readonly string[];
  /** Takes arguments that it does not declare, as `task.otherArgs`. */
  readonly takesOtherArgs?: boolean;
  /** Names of the `module_defaults` groups that it belongs to, such as `k8s`. */
  readonly groups?: readonly string[];
  /** Runs for the first host only, as `pause` does. */
  readonly oncePerBatch?: boolean;
  /** Never touches its host, so the host's connection variables are not even evaluated. */
  readonly controllerOnly?: boolean;
  /** Runs with the host's Python and the user's ansible-core. */
  readonly needsPython?: boolean;
  /** Names what the task reads and then writes, such as a path. Tasks that name the same thing on one target take turns. */
  lock?(args: ArgumentsOf<S>): string | undefined;
  /** Whether the task restarts, stops or reboots something, which keeps it to 5 hosts at a time by default. */
  disrupts?(args: ArgumentsOf<S>): boolean;
  /** Only reads: it may be called for a loop item that is then planned again, and it is called in a check. */
  plan(args: ArgumentsOf<S>, host: Host, task: Task): Plan | Promise<Plan>;
}

export function defineModule<S extends ArgumentSpec>(definition: ModuleDefinition<S>): ModuleDefinition {
  return definition as unknown as ModuleDefinition;
}

/** Modules by full name, each loaded only if a run uses it. The part after the last dot is its short name. */
export type ModuleTable = Readonly<Record<string, () => Promise<{ default: ModuleDefinition }>>>;
