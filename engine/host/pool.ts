import { setTimeout as sleep } from 'node:timers/promises';
import { Limiter } from '../support/limiter.js';
import { type Identity, Unreachable } from './host.js';
import { killTree } from './kill.js';
import { launch, type Login } from './launch.js';
import { Shell } from './shell.js';

/** Leaves room under sshd's usual ten sessions a connection. */
const MOST_BORROWED = 8;

/** The shells of one user on one host. */
export class ShellPool {
  identity: Identity | undefined;
  /** Where programs were found. */
  readonly programs = new Map<string, string>();
  private readonly all = new Set<Shell>();
  private readonly idle: Shell[] = [];
  private readonly slots = new Limiter(MOST_BORROWED);
  private readonly kills = new Set<Promise<void>>();
  /** Shells that are closed as soon as they are given back. */
  private readonly stale = new WeakSet<Shell>();
  private closings = 0;

  constructor(readonly login: Login) {}

  /** A shell for the caller alone, until it calls `giveBack`. */
  async borrow(): Promise<Shell> {
    await this.slots.take();
    try {
      return await this.take();
    } catch (error) {
      this.slots.give();
      throw error;
    }
  }

  giveBack(shell: Shell): void {
    shell.onEnding = undefined;
    if (shell.isOpen && !this.stale.has(shell)) this.idle.push(shell);
    else this.discard(shell);
    this.slots.give();
  }

  /** A new shell that is not counted among the borrowed. The caller discards it. */
  async start(): Promise<Shell> {
    const closings = this.closings;
    const shell = new Shell(await launch(this.login));
    if (closings !== this.closings) {
      shell.close();
      throw closed();
    }
    this.all.add(shell);
    shell.introduction.then(({ identity }) => (this.identity = identity)).catch(() => {});
    return shell;
  }

  discard(shell: Shell): void {
    this.all.delete(shell);
    shell.close();
  }

  /** Ends a shell and whatever it is running. A host that does not answer is not waited for. */
  kill(shell: Shell): Promise<void> {
    shell.disown();
    const patience = new AbortController();
    const killing = Promise.race([this.killFromAnother(shell), sleep(this.login.timeout * 1000, undefined, patience)])
      .catch(() => {})
      .then(() => {
        patience.abort();
        this.discard(shell);
        this.kills.delete(killing);
      });
    this.kills.add(killing);
    return killing;
  }

  /** Closes idle shells now, and busy ones when their work is done. */
  async release(): Promise<void> {
    for (const shell of this.all) this.stale.add(shell);
    this.identity = undefined;
    await Promise.all(
      this.idle.splice(0).map((shell) => shell.exit(this.login.timeout).then(() => this.discard(shell))),
    );
  }

  async close(): Promise<void> {
    await Promise.all(this.kills);
    this.closings++;
    this.identity = undefined;
    this.programs.clear();
    this.idle.length = 0;
    for (const shell of this.all) shell.abandon(closed());
    this.all.clear();
  }

  private async killFromAnother(victim: Shell): Promise<void> {
    const [{ pid }, other] = await Promise.all([victim.introduction, this.take()]);
    await killTree(other, pid);
    other.onEnding = undefined;
    this.idle.push(other);
  }

  private async take(): Promise<Shell> {
    for (let shell = this.idle.pop(); shell; shell = this.idle.pop()) {
      if (shell.isOpen) return shell;
      this.discard(shell);
    }
    return this.start();
  }
}

function closed(): Unreachable {
  return new Unreachable('The connection to the host was closed.');
}
