import type { MessagePort, Worker } from 'node:worker_threads';

/** Owns the process, so that its lines arrive even while the main thread is blocked waiting for one. */
const RELAY = `
const { port, arrivals, argv, env } = require('node:worker_threads').workerData;
const child = require('node:child_process').spawn(argv[0], argv.slice(1), { env, stdio: ['ignore', 'ignore', 'pipe', 'pipe'] });
const post = (message) => { port.postMessage(message); Atomics.add(arrivals, 0, 1); Atomics.notify(arrivals, 0); };
let said = '';
child.stderr.on('data', (text) => { said = (said + text).slice(-2000); });
child.on('error', (error) => post({ ended: error.message }));
child.on('close', (code, signal) => post({ ended: said.trim().split('\\n').at(-1) || 'status ' + (code ?? signal) }));
require('node:readline').createInterface(child.stdio[3]).on('error', () => {}).on('line', (line) => post({ line }));
port.on('message', (line) => line === null ? child.kill('SIGKILL') : child.stdio[3].write(line + '\\n'));`;

export type Message = { readonly line: string } | { readonly ended: string };

/** A process that answers each line on its descriptor 3 with one line, in order. */
export class LineChannel {
  private readonly threads = process.getBuiltinModule('node:worker_threads');
  private readonly arrivals = new Int32Array(new SharedArrayBuffer(4));
  private readonly waiting: ((message: Message) => void)[] = [];
  private readonly port: MessagePort;
  private readonly worker: Worker;
  private end: Message | undefined;
  private isClosing = false;

  constructor(argv: readonly string[], env: NodeJS.ProcessEnv) {
    const { port1, port2 } = new this.threads.MessageChannel();
    const workerData = { port: port2, arrivals: this.arrivals, argv, env };
    this.worker = new this.threads.Worker(RELAY, { eval: true, execArgv: [], workerData, transferList: [port2] });
    this.port = port1.on('message', (message: Message) => this.deliver(message));
    this.worker.unref();
    this.port.unref();
  }

  get hasEnded(): boolean {
    return this.isClosing || this.end !== undefined;
  }

  /** Blocks for up to `milliseconds` until one answer has been delivered, and says whether one was. */
  receive(milliseconds: number): boolean {
    for (;;) {
      const seen = Atomics.load(this.arrivals, 0);
      const received = this.threads.receiveMessageOnPort(this.port);
      if (received) this.deliver(received.message as Message);
      if (received) return true;
      if (Atomics.wait(this.arrivals, 0, seen, milliseconds) === 'timed-out') return false;
    }
  }

  /** An idle process ends by itself when its channel closes. A busy one is killed. */
  async close(): Promise<void> {
    this.isClosing = true;
    if (this.waiting.length > 0) await new Promise((ended) => this.send(null, ended));
    this.deliver({ ended: 'it was stopped' });
    await this.worker.terminate();
  }

  /** `null` kills the process. */
  send(line: string | null, answered: (message: Message) => void): void {
    if (this.end) return answered(this.end);
    this.waiting.push(answered);
    this.port.ref();
    this.port.postMessage(line);
  }

  private deliver(message: Message): void {
    if ('ended' in message) this.end ??= message;
    for (const answered of this.waiting.splice(0, this.end ? Infinity : 1)) answered(message);
    if (this.waiting.length === 0) this.port.unref();
  }
}
