import type { Diff } from '../module/plan.js';
import type { Dict, Value } from '../values/model.js';
import type { Location } from '../values/source.js';

export type Status = 'ok' | 'changed' | 'skipped' | 'failed' | 'unreachable';

export interface TaskInfo {
  /** Unique in the run. Under the free strategies each host's turn has its own. */
  readonly id: number;
  /** As shown: `role : name`. */
  readonly name: string;
  readonly action: string;
  readonly handler: boolean;
  readonly check: boolean;
  readonly location?: Location;
  /** Its arguments as they were written, if `display_args_to_stdout` asks for them. */
  readonly args?: string;
}

/** An error or warning: place, cause and next step. */
export interface Problem {
  readonly message: string;
  readonly location?: Location;
  readonly hint?: string;
}

interface Turn {
  readonly task: TaskInfo;
  readonly host: string;
}

interface Outcome extends Turn {
  readonly status: Status;
  readonly delegate?: string;
  /** Censored already under `no_log`. */
  readonly result: Dict;
  /** Show the result at any verbosity, as for `debug`. */
  readonly verbose: boolean;
  readonly diffs: readonly Diff[];
  readonly problem?: Problem;
  /** The task asks for something to be absent. */
  readonly removes?: boolean;
  /** In a check: why a real run may do something else here. */
  readonly unpredicted?: string;
}

export interface HostCounts {
  ok: number;
  changed: number;
  unreachable: number;
  failed: number;
  skipped: number;
  rescued: number;
  ignored: number;
}

/** Everything that a run tells the outside, after redaction. Only `report` turns it into output. */
export type RunEvent =
  | { readonly type: 'playbook-start'; readonly path: string; readonly check: boolean }
  | {
      readonly type: 'play-start';
      readonly name: string;
      readonly hosts: readonly string[];
      readonly check: boolean;
      readonly lockstep: boolean;
    }
  | { readonly type: 'no-hosts-matched' }
  | { readonly type: 'no-hosts-remaining' }
  | { readonly type: 'task-start'; readonly task: TaskInfo; readonly hosts: readonly string[] }
  | ({ readonly type: 'host-start' } & Turn)
  | ({ readonly type: 'progress'; readonly text: string } & Turn)
  | ({ readonly type: 'retry'; readonly retriesLeft: number } & Turn)
  | ({ readonly type: 'item-result'; readonly label: Value } & Outcome)
  | ({ readonly type: 'host-result'; readonly looped: boolean; readonly ignored: boolean } & Outcome)
  | { readonly type: 'task-end'; readonly task: TaskInfo; readonly seconds: number }
  | { readonly type: 'included'; readonly name: string; readonly hosts: readonly string[]; readonly label?: Value }
  | { readonly type: 'notice'; readonly text: string }
  | ({ readonly type: 'warning' } & Problem)
  | ({ readonly type: 'error' } & Problem)
  | {
      readonly type: 'recap';
      readonly hosts: ReadonlyMap<string, HostCounts>;
      readonly customStats?: Dict;
      readonly check: boolean;
    };

export type Listener = (event: RunEvent) => void;

export interface Reporter {
  readonly listen: Listener;
  /** Clears the screen of live output while `ask` uses the terminal. */
  suspend?<T>(ask: () => Promise<T>): Promise<T>;
  close?(): Promise<void>;
}
