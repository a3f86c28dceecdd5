import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface Scratch {
  readonly path: string;
  remove(): Promise<void>;
}

/** Waits for its stdin to close, which happens however play ends. Servers may still be writing, so it tries again. */
const SWEEP = 'read _; for try in 1 2 3 4 5; do chmod -R u+rwx "$1"; rm -rf "$1" && exit; sleep 1; done';

/** A private folder on the controller that is removed even if play is killed. */
export function openScratch(prefix: string, parent = tmpdir()): Scratch {
  const path = realpathSync(mkdtempSync(join(parent, prefix)));
  const sweeper = spawn('/bin/sh', ['-c', SWEEP, 'sweep', path], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const swept = once(sweeper, 'exit');
  return {
    path,
    async remove() {
      sweeper.stdin.end();
      await swept;
    },
  };
}
