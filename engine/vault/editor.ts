import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { PlayError } from '../values/errors.js';
import { reasonOf, statOf } from '../values/local-files.js';
import { openScratch } from '../values/scratch.js';
import { splitWords } from '../values/words.js';

async function runEditor(editor: string, path: string): Promise<void> {
  const [program = 'vi', ...args] = splitWords(editor);
  // Ctrl-C reaches the editor too, and what it means is for the editor to say.
  const ignore = (): void => {};
  process.on('SIGINT', ignore);
  const [code] = await once(spawn(program, [...args, path], { stdio: 'inherit' }), 'exit')
    .catch((error: unknown) => {
      throw new PlayError(`Could not run the editor '${program}': ${reasonOf(error)}.`, { hint: 'Set EDITOR.' });
    })
    .finally(() => process.off('SIGINT', ignore));
  if (code !== 0) throw new PlayError(`The editor '${program}' did not end normally, so nothing was saved.`);
}

/** Lets the user edit plain text. It lies in a private folder, in memory where the system has one, and never stays. */
export async function editPlainText(plain: Buffer, name: string, editor: string): Promise<Buffer> {
  const inMemory = process.env['TMPDIR'] === undefined && (statOf('/dev/shm')?.mode ?? 0) & 0o002;
  const scratch = openScratch('play-vault-', inMemory ? '/dev/shm' : tmpdir());
  try {
    const path = join(scratch.path, basename(name));
    writeFileSync(path, plain, { mode: 0o600 });
    await runEditor(editor, path);
    return readFileSync(path);
  } finally {
    await scratch.remove();
  }
}
