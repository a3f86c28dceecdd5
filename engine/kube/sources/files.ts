import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { globLocal } from '../../values/local-glob.js';
import { statOf } from '../../values/local-files.js';

const MANIFEST_FILE = /^[^.].*\.(ya?ml|json)$/;

function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.'))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? filesUnder(path) : MANIFEST_FILE.test(entry.name) ? [path] : [];
    });
}

/** A file, the YAML and JSON files anywhere under a folder, or those that match a glob; in order of their paths. */
export function manifestFiles(path: string): string[] {
  const stat = statOf(path);
  if (stat && !stat.isDirectory()) return [path];
  return (stat ? filesUnder(path) : globLocal(path)).sort();
}
