import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { PlayError } from '../values/errors.js';
import { reasonOf, statOf } from '../values/local-files.js';

function renameInto(path: string, content: string | Buffer, like: fs.Stats | undefined): void {
  const temporary = join(dirname(path), `.${basename(path).slice(0, 100)}.${process.pid}.tmp`);
  const descriptor = fs.openSync(temporary, 'wx', 0o600);
  try {
    fs.writeFileSync(descriptor, content);
    if (like) fs.fchmodSync(descriptor, like.mode & 0o777);
    if (like && process.getuid?.() === 0) fs.fchownSync(descriptor, like.uid, like.gid);
    fs.fsyncSync(descriptor);
    fs.renameSync(temporary, path);
  } finally {
    fs.closeSync(descriptor);
    fs.rmSync(temporary, { force: true });
  }
}

/**
 * Replaces a file in one step, so that it is never seen half written. A link is followed. The file is private unless
 * `keepMode` keeps what it had.
 */
export function replaceFile(path: string, content: string | Buffer, { keepMode = false } = {}): void {
  const old = statOf(path);
  try {
    if (old && !old.isFile()) fs.writeFileSync(path, content);
    else renameInto(old ? fs.realpathSync(path) : path, content, keepMode ? old : undefined);
  } catch (error) {
    throw new PlayError(`Could not write ${path}: ${reasonOf(error)}. It is unchanged.`);
  }
}

/** Fails early, so that no one types into an editor whose text cannot be kept. */
export function requireWritable(path: string): void {
  try {
    fs.accessSync(dirname(statOf(path) ? fs.realpathSync(path) : path), fs.constants.W_OK);
  } catch (error) {
    throw new PlayError(`Could not write beside ${path}: ${reasonOf(error)}.`);
  }
}
