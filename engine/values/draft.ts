import { randomBytes } from 'node:crypto';
import { existsSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A file on the controller that is written beside its destination, so that none is ever seen half written. */
export class Draft {
  /** Where to write it. */
  readonly path: string;
  /** The destination, or what that links to. */
  readonly target: string;

  constructor(destination: string) {
    this.target = existsSync(destination) ? realpathSync(destination) : destination;
    this.path = join(dirname(this.target), `.play-${randomBytes(8).toString('hex')}`);
  }

  commit(): void {
    renameSync(this.path, this.target);
  }

  /** Does nothing once it is committed. */
  discard(): void {
    if (existsSync(this.path)) rmSync(this.path);
  }
}

/** Replaces a file in one step with what `write` puts at the path that it is given. */
export function replaceWith(destination: string, write: (path: string) => void): void {
  const draft = new Draft(destination);
  try {
    write(draft.path);
    draft.commit();
  } finally {
    draft.discard();
  }
}
