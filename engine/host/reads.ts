import { PlayError } from '../values/errors.js';
import {
  type ChecksumAlgorithm,
  type FileStat,
  type FileType,
  type GroupEntry,
  type Output,
  Unreadable,
  type UserEntry,
} from './host.js';
import { asOperand, quoteAll } from './quoting.js';

/** A kind of question that one request can answer for many keys. `prelude.ts` has the shell's side. */
export interface Read<T> {
  text(keys: readonly string[]): string;
  /** An answer for each key, or nothing if the reply cannot be told apart and each must be asked alone. */
  parse(reply: Output, keys: readonly string[]): (T | undefined | PlayError)[] | undefined;
}

type PathKind = 'entry' | 'target' | 'link' | 'file';

interface PathProgram<T> {
  readonly kind: PathKind;
  readonly program: string;
  /** One answer for each path that was there. */
  readonly split: (output: Buffer, count: number) => T[] | undefined;
  /** Whether something other than a regular file is an error, rather than an absence. */
  readonly mustBeFile?: boolean;
}

function pathRead<T>({ kind, program, split, mustBeFile }: PathProgram<T>): Read<T> {
  return {
    text: (paths) => `_play_each ${kind} ${quoteAll([program, ...paths.map(asOperand)])}`,
    parse({ bytes, rc }, paths) {
      const letters = [...bytes.toString('latin1', 0, paths.length)];
      const output = bytes.subarray(paths.length + 1);
      const count = letters.filter((letter) => letter === 'y').length;
      const found = count === 0 ? [] : rc === 0 ? split(output, count) : undefined;
      if (found?.length !== count || letters.length < paths.length) {
        return paths.length > 1 ? undefined : [failedRead(paths[0]!, output)];
      }
      let next = 0;
      return letters.map((letter, index) => {
        if (letter === 'y') return found[next++];
        if (letter === 'd') return new Unreadable(paths[index]!, 'Permission denied');
        return letter === 'f' && mustBeFile ? new Unreadable(paths[index]!, 'Not a regular file') : undefined;
      });
    },
  };
}

function failedRead(path: string, output: Buffer): PlayError | undefined {
  const reason = output.subarray(-200).toString().trimEnd().split(': ').at(-1) ?? '';
  return reason === 'No such file or directory' ? undefined : new Unreadable(path, reason);
}

const FILE_TYPES: Readonly<Record<number, FileType>> = {
  0o01: 'fifo',
  0o02: 'character',
  0o04: 'directory',
  0o06: 'block',
  0o12: 'link',
  0o14: 'socket',
};

function parseStat(line: string): FileStat | undefined {
  const fields = line.split(':');
  const [rawMode = '', uid, gid, size, inode = '', device, links, blocks, blockSize, atime, mtime, ctime] = fields;
  const [special = '', owner, group] = fields.slice(12);
  if (fields.length !== 15 || !/^\d+$/.test(inode)) return undefined;
  const mode = parseInt(rawMode, 16);
  const named = (name?: string, id?: string): string | undefined =>
    name === 'UNKNOWN' || name === id || name === `(${id})` ? undefined : name;
  return {
    type: FILE_TYPES[mode >> 12] ?? 'file',
    mode: mode & 0o7777,
    uid: Number(uid),
    gid: Number(gid),
    owner: named(owner, uid),
    group: named(group, gid),
    size: Number(size),
    inode: Number.isSafeInteger(Number(inode)) ? Number(inode) : BigInt(inode),
    device: Number(device),
    specialDevice: deviceNumber(special),
    links: Number(links),
    blocks: Number(blocks),
    blockSize: Number(blockSize),
    atime: Number(atime),
    mtime: Number(mtime),
    ctime: Number(ctime),
  };
}

/** BSD prints the number itself. Linux prints the major and minor in hexadecimal, which it packs like this. */
function deviceNumber(text: string): number {
  if (!text.includes(',')) return Number(text) || 0;
  const [major = 0, minor = 0] = text.split(',').map((part) => parseInt(part, 16));
  return (minor & 0xff) + major * 0x100 + (minor >> 8) * 0x100000;
}

function splitStats(output: Buffer): FileStat[] {
  return output
    .toString()
    .split('\n')
    .flatMap((line) => parseStat(line) ?? []);
}

export const LSTAT = pathRead({ kind: 'entry', program: '_play_stat', split: splitStats });
export const STAT = pathRead({ kind: 'target', program: '_play_stat -L', split: splitStats });

function splitLinks(output: Buffer): string[] {
  return output.toString().split('\0').slice(0, -1);
}

