import type { Settings } from '../config/settings.js';
import type { Warn } from '../values/errors.js';
import type { Value } from '../values/model.js';
import type { ProjectFiles } from '../values/project-files.js';
import type { Secrets } from '../values/secrets.js';
import type { ProjectPlugins } from './library.js';

/** The variables that a template sees. Values are as they were written: the engine evaluates them when used. */
export interface Scope {
  get(name: string): Value | undefined;
  names(): Iterable<string>;
}

/** What lasts for a whole run. */
export interface TemplateServices {
  readonly settings: Settings;
  readonly files: ProjectFiles;
  readonly secrets: Secrets;
  readonly warn: Warn;
  readonly plugins?: ProjectPlugins;
  /** The template is a stranger's: it gets its variables, and nothing of this machine, the clock or chance. */
  readonly isConfined?: boolean;
  /** A kubeconfig on the controller that is used whichever cluster is asked for. */
  onlyCluster?: string;
  /** Called before each lookup, which it may refuse by throwing. */
  beforeLookup?: (name: string) => void;
  /** Names of the inventory's hosts that match a pattern. */
  matchHosts(pattern: string): string[];
}

/** Runs `job`, and rejects if it takes longer than the task may. */
export type TimeLimit = (job: () => Promise<void>) => Promise<void>;

export interface TemplateContext {
  readonly scope: Scope;
  /** Folders in which files are looked for, nearest first: `ansible_search_path`. The last is the playbook's. */
  readonly searchPath: readonly string[];
  readonly services: TemplateServices;
  /**
   * Called before a lookup with effects (`pipe`, `password`, `url`), however deep in the evaluation. The runner throws
   * from it to stop a loop item that it is planning ahead; the error passes out unchanged.
   */
  readonly beforeEffect?: () => void;
  /** The task's `timeout`, for plugins that run in another process. */
  readonly timeLimit?: TimeLimit;
}
