import type { Argv, Output, Program, Script } from '../host/host.js';
import type { Data, DataObject } from '../values/convert.js';
import { type ErrorDetails, PlayError } from '../values/errors.js';
import type { Dict } from '../values/model.js';

/** What a task registers, under Ansible's keys. `failed`, `skipped`, `ansible_facts` and `warnings` act as they do there. */
export type Result = DataObject;

/** Text or mappings to compare, or `prepared` text to show as it is. */
export type Diff = {
  readonly before?: Data;
  readonly after?: Data;
  readonly before_header?: string;
  readonly after_header?: string;
  readonly prepared?: string;
};

/** A command that changes the host. If it fails, so does the task, and later steps do not run. */
export type Step =
  | Argv
  | ((Program | Script) & {
      /** The failed task's result, where the default (`msg` from stderr, `rc`, `stdout`, `stderr`) will not do. */
      readonly onFailure?: (output: Output) => Result;
    });

/** A change to the run itself. It is made in a check too. No result from a host can ask for one. */
export type RunChange =
  | { readonly kind: 'set_fact'; readonly variables: Dict; readonly cacheable: boolean }
  | { readonly kind: 'include_vars'; readonly variables: Dict }
  | { readonly kind: 'add_host'; readonly name: string; readonly groups: readonly string[]; readonly variables: Dict }
  | { readonly kind: 'group_by'; readonly group: string; readonly parents: readonly string[] }
  | { readonly kind: 'set_stats'; readonly data: Dict; readonly perHost: boolean; readonly aggregate: boolean };

/** What a module would do. The engine carries it out, so `changed`, `--check` and `--diff` are written once. */
export interface Plan {
  readonly result?: Result;
  /** Shown under `--diff`. Need only be filled when `task.diff` is set. `apply` may still add to a list. */
  readonly diff?: Diff | readonly Diff[];
  /** Sent in one round trip, unless checking. The task is changed if there are any. */
  readonly steps?: readonly Step[];
  /**
   * Reads that complete the result once the steps have run, such as a gid that the host chose. It is called as soon as
   * the steps are queued, so its first requests share their round trip. Not called if there are no steps, or in a check.
   */
  readonly observe?: () => Promise<Result>;
  /** Adds what the steps printed to the result. */
  readonly report?: (outputs: readonly Output[]) => Result;
  /** Work that must act before it knows the outcome. It runs after the steps, never in a check, and reports `changed`. */
  readonly apply?: () => Promise<Result>;
  /** What a check reports in place of calling `apply`: `{ changed: true }` unless given. */
  readonly predicted?: Result;
  /** Starts the work on the host, to outlive the run for at most this long, and gives the keys of an `async` job. */
  readonly detach?: (seconds: number) => Promise<Result>;
  readonly changesRun?: RunChange;
  /** If the result is a skip, `until` is not asked about it. Ansible's controller-side skips are like that. */
  readonly isSkipFinal?: boolean;
  /** Show the result at any verbosity. */
  readonly verbose?: boolean;
}

/** Fails the task with `msg`, adding `result` to what it registers. */
export class TaskFailure extends PlayError {
  constructor(
    msg: string,
    readonly result: Result = {},
    details?: ErrorDetails,
  ) {
    super(msg, details);
  }
}

/** A failure before the module could start, such as a missing source file, which `failed_when` cannot excuse. */
export class Unstartable extends TaskFailure {}
