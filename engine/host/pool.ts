import { setTimeout as sleep } from 'node:timers/promises';
import { Limiter } from '../support/limiter.js';
import { type Identity, Unreachable } from './host.js';
import { killTree } from './kill.js';
import { launch, type Login } from './launch.js';
import { Shell } from './shell.js';

/** Leaves room under sshd's usual ten sessions a connection. */
const MOST_BORROWED = 8;
/** On the controller, waiting this long for a shell is cheaper than starting one. */
const BRIEF_USE_MS = 30;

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
  /** For each borrowed shell, what frees its slot. */
  private readonly loans = new Map<Shell, () => void>();
  private closings = 0;
  private hasEnded = false;

  /** An `elastic` pool has no limit: a shell that is kept more than briefly ceases to count. */
  constructor(
    readonly login: Login,
    private readonly elastic = false,
  ) {}

  /** A shell for the caller alone, until it calls `giveBack`. */
  async borrow(): Promise<Shell> {
    const free = await this.takeSlot();
    try {
      const shell = await this.take();
      this.loans.set(shell, free);
      return shell;
    } catch (error) {
      free();
      throw error;
    }
  }

  isStale(shell: Shell): boolean {
    return this.stale.has(shell);
  }

  giveBack(shell: Shell): void {
    shell.onEnding = undefined;
    if (shell.isOpen && !this.stale.has(shell)) this.idle.push(shell);
    else this.discard(shell);
    this.loans.get(shell)?.();
    this.loans.delete(shell);
  }

  /** A new shell that is not counted among the borrowed. The caller discards it. */
  async start(): Promise<Shell> {
    if (this.hasEnded) throw closed();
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
  renew(): void {
    this.programs.clear();
    for (const shell of this.retire()) this.discard(shell);
  }

  /** The same, and waits until the idle ones' processes are gone. */
  async release(): Promise<void> {
    // A lane gives its shell back one turn after the last reply.
    await new Promise(setImmediate);
    await Promise.all(this.retire().map((shell) => shell.exit(this.login.timeout).then(() => this.discard(shell))));
  }

  /** Once it is closed `forGood`, work that outlives the run cannot start a shell that would keep play running. */
  async close({ forGood }: { forGood: boolean }): Promise<void> {
    await Promise.all(this.kills);
    this.hasEnded ||= forGood;
    this.closings++;
    this.identity = undefined;
    this.programs.clear();
    this.idle.length = 0;
    for (const shell of this.all) shell.abandon(closed());
    this.all.clear();
  }

  /** No shell that is open now will be lent again. Gives the idle ones. */
  private retire(): Shell[] {
    for (const shell of this.all) this.stale.add(shell);
    this.identity = undefined;
    return this.idle.splice(0);
  }

  private async takeSlot(): Promise<() => void> {
    await this.slots.take();
    let isHeld = true;
    const free = (): void => {
      clearTimeout(timer);
      if (isHeld) this.slots.give();
      isHeld = false;
    };
    const timer = this.elastic ? setTimeout(free, BRIEF_USE_MS) : undefined;
    return free;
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
