import type { FileStat, FileType, Host } from '../../host/host.js';
import { ENGLISH, lines } from '../programs.js';
import { inBatches } from './attributes.js';

/** From here on, the work for each path outweighs that of starting programs. */
export const MANY_PATHS = 100;

/** What GNU find's `-printf` gives of a file. `:%u:%g` may follow. */
export const FIELDS = '%y:%m:%U:%G:%s:%i:%D:%n:%b:%A@:%T@:%C@';
const TYPES: Readonly<Record<string, FileType>> = {
  f: 'file',
  d: 'directory',
  l: 'link',
  s: 'socket',
  p: 'fifo',
  b: 'block',
  c: 'character',
};

export function parseFields(record: string): FileStat | undefined {
  const fields = record.split(':');
  const [letter = '', mode = '', uid, gid, size, inode = '', device, links, blocks, atime, mtime, ctime] = fields;
  const [owner, group] = [fields[12], fields[13]];
  const type = TYPES[letter];
  // Before 1970, find prints the fraction as if it counted forwards.
  if (!type || !/^\d+$/.test(inode) || record.includes(':-')) return undefined;
  return {
    type,
    mode: parseInt(mode, 8),
    uid: Number(uid),
    gid: Number(gid),
    owner: owner === uid ? undefined : owner,
    group: group === gid ? undefined : group,
    size: Number(size),
    inode: Number.isSafeInteger(Number(inode)) ? Number(inode) : BigInt(inode),
    device: Number(device),
    specialDevice: 0,
    links: Number(links),
    blocks: Number(blocks),
    blockSize: 0,
    atime: Number(atime),
    mtime: Number(mtime),
    ctime: Number(ctime),
  };
}

/** `find` would take `!` or `(` for a part of its expression. */
export function startingPoint(path: string): string {
  return path.startsWith('/') ? path : `./${path}`;
}

/** Reads the output of `-print0`, in which a path may be followed by its record. */
export function recordsByPath(
  output: string,
  shorten = (path: string): string => path,
): { paths: string[]; records: Map<string | undefined, string> } {
  const paths: string[] = [];
  const records = new Map<string | undefined, string>();
  for (const part of output.split('\0').slice(0, -1)) {
    if (part[0] === '/' || part[0] === '.') paths.push(shorten(part));
    else records.set(paths.at(-1), part);
  }
  return { paths, records };
}

async function statBatch(host: Host, paths: readonly string[]): Promise<(FileStat | undefined)[]> {
  const points = paths.map(startingPoint);
  const argv = ['find', ...points, '-maxdepth', '0', '-print0', '-printf', `${FIELDS}\\0`];
  const { rc, stdout, stderr } = await host.run({ argv, env: ENGLISH });
  const { records } = recordsByPath(stdout);
  const errors = lines(stderr);
  const isComplete =
    rc === 0 || (errors.length > 0 && errors.every((line) => line.endsWith(': No such file or directory')));
  return Promise.all(
    points.map(async (point, at) => {
      const record = records.get(point);
      if (record === undefined && isComplete && !/[\p{Cs}\ufffd]/u.test(point)) return undefined;
      return parseFields(record ?? '') ?? host.stat(paths[at]!);
    }),
  );
}

/** `host.stat` of each path, several times quicker for many. The names of owners and groups may be missing. */
export async function statAll(host: Host, paths: readonly string[]): Promise<(FileStat | undefined)[]> {
  const isBulk = paths.length > MANY_PATHS && (await host.identity()).userland === 'gnu';
  if (!isBulk) return Promise.all(paths.map((path) => host.stat(path)));
  return (await Promise.all(inBatches(paths, 400).map((batch) => statBatch(host, batch)))).flat();
}
