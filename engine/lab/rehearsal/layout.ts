import { accessSync, constants, lstatSync, readdirSync, readFileSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { quoteWord } from '../../values/words.js';

/** A copy gets its own of these. */
const MADE_ANEW = ['/proc', '/sys', '/dev', '/run'];
const LARGEST_COPIED = 2 ** 20;

function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.replace(/\/?$/, '/'));
}

/** The kind of file system at each mount point. */
function mountPoints(): Map<string, string> {
  const lines = readFileSync('/proc/self/mounts', 'utf8').trimEnd().split('\n');
  return new Map(
    lines.map((line) => {
      const [, path = '', type = ''] = line.split(' ');
      return [path.replace(/\\([0-7]{3})/g, (_, octal: string) => String.fromCharCode(parseInt(octal, 8))), type];
    }),
  );
}

function readable(path: string): { stat: Stats; isOpen: boolean } | undefined {
  let stat: Stats | undefined;
  try {
    stat = lstatSync(path);
    if (!stat.isSymbolicLink()) accessSync(path, constants.R_OK | (stat.isDirectory() ? constants.X_OK : 0));
    return { stat, isOpen: true };
  } catch {
    return stat && { stat, isOpen: false };
  }
}

/**
 * Calls to the functions in script.ts that reproduce this machine's files. An overlay does not see through mount points,
 * and without root the kernel refuses one over them, so a folder that has any below it is rebuilt entry by entry.
 * `needed` are folders to have even if they lie under /run or /dev.
 */
export function layoutCommands(needed: readonly string[]): string[] {
  const mounts = mountPoints();
  const commands: string[] = [];
  const call = (...words: (string | number)[]): void => void commands.push(words.map(String).map(quoteWord).join(' '));
  const addFolder = (path: string, { mode, uid, gid }: Stats, isOpen: boolean): void => {
    const attributes = [(mode & 0o7777).toString(8), `${uid}:${gid}`];
    const holdsMounts = [...mounts.keys()].some((point) => point !== path && isWithin(point, path));
    call(isOpen && !holdsMounts ? 'overlay' : 'folder', path, ...attributes);
    if (!isOpen || !holdsMounts) return;
    const paths = readdirSync(path).map((name) => join(path, name));
    const small = paths.filter((entry) => !MADE_ANEW.includes(entry) && add(entry) === 'copy');
    if (small.length > 0) call('copy', path, ...small);
  };
  const add = (path: string): 'copy' | undefined => {
    const found = mounts.get(path) === 'autofs' ? undefined : readable(path);
    if (!found) return undefined;
    const { stat, isOpen } = found;
    if (stat.isDirectory()) addFolder(path, stat, isOpen);
    else if (stat.isSymbolicLink() || (isOpen && stat.isFile() && stat.size <= LARGEST_COPIED)) return 'copy';
    else if (isOpen && stat.isFile()) call('readonly_file', path);
    return undefined;
  };
  for (const path of ['/', ...needed.filter((folder) => MADE_ANEW.some((top) => isWithin(folder, top)))]) add(path);
  return commands;
}
