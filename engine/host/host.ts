import type { Duplex, Readable, Writable } from 'node:stream';
import { PlayError } from '../values/errors.js';

export type Argv = readonly string[];

/** Bytes for a command's stdin. Large ones, and streams, travel on a channel of their own. */
export type Input = string | Uint8Array | { readonly size: number; open(): Readable };

export interface CommandOptions {
  /** The only way to pass a secret: arguments show in the host's process list. */
  readonly stdin?: Input;
  readonly cwd?: string;
  /** Added to the task's `environment`. Never appears on a command line. */
  readonly env?: Readonly<Record<string, string>>;
  /** Receives stdout and stderr as they come. */
  readonly onOutput?: (text: string) => void;
}

export interface Program extends CommandOptions {
  readonly argv: Argv;
}

export interface Script extends CommandOptions {
  /** Fixed POSIX shell text. Values go in `args`, as "$1" and so on, and are never spliced into it. */
  readonly script: string;
  readonly args?: Argv;
  /** Puts the `system` and `userland` of the host's identity before `args`, with no wait for `identity()`. */
  readonly withSystem?: boolean;
}

export type Command = Argv | Program | Script;

export interface Output {
  /** 127 when the program does not exist; 128 + n when signal n ended it. */
  readonly rc: number;
  readonly stdout: string;
  readonly stderr: string;
  /** Stdout as it was sent. */
  readonly bytes: Buffer;
}

export type FileType = 'file' | 'directory' | 'link' | 'socket' | 'fifo' | 'block' | 'character';

export interface FileStat {
  readonly type: FileType;
  /** Permission bits, with setuid, setgid and sticky. */
  readonly mode: number;
  readonly uid: number;
  readonly gid: number;
  /** Absent when the id has no name. */
  readonly owner?: string;
  readonly group?: string;
  readonly size: number;
  readonly inode: number | bigint;
  readonly device: number;
  /** The device that a block or character file stands for. */
  readonly specialDevice: number;
  readonly links: number;
  readonly blocks: number;
  readonly blockSize: number;
  /** Seconds since 1970, with a fraction where the host gives one. */
  readonly atime: number;
  readonly mtime: number;
  readonly ctime: number;
}

export type ChecksumAlgorithm = 'md5' | 'sha1' | 'sha224' | 'sha256' | 'sha384' | 'sha512';

export interface UserEntry {
  readonly name: string;
  readonly uid: number;
  readonly gid: number;
  readonly comment: string;
  readonly home: string;
  readonly shell: string;
}

export interface GroupEntry {
  readonly name: string;
  readonly gid: number;
  readonly members: readonly string[];
}

/** Learnt when the shell starts, so it costs no round trip of its own. */
export interface Identity {
  readonly user: string;
  readonly uid: number;
  readonly gid: number;
  readonly home: string;
  readonly cwd: string;
  readonly umask: number;
  /** `uname -s` */
  readonly system: string;
  /** Whose `stat`, `sed` and the rest the host has. */
  readonly userland: 'gnu' | 'busybox' | 'bsd';
  readonly selinux: boolean;
}

/** A command on a channel of its own, for data that must not be held in memory. */
export interface HostProcess {
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly done: Promise<{ rc: number; stderr: string }>;
}

/**
 * A machine, as one task sees it: with that task's become user, environment and time limit. It connects on first
 * use. Requests run in the order they were made, and those made in one tick leave in one write, so
 * `Promise.all` of any number of reads costs one round trip. Neighbouring reads of one kind share one fork.
 */
export interface Host {
  /** The inventory name. */
  readonly name: string;
  /** Equal for hosts that are reached at the same address. */
  readonly target: string;
  readonly isLocal: boolean;
  /** What the task's `environment` adds to the host's own variables. */
  readonly environment: Readonly<Record<string, string>>;

  identity(): Promise<Identity>;
  /** Rejects only if the host is lost or the task is stopped: a failing command is an `rc`. */
  run(command: Command): Promise<Output>;
  /** Runs commands in one round trip until one fails. The last output is that one's. */
  runUntilFailure(commands: readonly Command[]): Promise<Output[]>;
  /** Like `run`, but also once the task has been stopped: for removing what it left. */
  cleanUp(command: Command): Promise<Output>;
  spawn(command: Command): Promise<HostProcess>;
  /** Opens a TCP connection from the host's side. */
  dial(address: string, port: number): Promise<Duplex>;

  /** These give `undefined` for what does not exist, and reject for what may not be read. */
  stat(path: string, options?: { follow?: boolean }): Promise<FileStat | undefined>;
  readFile(path: string): Promise<Buffer | undefined>;
  readLink(path: string): Promise<string | undefined>;
  /** The absolute path at the end of a link's chain. Also `undefined` where the host cannot follow it. */
  resolveLink(path: string): Promise<string | undefined>;
  /** Of a regular file, following links. */
  checksum(path: string, algorithm?: ChecksumAlgorithm): Promise<string | undefined>;
  user(nameOrId: string | number): Promise<UserEntry | undefined>;
  group(nameOrId: string | number): Promise<GroupEntry | undefined>;
  /** Looks in PATH and the sbin folders. */
  which(program: string): Promise<string | undefined>;
  /** Expands `~`, `~user` and `$NAME` as Python would on the host. No round trip if there is nothing to expand. */
  expandPath(path: string): Promise<string>;

  /** Closes the shells of non-root become users, which keep old groups and would block `userdel`. */
  releaseAccounts(options?: { evenRoot: boolean }): Promise<void>;
  /** Drops the connection; the next request logs in again. */
  disconnect(): Promise<void>;
}

/** The host could not be reached, or was lost. */
export class Unreachable extends PlayError {}

/** A path on the host that could not be read, for a `reason` such as "Permission denied". */
export class Unreadable extends PlayError {
  constructor(
    readonly path: string,
    readonly reason: string,
  ) {
    super(`Could not read ${path}: ${reason}`);
  }
}
