import { accessSync, constants, readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { messageOf, PlayError } from './errors.js';
import type { Position } from './source.js';
import { didYouMean } from './suggest.js';

/** What a path on the controller leads to, or undefined if it leads nowhere. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function isFile(path: string): boolean {
  return statOf(path)?.isFile() ?? false;
}

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() ?? false;
}

export function isExecutable(path: string): boolean {
  if (!isFile(path)) return false;
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The system's own words for a failed call, without the call's name. */
export function reasonOf(error: unknown): string {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);
}

/** A hint for a file that is at none of the paths, if a neighbour of one has nearly its name. */
export function similarFile(paths: readonly string[]): string | undefined {
  const neighbours = paths.flatMap((path) => {
    try {
      return readdirSync(dirname(path));
    } catch {
      return [];
    }
  });
  return didYouMean(basename(paths[0] ?? ''), neighbours, 2);
}

/** Reads a file on the controller. `from` is the place that named it. */
export function readLocalFile(path: string, from?: Position): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    const hint = statOf(path) ? undefined : similarFile([path]);
    throw new PlayError(`Could not find or access '${path}': ${reasonOf(error)}.`, { position: from, hint });
  }
}

/** This machine's own accounts. */
export function localUsers(): { name: string; uid: number; home: string }[] {
  const entries = readLocalFile('/etc/passwd')
    .toString()
    .matchAll(/^([^:\n]+):[^:]*:(\d+):[^:]*:[^:]*:([^:]*):/gm);
  return Array.from(entries, ([, name = '', uid, home = '']) => ({ name, uid: Number(uid), home }));
}

function homeOf(user: string): string | undefined {
  if (user === '') return homedir();
  return localUsers().find(({ name }) => name === user)?.home ?? (user === process.env['USER'] ? homedir() : undefined);
}

/** Replaces a leading `~` or `~user`. */
export function expandHome(path: string): string {
  return (
    path.replace(/^~([^/]*)/, (whole, user: string) => homeOf(user)?.replace(/\/+$/, '') ?? whole) || (path && '/')
  );
}

/** The first program of that name on the PATH, or else in `otherFolders`. */
export function findProgram(name: string, otherFolders: readonly string[] = []): string | undefined {
  return [...(process.env['PATH'] ?? '').split(delimiter), ...otherFolders]
    .filter(Boolean)
    .map((folder) => resolve(folder, name))
    .find(isExecutable);
}
