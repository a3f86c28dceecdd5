import { existsSync, lstatSync, mkdirSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PlayError, type Warn } from '../values/errors.js';
import { reasonOf } from '../values/local-files.js';
import { openScratch } from '../values/scratch.js';
import type { Position } from '../values/source.js';
import type { Fetcher } from './fetcher.js';
import type { Galaxy } from './galaxy.js';

export interface InstallChoices {
  /** Installs again what was asked for. */
  readonly force?: boolean;
  /** Installs its dependencies again too. */
  readonly forceWithDeps?: boolean;
  readonly deps: boolean;
  readonly upgrade?: boolean;
  readonly pre?: boolean;
}

/** What one `play install` works with. */
export interface Job extends InstallChoices {
  readonly fetcher: Fetcher;
  /** The servers to try in order, or the one that a requirement names. */
  readonly servers: (named?: string) => Galaxy[];
  readonly say: (line: string) => void;
  readonly warn: Warn;
}

/** Gives an error the place of the requirement that led to it. */
export async function forRequirement<T>({ position }: { position?: Position }, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof PlayError) error.position ??= position;
    throw error;
  }
}

/** Has `fill` make a folder, then puts it at `destination`. What was there stays until the new one is whole. */
export async function replaceFolder(destination: string, fill: (folder: string) => void): Promise<void> {
  try {
    mkdirSync(dirname(destination), { recursive: true });
    const scratch = openScratch('.play-', dirname(destination));
    const [fresh, old] = [join(scratch.path, 'new'), join(scratch.path, 'old')];
    try {
      fill(fresh);
      if (lstatSync(destination, { throwIfNoEntry: false })) renameSync(destination, old);
      renameSync(fresh, destination);
    } finally {
      if (existsSync(old) && !existsSync(destination)) renameSync(old, destination);
      await scratch.remove();
    }
  } catch (error) {
    if (error instanceof PlayError) throw error;
    throw new PlayError(`Could not write ${destination}: ${reasonOf(error)}.`, {
      hint: 'Choose another folder with -p.',
    });
  }
}
