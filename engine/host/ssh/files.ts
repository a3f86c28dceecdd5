import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { decodeText } from '../../values/text.js';

export function expandHome(path: string): string {
  return path.replace(/^~(?=\/|$)/, homedir);
}

/** As for `ssh`, a file that cannot be read is one that is not there. */
export function readIfPossible(path: string): string | undefined {
  try {
    return decodeText(readFileSync(path));
  } catch {
    return undefined;
  }
}
