import { chmodSync, copyFileSync, mkdirSync, readdirSync, realpathSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { statOf } from '../values/local-files.js';

/**
 * Copies a folder, and gives the paths within it. A link within it stays a link, one to a file elsewhere becomes that
 * file, and any other is left out. Modes become 0644 or 0755.
 */
export function copyFolder(source: string, destination: string, isLeftOut: (path: string) => boolean): string[] {
  const root = realpathSync(source);
  const copied: string[] = [];
  const visit = (folder: string): void => {
    mkdirSync(join(destination, folder));
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      const path = join(folder, entry.name);
      const [from, to] = [join(root, path), join(destination, path)];
      const stat = statOf(from);
      // The destination may lie within the source, as when a collection is installed beside its own tests.
      if (!stat || isLeftOut(path) || from === dirname(destination)) continue;
      const target = entry.isSymbolicLink() ? realpathSync(from) : undefined;
      if (target?.startsWith(`${root}/`)) symlinkSync(relative(dirname(from), target) || '.', to);
      else if (entry.isDirectory()) visit(path);
      else if (stat.isFile()) copyFile(from, to, stat.mode);
      else continue;
      copied.push(path);
    }
  };
  visit('');
  return copied;
}

function copyFile(from: string, to: string, mode: number): void {
  copyFileSync(from, to);
  chmodSync(to, mode & 0o100 ? 0o755 : 0o644);
}
