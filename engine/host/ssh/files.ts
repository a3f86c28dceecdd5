import { readFileSync } from 'node:fs';
import { decodeText } from '../../values/text.js';

/** As for `ssh`, a file that cannot be read is one that is not there. */
export function readIfPossible(path: string): string | undefined {
  try {
    return decodeText(readFileSync(path));
  } catch {
    return undefined;
  }
}
