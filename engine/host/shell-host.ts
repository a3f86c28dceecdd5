import type { Duplex } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { type Environment, isVariableName, subshell, subshellWithInput, withOptions } from './commands.js';
import type {
  ChecksumAlgorithm,
  Command,
  FileStat,
  GroupEntry,
  Host,
  HostProcess,
  Identity,
  Output,
  Program,
  Script,
  UserEntry,
} from './host.js';
import type { CommandJob, Lane } from './lane.js';
import { collect, startProcess } from './process.js';
import { refuseNul } from './quoting.js';
import {
  checksumRead,
  GROUP,
  LSTAT,
  type Read,
  READ_FILE,
  READ_LINK,
  RESOLVE_LINK,
  STAT,
  USER,
  VARIABLE,
  WHICH,
} from './reads.js';

/** Up to this many bytes of stdin ride in the request itself. bash reads its input a byte at a time. */
const LARGEST_INLINE = 128 * 1024;
const NOT_FOUND = 127;

/** What all the tasks that reach one host have in common. */
export interface Machine {
  readonly name: string;
  readonly target: string;
  readonly isLocal: boolean;
  releaseAccounts: Host['releaseAccounts'];
  disconnect(): Promise<void>;
}

/** A host whose every request is text for a POSIX shell. */
export class ShellHost implements Host {
  readonly name: string;
  readonly target: string;
  readonly isLocal: boolean;

  constructor(
    private readonly machine: Machine,
    private readonly lane: Lane,
    readonly environment: Environment,
    private readonly signal: AbortSignal,
  ) {
    this.name = machine.name;
    this.target = machine.target;
    this.isLocal = machine.isLocal;
  }

  async identity(): Promise<Identity> {
    const { pool } = this.lane;
    while (!pool.identity) await this.read(VARIABLE, 'HOME');
    return pool.identity;
  }

  async run(command: Command): Promise<Output> {
    return (await this.runUntilFailure([command]))[0]!;
  }

  async runUntilFailure(commands: readonly Command[]): Promise<Output[]> {
    const { signal, lane } = this;
    const chain = { failed: false };
    const jobs = commands
      .map(withOptions)
      .map((command) => ({ signal, chain, work: this.workFor(command), onOutput: command.onOutput }));
    const outputs = (await Promise.all(jobs.map((job) => lane.run(job)))).filter((output) => output !== undefined);
    if (outputs.at(-1)?.rc === NOT_FOUND) lane.pool.programs.clear();
    return outputs;
  }

  cleanUp(command: Command): Promise<Output> {
    return new ShellHost(this.machine, this.lane, this.environment, new AbortController().signal).run(command);
  }

  async spawn(command: Command): Promise<HostProcess> {
    const full = withOptions(command);
    const text = subshell(full, this.environment);
    await this.lane.drained(this.signal);
    return startProcess(this.lane.pool, text, { signal: this.signal, stdin: full.stdin });
  }

  dial(address: string, port: number): Promise<Duplex> {
    return this.lane.pool.login.transport.dial(address, port);
  }

  stat(path: string, { follow = false } = {}): Promise<FileStat | undefined> {
    return this.read(follow ? STAT : LSTAT, path);
  }

  readFile(path: string): Promise<Buffer | undefined> {
    return this.read(READ_FILE, path);
  }

  readLink(path: string): Promise<string | undefined> {
    return this.read(READ_LINK, path);
  }

  async resolveLink(path: string): Promise<string | undefined> {
    return (await this.read(RESOLVE_LINK, path)) || undefined;
  }

  async checksum(path: string, algorithm: ChecksumAlgorithm = 'sha1'): Promise<string | undefined> {
    return this.read(checksumRead(algorithm), path);
  }

  user(nameOrId: string | number): Promise<UserEntry | undefined> {
    return this.read(USER, String(nameOrId));
  }

  group(nameOrId: string | number): Promise<GroupEntry | undefined> {
    return this.read(GROUP, String(nameOrId));
  }

  async which(program: string): Promise<string | undefined> {
    refuseNul(program);
    const { programs } = this.lane.pool;
    const searchPath = this.environment['PATH'];
    const key = JSON.stringify(searchPath === undefined ? [program] : [program, searchPath]);
    const path = programs.get(key) ?? (await this.read(WHICH, key));
    if (path !== undefined) programs.set(key, path);
    return path;
  }

  async expandPath(path: string): Promise<string> {
    // The odd parts are the references.
    const parts = path.split(/(\$(?:\w+|\{[^}]*\}))/);
    const expandPart = async (part: string, index: number): Promise<string> =>
      (index % 2 === 1 ? await this.variable(part.replace(/^\$\{?|\}$/g, '')) : undefined) ?? part;
    const expanded = parts.length === 1 ? path : (await Promise.all(parts.map(expandPart))).join('');
    const [tilde, name] = /^~([^/]*)/.exec(expanded) ?? [];
    if (tilde === undefined) return expanded;
    const home = name ? (await this.user(name))?.home : await this.ownHome();
    return home === undefined ? expanded : home.replace(/\/+$/, '') + expanded.slice(tilde.length) || '/';
  }

  releaseAccounts(options?: { evenRoot: boolean }): Promise<void> {
    return this.machine.releaseAccounts(options);
  }

  disconnect(): Promise<void> {
    return this.machine.disconnect();
  }

  private async ownHome(): Promise<string | undefined> {
    if (this.environment['HOME'] !== undefined) return this.environment['HOME'];
    const { home, uid } = await this.identity();
    return home || (await this.user(uid))?.home;
  }

  private async variable(name: string): Promise<string | undefined> {
    if (Object.hasOwn(this.environment, name)) return this.environment[name];
    return isVariableName(name) && !SHELL_OWN.test(name) ? this.read(VARIABLE, name) : undefined;
  }

  private async read<T>(read: Read<T>, key: string): Promise<T | undefined> {
    refuseNul(key);
    return this.lane.read(read, key, this.signal);
  }

  private workFor(command: Program | Script): CommandJob['work'] {
    const { environment, signal, lane } = this;
    const stdin = typeof command.stdin === 'string' ? Buffer.from(command.stdin) : command.stdin;
    if (stdin === undefined || (stdin instanceof Uint8Array && stdin.length <= LARGEST_INLINE)) {
      return subshellWithInput(command, environment, stdin && Buffer.from(stdin));
    }
    const text = subshell(command, environment);
    if (stdin instanceof Uint8Array || stdin.size > LARGEST_INLINE) {
      return async () => collect(await startProcess(lane.pool, text, { signal, stdin }), command.onOutput);
    }
    return async () => subshellWithInput(command, environment, await buffer(stdin.open()));
  }
}

/** Variables that a shell has without their being in the environment. */
const SHELL_OWN = /^(_play_.*|_|IFS|PS\d|PPID|OPTIND|LINENO|E?UID|RANDOM|SECONDS|BASH.*)$/;
