import { type ChildProcess, spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join, sep } from 'node:path';
import type { SandboxLimits } from '../../kube/sources/sandbox.js';
import { PlayError } from '../../values/errors.js';
import { Stall } from '../stall.js';
import { type Answer, type Job, LIFETIME_CPU_SECONDS } from './job.js';

/** A core dump would hold Secrets. The limit on processor time ends a process whose controller was killed. */
const WITH_LIMITS = 'ulimit -c 0; ulimit -t "$1"; shift; exec "$@"';
/** Collecting garbage takes several threads. */
const MOST_THREADS = 8;

/** Under these, Node lets the process read only play and its packages, write nothing and start nothing. */
function permissionFlags(program: string): string[] {
  const sandbox = createRequire(program).resolve('quickjs-emscripten');
  const packages = sandbox.slice(0, sandbox.indexOf(`${sep}node_modules${sep}`)) + `${sep}node_modules`;
  const flag = process.allowedNodeEnvironmentFlags.has('--permission') ? '--permission' : '--experimental-permission';
  const own = dirname(program);
  const readable = own.startsWith(packages + sep) ? [packages] : [packages, own];
  return [flag, ...readable.map((folder) => `--allow-fs-read=${join(folder, '*')}`)];
}

/**
 * A process that expands one Template at a time. It is no thread, because a thread that runs out of memory can take
 * the whole controller with it.
 */
export class RenderProcess {
  readonly ready: Promise<unknown>;
  isAlive = true;
  private readonly child: ChildProcess;
  private pending: { resolve(message: unknown): void; reject(error: Error): void } | undefined;

  constructor(private readonly limits: SandboxLimits) {
    const program = join(import.meta.dirname, 'play.js');
    const heap = [`--max-old-space-size=${limits.megabytes}`, '--max-semi-space-size=2'];
    const command = [process.execPath, ...heap, ...permissionFlags(program), program, 'controller', 'render'];
    const cpuSeconds = `${LIFETIME_CPU_SECONDS + limits.seconds * MOST_THREADS}`;
    this.child = spawn('/bin/sh', ['-c', WITH_LIMITS, 'sh', cpuSeconds, ...command], {
      env: {},
      cwd: '/',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    this.ready = this.nextMessage();
    this.ready.catch(() => {});
    this.child.on('message', (message) => this.pending?.resolve(message));
    this.child.on('error', (error) => this.end(error));
    this.child.on('exit', (code, signal) => this.end(this.explainExit(code, signal)));
  }

  async render(job: Job): Promise<Answer> {
    await this.ready;
    const { seconds } = this.limits;
    const timer = setTimeout(() => this.end(this.pastLimit(`ran for more than ${seconds} s`)), seconds * 1000);
    const answer = this.nextMessage();
    this.child.send(job);
    return (await answer.finally(() => clearTimeout(timer))) as Answer;
  }

  end(reason: Error = new PlayError('The controller is stopping.')): void {
    this.isAlive = false;
    this.pending?.reject(reason);
    this.child.kill('SIGKILL');
  }

  private nextMessage(): Promise<unknown> {
    return new Promise((resolve, reject) => (this.pending = { resolve, reject }));
  }

  /** It is tried again, since a starved machine can also be the cause. */
  private pastLimit(what: string): Stall {
    return new Stall('LimitExceeded', `Expanding it ${what}, and was stopped.`, 'late');
  }

  /** V8 aborts, or traps, when its heap is full. */
  private explainExit(code: number | null, signal: string | null): Error {
    if (signal === 'SIGABRT' || signal === 'SIGTRAP')
      return this.pastLimit(`used more than ${this.limits.megabytes} MB`);
    return new PlayError(`The process that expands templates ended with ${signal ?? `exit code ${code}`}.`);
  }
}
