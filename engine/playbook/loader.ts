import type { ModuleCatalog } from '../module/catalog.js';
import type { TemplateServices } from '../template/context.js';
import { LimitError, PlayError } from '../values/errors.js';
import { statOf } from '../values/local-files.js';
import type { Value } from '../values/model.js';
import type { Position } from '../values/source.js';
import type { Additions, Enclosure, Role } from './tree.js';

/** What loading needs from the run, for the whole run. */
export interface Loader {
  readonly services: TemplateServices;
  readonly catalog: ModuleCatalog;
  /** Roles already read, by path and entry points. */
  readonly roles: Map<string, Role>;
  /** If given, loading goes on past a faulty task or play, and each fault comes here. */
  readonly onError?: (error: PlayError) => void;
}

/** The loading of one play's tasks, before the run or for a dynamic include. */
export interface Loading extends Loader {
  /** The folder of the play's playbook. */
  readonly folder: string;
  readonly additions: Additions;
  readonly asHandlers: boolean;
  /** Each task that is read is a handler of its own, not a part of one. */
  readonly listsHandlers?: boolean;
  /** Evaluates with the variables that are known without a host. */
  readonly evaluate: (value: Value, enclosure: Enclosure) => Promise<Value>;
}

export async function recovering<T>({ onError }: Loader, load: () => Promise<T[]>): Promise<T[]> {
  if (!onError) return load();
  try {
    return await load();
  } catch (error) {
    if (!(error instanceof PlayError) || error instanceof LimitError) throw error;
    onError(error);
    return [];
  }
}

const MOST_PARTS = 100_000;
const partsRead = new WeakMap<Additions, number>();

/** Counts a task, block or role of one play or include. Imports, aliases and dependencies can double them at each level. */
export function countPart({ additions }: Loading, position: Position | undefined): void {
  const count = (partsRead.get(additions) ?? 0) + 1;
  partsRead.set(additions, count);
  if (count <= MOST_PARTS) return;
  throw new LimitError('This play has more than the limit of 100,000 tasks and roles.', {
    position,
    hint: 'Each import and each dependency counts every time that it is named. Look for ones that repeat each other.',
  });
}

/** Anything that can be read as a file, such as a pipe. */
export function opensAsFile(path: string): boolean {
  return statOf(path)?.isDirectory() === false;
}
