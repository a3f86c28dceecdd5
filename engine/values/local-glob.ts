import { readdirSync } from 'node:fs';
import { extname, join } from 'node:path';
import { isFile, isFolder } from './local-files.js';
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
  return paths.filter(isFile);
}

/** The files under a folder of variables, in name order, without hidden files and backups. */
export function variableFilesUnder(folder: string, extensions: readonly string[]): string[] {
  return readdirSync(folder)
    .filter((name) => !name.startsWith('.') && !name.endsWith('~'))
    .sort()
    .flatMap((name) => {
      const path = join(folder, name);
      const extension = extname(name);
      if (isFolder(path)) return extension ? [] : variableFilesUnder(path, extensions);
      return isFile(path) && (!extension || extensions.includes(extension)) ? [path] : [];
    });
}
