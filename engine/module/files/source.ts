import { createHash } from 'node:crypto';
import { createReadStream, type Stats } from 'node:fs';
import { Readable } from 'node:stream';
import { digest } from './index.js';
import { type Input, type Task, TaskFailure, Unstartable } from '../index.js';
import { findFile, searchedPaths, type Subfolder } from '../../template/index.js';
import { readLocalFile, statOf } from '../../values/local-files.js';
import { isVault } from '../../values/vault-cipher.js';
import { withProgress } from './progress.js';

/** Bytes on the controller that are to go to a host. */
export interface Source {
  /** Absent for `content`. */
  readonly path?: string;
  readonly mode?: number;
  readonly size: number;
  /** SHA-1. A large file has none until it has been read, which sending it also does. */
  readonly checksum?: string;
  computeChecksum(): Promise<string>;
  input(task: Task): Input;
}

/** Larger files are streamed. */
const MOST_HELD = 1 << 20;

export function bytesSource(bytes: Buffer, about: Pick<Source, 'path' | 'mode'> = {}): Source {
  const checksum = digest(bytes);
  return { ...about, size: bytes.length, checksum, computeChecksum: async () => checksum, input: () => bytes };
}

class LargeFile implements Source {
  checksum?: string;
  private hashing?: Promise<string>;

  constructor(
    readonly path: string,
    readonly mode: number,
    readonly size: number,
  ) {}

  private async *chunks(): AsyncGenerator<Buffer> {
    const hash = this.checksum ? undefined : createHash('sha1');
    for await (const chunk of createReadStream(this.path, { highWaterMark: MOST_HELD, end: this.size - 1 })) {
      hash?.update(chunk as Buffer);
      yield chunk as Buffer;
    }
    this.checksum ??= hash?.digest('hex');
  }

  computeChecksum(): Promise<string> {
    const read = async (): Promise<string> => {
      if (!this.checksum) for await (const _ of this.chunks());
      return this.checksum!;
    };
    return (this.hashing ??= read());
  }

  input(task: Task): Input {
    const open = (): Readable => Readable.from(withProgress(this.chunks(), this.size, task), { objectMode: false });
    return { size: this.size, open };
  }
}

async function startsAsVault(path: string): Promise<boolean> {
  return isVault(Buffer.concat(await createReadStream(path, { end: 63 }).toArray()));
}

async function load(path: string, stat: Stats, task: Task, { decrypt, hold }: LoadOptions): Promise<Source> {
  const about = { path, mode: stat.mode & 0o7777 };
  if (!stat.isFile()) throw new TaskFailure(`${path} is not a regular file, so it cannot be copied.`);
  const bytes = stat.size <= MOST_HELD ? readLocalFile(path) : undefined;
  if (decrypt && (bytes ? isVault(bytes) : await startsAsVault(path))) {
    return bytesSource(task.templates.services.files.readBytes(path, task.position), about);
  }
  if (!bytes) return new LargeFile(path, about.mode, stat.size);
  return hold ? bytesSource(bytes, about) : rereading({ ...about, size: bytes.length, checksum: digest(bytes) });
}

/** Made apart from the bytes, so that nothing keeps them in memory. */
function rereading(known: { path: string; mode: number; size: number; checksum: string }): Source {
  return { ...known, computeChecksum: async () => known.checksum, input: () => readLocalFile(known.path) };
}

interface LoadOptions {
  readonly decrypt: boolean;
  /** Keep a small file's bytes, rather than reading them again to send them. */
  readonly hold: boolean;
}

/** A file on the controller, read and hashed once for all of a task's hosts. */
export function fileSource(path: string, stat: Stats, task: Task, options: LoadOptions): Promise<Source> {
  const key = `source ${options.decrypt} ${stat.ino} ${stat.ctimeMs} ${stat.size} ${path}`;
  return task.shared(key, () => load(path, stat, task, options), { lifetime: 'task' });
}

/** Finds `src` as Ansible does: in the role's `subfolder`, then beside the task's file and the playbook. */
export function findSource(
  src: string,
  subfolder: Subfolder,
  task: Pick<Task, 'templates'>,
): { path: string; stat: Stats } {
  const path = findFile(src, subfolder, task.templates);
  const stat = path && statOf(path);
  if (stat) return { path, stat };
  const places = searchedPaths(src, subfolder, task.templates).join('\n\t');
  const hint = subfolder === 'files' ? 'If the file is on the host, set remote_src: true.' : undefined;
  throw new Unstartable(
    `Could not find or access '${src}'\nSearched in:\n\t${places} on the Ansible Controller.`,
    {},
    { hint },
  );
}
