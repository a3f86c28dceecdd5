import { readdirSync } from 'node:fs';
import { statOf } from './local-files.js';
import { compileWildcard } from './wildcard.js';

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder || '.');
  } catch {
    return [];
  }
}

/** The files on the controller that match a pattern, as Python's `glob` finds them: `*` skips names that start with a dot. */
export function globLocal(pattern: string): string[] {
  let paths = [''];
  for (const [, part = '', slashes] of pattern.matchAll(/([^/]*)(\/+|$)/g)) {
    if (/[*?[]/.test(part)) {
      const matches = compileWildcard(part);
      const fits = (name: string): boolean => (part.startsWith('.') || !name.startsWith('.')) && matches(name);
      paths = paths.flatMap((folder) =>
        namesIn(folder)
          .filter(fits)
          .map((name) => folder + name + slashes),
      );
    } else paths = paths.map((folder) => folder + part + slashes);
  }
  return paths.filter((path) => statOf(path)?.isFile());
}
