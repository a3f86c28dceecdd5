import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { Draft, replaceWith } from '../values/draft.js';
import { PlayError } from '../values/errors.js';
import { reasonOf, statOf } from '../values/local-files.js';

function writeLike(path: string, content: string | Buffer, like: fs.Stats | undefined): void {
  fs.writeFileSync(path, content, { flag: 'wx', mode: 0o600, flush: true });
  if (like) fs.chmodSync(path, like.mode & 0o777);
  if (like && process.getuid?.() === 0) fs.chownSync(path, like.uid, like.gid);
}

/**
 * Replaces a file in one step, so that it is never seen half written. A link is followed. The file is private unless
 * `keepMode` keeps what it had.
 */
export function replaceFile(path: string, content: string | Buffer, { keepMode = false } = {}): void {
  const old = statOf(path);
  try {
    if (old && !old.isFile()) fs.writeFileSync(path, content);
    else replaceWith(path, (draft) => writeLike(draft, content, keepMode ? old : undefined));
  } catch (error) {
    throw new PlayError(`Could not write ${path}: ${reasonOf(error)}. It is unchanged.`);
  }
}

/** Fails early, so that no one types into an editor whose text cannot be kept. */
export function requireWritable(path: string): void {
  try {
    fs.accessSync(dirname(new Draft(path).target), fs.constants.W_OK);
  } catch (error) {
    throw new PlayError(`Could not write beside ${path}: ${reasonOf(error)}.`);
  }
}
