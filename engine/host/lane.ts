import { type Asker, Batch } from './batch.js';
import type { Output } from './host.js';
import type { ShellPool } from './pool.js';
import type { Read } from './reads.js';
import type { Ending, Shell } from './shell.js';
import { onAbort } from './signals.js';

/** Commands that stop at the first failure. */
interface Chain {
  failed: boolean;
}

export interface CommandJob {
  readonly signal: AbortSignal;
  readonly chain: Chain;
  /** Text for the shell, or work that starts when all before it is done, and gives the output or such text. */
  readonly work: string | (() => Promise<Output | string | undefined>);
  readonly onOutput?: (text: string) => void;
}

interface QueuedCommand extends CommandJob {
  readonly asker: Asker;
}

type Job = Batch | QueuedCommand;

function askersOf(job: Job): Asker[] {
  return job instanceof Batch ? job.all : [job.asker];
}

function fail(jobs: readonly Job[], error: unknown): void {
  for (const job of jobs) {
    if (!(job instanceof Batch)) job.chain.failed = true;
    for (const asker of askersOf(job)) asker.reject(error);
  }
}

function isAborted(job: Job): boolean {
  return askersOf(job).every(({ signal }) => signal.aborted);
}

/** Requests that run in order. It borrows a shell while it has any, and sends each tick's in one write. */
export class Lane {
  private queued: Job[] = [];
  /** Written to the shell and not yet answered. */
  private readonly sent = new Set<Job>();
  /** Batches that may still grow: no command has been queued since they were. */
  private readonly growing = new Map<Read<unknown>, Batch>();
  private readonly watched = new Map<AbortSignal, () => void>();
  private shell: Shell | undefined;
  private lastSent: Job | undefined;
  private isScheduled = false;
  /** Set while something must finish before more can be sent. */
  private isHeld = false;
  private hasRetried = false;

  constructor(readonly pool: ShellPool) {}

  read<T>(read: Read<T>, key: string, signal: AbortSignal): Promise<T | undefined> {
    return new Promise((resolve, reject) => {
      this.watch(signal);
      let batch = this.growing.get(read);
      if (!batch?.accepts(key)) {
        this.growing.set(read, (batch = new Batch(read)));
        this.queued.push(batch);
      }
      batch.add(key, { signal, resolve, reject });
    });
  }

  /** Gives `undefined` for a command that was skipped because its chain had failed. */
  run(job: CommandJob): Promise<Output | undefined> {
    return new Promise((resolve, reject) => {
      this.watch(job.signal);
      this.growing.clear();
      this.queued.push({ ...job, asker: { signal: job.signal, resolve, reject } });
    });
  }

  /** Resolves when the requests made so far have been answered. */
  async drained(signal: AbortSignal): Promise<void> {
    await this.run({ signal, chain: { failed: false }, work: () => Promise.resolve(undefined) });
  }

  private watch(signal: AbortSignal): void {
    signal.throwIfAborted();
    if (!this.watched.has(signal))
      this.watched.set(
        signal,
        onAbort(signal, () => this.abort(signal)),
      );
    this.schedule();
  }

  private schedule(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    setImmediate(() => {
      this.isScheduled = false;
      this.advance();
    });
  }

  private advance(): void {
    if (this.isHeld) return;
    if (this.shell && this.sent.size === 0 && this.pool.isStale(this.shell)) this.returnShell();
    const [next] = this.queued;
    if (next && isPipelined(next)) return this.shell ? this.send(this.shell) : this.hold(this.borrowShell());
    if (this.sent.size > 0) return;
    this.returnShell();
    if (next) return this.hold(this.runAlone(this.queued.shift() as QueuedCommand));
    for (const unwatch of this.watched.values()) unwatch();
    this.watched.clear();
  }

  private hold(work: Promise<void>): void {
    this.isHeld = true;
    void work.then(() => {
      this.isHeld = false;
      this.advance();
    });
  }

