import type { ConnectionDescription } from '../host/describe.js';
import type { Host } from '../host/host.js';
import type { TemplateContext } from '../template/context.js';
import type { DataObject } from '../values/convert.js';
import type { Dict } from '../values/model.js';
import type { Position } from '../values/source.js';
import type { Plan } from './plan.js';

export interface SharedOptions<T> {
  /** Until the end of the run (the default), of the play, or of this task on all of its hosts. */
  readonly lifetime?: 'run' | 'play' | 'task';
  readonly dispose?: (value: T) => void | Promise<void>;
}

/** What a module may know and ask of the run, beyond its arguments and its host. */
export interface Task {
  /** The host that the task runs for, which is not the one it runs on when it is delegated. */
  readonly inventoryHostname: string;
  /** Where the task was written: the same object for all of its hosts and items. */
  readonly position: Position | undefined;
  readonly check: boolean;
  readonly diff: boolean;
  readonly verbosity: number;
  readonly noLog: boolean;
  /** Aborted by `timeout` and by Ctrl-C. */
  readonly signal: AbortSignal;
  /** The task's variables, search path, project files, settings and secrets, for `engine/template`. */
  readonly templates: TemplateContext;
  /** The same, with the variables of the host that the task runs on. It differs when the task is delegated. */
  readonly hostTemplates: TemplateContext;
  /** The arguments as they were written, with their positions. */
  readonly writtenArgs: Dict;
  /** The arguments that a module with `takesOtherArgs` does not declare. */
  readonly otherArgs: Dict;
  /** The machine that play runs on, as the user who started it. */
  readonly controller: Host;

  /** How `inventoryHostname` is reached, for a program that logs in by itself, and whether the task runs elsewhere. */
  login(): Promise<ConnectionDescription & { readonly delegated: boolean }>;
  warn(message: string): void;
  /** Says what a slow task is doing, in the live view. Text that ends in a newline is output, and adds to what came before. */
  progress(text: string): void;
  /** Prints a line, such as the cluster in use: once a run, unless it is to `repeat`. */
  notice(text: string, options?: { repeat?: boolean }): void;
  /** Asks on the terminal; `undefined` if there is none. */
  prompt(question: string, options?: { echo?: boolean }): Promise<string | undefined>;
  /** Plans another module on the same host, as `package` does. */
  planModule(name: string, args: DataObject | Dict): Promise<Plan>;
  /** One value for all who ask with this key, such as a cluster's client. */
  shared<T>(key: string, create: () => T, options?: SharedOptions<T>): T;
}