export const READ_LINK = pathRead({ kind: 'link', program: '_play_links', split: splitLinks });
export const RESOLVE_LINK = pathRead({ kind: 'link', program: '_play_ends', split: splitLinks });

const NEXT_FILE = '\n==> ';

/** `head` puts a heading before each of several files. Content that looks like one makes too many parts. */
function splitFiles(output: Buffer, count: number): Buffer[] | undefined {
  if (count === 1) return [output];
  const files: Buffer[] = [];
  for (let heading = 0; files.length <= count;) {
    const start = output.indexOf('\n', heading) + 1;
    if (output.toString('latin1', start - 5, start) !== ' <==\n') return undefined;
    const end = output.indexOf(NEXT_FILE, start - 1);
    if (end === start - 1) return undefined;
    files.push(output.subarray(start, end < 0 ? undefined : end));
    if (end < 0) break;
    heading = end + 1;
  }
  return files;
}

export const READ_FILE = pathRead({ kind: 'file', program: '_play_files', split: splitFiles, mustBeFile: true });

const checksumReads = new Map<ChecksumAlgorithm, Read<string>>();

export function checksumRead(algorithm: ChecksumAlgorithm): Read<string> {
  let read = checksumReads.get(algorithm);
  if (!read) {
    if (!/^(md5|sha\d+)$/.test(algorithm)) throw new PlayError(`${algorithm} is not a known checksum algorithm.`);
    const split = (output: Buffer): string[] => output.toString('latin1').match(/(?<=^\\?)[0-9a-f]{32,128}\b/gm) ?? [];
    checksumReads.set(algorithm, (read = pathRead({ kind: 'file', program: `_play_sum ${algorithm}`, split })));
  }
  return read;
}

/** macOS describes an account in a paragraph of `key: value` lines. This gives the fields of the classic line. */
function accountRecords(text: string, keys: readonly string[]): string[][] {
  if (!text.startsWith('name: ')) return text.split('\n').map((line) => line.split(':'));
  return text.split('\n\n').map((paragraph) => {
    const lines = paragraph.split('\n');
    return keys.map((key) => lines.find((line) => line.startsWith(`${key}: `))?.slice(key.length + 2) ?? '');
  });
}

function accountRead<T>(database: string, fieldNames: readonly string[], build: (fields: string[]) => T): Read<T> {
  return {
    text: (keys) => `_play_accounts ${database} ${quoteAll(keys.filter((key) => /^[^-]/.test(key)))}`,
    parse({ stdout }, keys) {
      const records = accountRecords(stdout, fieldNames).filter((fields) => fields.length >= fieldNames.length);
      // The first record wins, and a name outranks an id.
      records.reverse();
      const index = new Map([2, 0].flatMap((field) => records.map((fields) => [fields[field], fields] as const)));
      return keys.map((key) => {
        // Directory services ignore case, and answer with a name that nobody asked for.
        const lower = key.toLowerCase();
        const fields =
          index.get(key) ?? (keys.includes(lower) || records.length > keys.length ? undefined : index.get(lower));
        return key !== '' && fields ? build(fields) : undefined;
      });
    },
  };
}

export const USER = accountRead<UserEntry>(
  'passwd',
  ['name', 'password', 'uid', 'gid', 'gecos', 'dir', 'shell'],
  ([name = '', , uid, gid, comment = '', home = '', shell = '']) => ({
    name,
    uid: Number(uid),
    gid: Number(gid),
    comment,
    home,
    shell,
  }),
);

export const GROUP = accountRead<GroupEntry>(
  'group',
  ['name', 'password', 'gid', 'users'],
  ([name = '', , gid, members = '']) => ({
    name,
    gid: Number(gid),
    members: members.split(members.includes(',') ? ',' : ' ').filter(Boolean),
  }),
);

/** Reads that the shell answers by itself, each answer ended by a NUL. An empty one means that there is none. */
function builtInRead(question: (key: string) => string, answer: (text: string) => string): Read<string> {
  return {
    text: (keys) => keys.map((key) => `${question(key)}; _play_put '\\0000'`).join('; '),
    parse({ stdout }, keys) {
      const answers = stdout.split('\0', keys.length);
      return keys.map((_, index) => (answers[index] ? answer(answers[index]) : undefined));
    },
  };
}

/** The key is a JSON list: the program, then the task's own PATH if it has one. */
export const WHICH = builtInRead(
  (key) => `_play_which ${quoteAll(JSON.parse(key) as string[])} "$PATH"; printf %s "$_play_path"`,
  (path) => path,
);

/** The key must be a variable's name. */
export const VARIABLE = builtInRead(
  (name) => `printf %s "\${${name}+=$${name}}"`,
  (text) => text.slice(1),
);