  private async borrowShell(): Promise<void> {
    try {
      this.shell = await this.pool.borrow();
      this.shell.onEnding = (ending) => this.recover(ending);
    } catch (error) {
      fail(this.takeQueued(), error);
    }
  }

  private returnShell(): void {
    if (this.shell) this.pool.giveBack(this.shell);
    this.shell = this.lastSent = undefined;
  }

  private send(shell: Shell): void {
    this.growing.clear();
    const firstAlone = this.queued.findIndex((job) => !isPipelined(job));
    for (const job of this.queued.splice(0, firstAlone < 0 ? Infinity : firstAlone)) {
      if (job instanceof Batch) this.sendBatch(shell, job);
      else if (job.chain.failed) job.asker.resolve(undefined);
      else this.sendCommand(shell, job);
    }
    shell.flush();
    if (this.sent.size === 0) this.schedule();
  }

  private sendBatch(shell: Shell, batch: Batch): void {
    this.sent.add(batch);
    const onReply = (reply: Output): void => {
      this.queued.unshift(...batch.answer(reply));
      this.finish(batch);
    };
    shell.queue({ text: batch.text, isCommand: false, onReply });
  }

  private sendCommand(shell: Shell, job: QueuedCommand): void {
    const follows = this.lastSent !== undefined && 'chain' in this.lastSent && this.lastSent.chain === job.chain;
    this.sent.add((this.lastSent = job));
    const onReply = (output: Output): void => {
      settle(job, output);
      this.finish(job);
    };
    shell.queue({ text: job.work as string, isCommand: true, onOutput: job.onOutput, onReply }, follows);
  }

  private async runAlone(job: QueuedCommand): Promise<void> {
    try {
      const outcome = job.chain.failed || typeof job.work === 'string' ? undefined : await job.work();
      if (typeof outcome !== 'string') return settle(job, outcome);
      job.signal.throwIfAborted();
      this.queued.unshift({ ...job, work: outcome });
    } catch (error) {
      fail([job], error);
    }
  }

  private finish(job: Job): void {
    this.sent.delete(job);
    this.hasRetried = false;
    if (this.sent.size === 0 || this.queued.length > 0) this.schedule();
  }

  private recover(ending: Ending): void {
    if (ending.kind === 'overflowed') return this.stop(ending.error);
    const unanswered = this.takeSent();
    this.returnShell();
    // Reads can be asked again. A command may have run, unless the shell said that it was leaving.
    const isLost = ending.kind === 'lost' || ending.kind === 'exited';
    const canRetry = isLost && !this.hasRetried && unanswered.every((job) => job instanceof Batch);
    if (ending.kind === 'retired' || canRetry) this.queued = [...unanswered, ...this.queued];
    else if (unanswered.length > 0) fail([...unanswered, ...this.takeQueued()], ending.error);
    this.hasRetried = canRetry && unanswered.length > 0;
    this.schedule();
  }

  private abort(signal: AbortSignal): void {
    fail(this.queued.filter(isAborted), signal.reason);
    this.queued = this.queued.filter((job) => !isAborted(job));
    this.growing.clear();
    if ([...this.sent].some(isAborted)) this.stop(signal.reason);
  }

  /** Kills what the shell is running. Its requests fail once that is done, so that a task does not end before its command. */
  private stop(reason: unknown): void {
    const stopped = this.takeSent();
    const killed = this.pool.kill(this.shell!).then(() => {
      this.returnShell();
      fail(stopped, reason);
    });
    this.hold(killed);
  }

  private takeSent(): Job[] {
    const jobs = [...this.sent];
    this.sent.clear();
    return jobs;
  }

  private takeQueued(): Job[] {
    this.growing.clear();
    return this.queued.splice(0);
  }
}

function isPipelined(job: Job): boolean {
  return job instanceof Batch || typeof job.work === 'string';
}

function settle({ chain, asker }: QueuedCommand, output: Output | undefined): void {
  asker.resolve(chain.failed ? undefined : output);
  if (output?.rc !== 0) chain.failed = true;
}
