import { mkdirSync } from 'node:fs';
import { posix } from 'node:path';
import { extract, list, type ReadEntry } from 'tar';
import { messageOf, PlayError } from '../values/errors.js';

const MOST_BYTES = 2 ** 31;
const MOST_ENTRIES = 200_000;
const MOST_LINKS_FOLLOWED = 40;
const KINDS = new Set(['File', 'OldFile', 'ContiguousFile', 'Directory', 'SymbolicLink', 'Link']);

type Entry = Pick<ReadEntry, 'path' | 'type' | 'linkpath'>;

function partsOf(path: string): string[] {
  return path.split('/').filter((part) => part !== '' && part !== '.');
}

/** Whether a path stays in the archive when the archive's own links are followed, as the system would follow them. */
function staysInside(path: string, links: ReadonlyMap<string, string>): boolean {
  const [reached, ahead] = [[] as string[], partsOf(path)];
  for (let followed = 0; ahead.length > 0;) {
    const part = ahead.shift()!;
    if (part === '..' && reached.pop() === undefined) return false;
    if (part === '..') continue;
    const target = links.get([...reached, part].join('/'));
    if (target === undefined) reached.push(part);
    else if (posix.isAbsolute(target) || ++followed > MOST_LINKS_FOLLOWED) return false;
    else ahead.unshift(...partsOf(target));
  }
  return true;
}

function faultOf({ path, type, linkpath = '' }: Entry, links: ReadonlyMap<string, string>): string | undefined {
  const isPlain = (name: string): boolean => !posix.isAbsolute(name) && !partsOf(name).includes('..');
  if (!KINDS.has(type)) return 'is not a file, a folder or a link';
  if (!isPlain(path)) return 'lies outside it';
  const escapes =
    !staysInside(path, links) || (type === 'Link' && (!isPlain(linkpath) || links.has(partsOf(linkpath).join('/'))));
  return escapes ? 'links to a place outside it' : undefined;
}

function entriesIn(file: string): Entry[] {
  const entries: Entry[] = [];
  let bytes = 0;
  const onReadEntry = ({ path, type, linkpath, size }: ReadEntry): void => {
    if (entries.push({ path, type, linkpath }) > MOST_ENTRIES || (bytes += size) > MOST_BYTES)
      throw new PlayError(`it holds more than ${MOST_ENTRIES} files or 2 GiB`);
  };
  list({ file, sync: true, strict: true, onReadEntry });
  return entries;
}

/** Unpacks a tar file, compressed or not, into a new folder. If any entry could reach outside, nothing is written. */
export function unpack(file: string, folder: string, shownAs: string): void {
  try {
    const entries = entriesIn(file);
    const links = new Map<string, string>();
    for (const { path, type, linkpath } of entries)
      if (type === 'SymbolicLink') links.set(partsOf(path).join('/'), linkpath!);
    for (const entry of entries) {
      const fault = faultOf(entry, links);
      if (fault) throw new PlayError(`'${entry.path}' ${fault}`);
    }
    mkdirSync(folder);
    extract({ file, cwd: folder, sync: true, strict: true, preserveOwner: false });
  } catch (error) {
    throw new PlayError(`The archive ${shownAs} cannot be unpacked: ${messageOf(error)}.`);
  }
}
