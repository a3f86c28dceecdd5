import { accessSync, constants, readFileSync, type Stats, statSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { messageOf, PlayError } from './errors.js';
import type { Position } from './source.js';

/** What a path on the controller leads to, or undefined if it leads nowhere. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The system's own words for a failed call, without the call's name. */
export function reasonOf(error: unknown): string {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);
}

/** Reads a file on the controller. `from` is the place that named it. */
export function readLocalFile(path: string, from?: Position): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new PlayError(`Could not find or access '${path}': ${reasonOf(error)}.`, { position: from });
  }
}
