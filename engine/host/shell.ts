import { PassThrough } from 'node:stream';
import { Capture, type StreamName } from './capture.js';
import { type HostProcess, type Output, Unreachable } from './host.js';
import { MarkedStream, newMarker } from './markers.js';
import { type Introduction, parseIntroduction, prelude } from './prelude.js';
import type { Channel } from './transport.js';

export interface Request {
  readonly text: string;
  /** A command has stderr, may leave processes behind, and is never sent twice. Anything else only reads. */
  readonly isCommand: boolean;
  readonly onOutput?: (text: string) => void;
  onReply(output: Output): void;
}

/** Why a shell will answer no more requests. */
export type Ending =
  /** It left of its own accord, and ran nothing after its last reply. */
  | { readonly kind: 'retired' }
  /** The shell ended, or its connection did. */
  | { readonly kind: 'exited' | 'lost'; readonly error: Unreachable }
  /** The controller gave it up. */
  | { readonly kind: 'closed'; readonly error: Unreachable }
  /** It is still running a request that must be stopped. */
  | { readonly kind: 'overflowed'; readonly error: Error };

/** One `sh` on a host. Requests are written without waiting, and their replies come back in order. */
export class Shell {
  readonly introduction: Promise<Introduction>;
  /** Tells whoever is using the shell that it has ended. Not called after `close()`. */
  onEnding: ((ending: Ending) => void) | undefined;
  private readonly streams = { stdout: new MarkedStream(), stderr: new MarkedStream() };
  private unsent = '';
  private requests = 0;
  private isOver = false;
  /** Where stdout goes once a process has taken the shell over. */
  private onRawOutput: ((chunk: Buffer) => void) | undefined;

  constructor(private readonly channel: Channel) {
    channel.stdout.on('data', (chunk: Buffer) => this.receive(chunk));
    channel.stderr.on('data', (chunk: Buffer) => this.streams.stderr.push(chunk));
    const lost = channel.ended.then((fault) => {
      const error = fault ?? new Unreachable('The shell on the host ended unexpectedly.');
      this.end({ kind: fault ? 'lost' : 'exited', error });
      return error;
    });
    const reply = new Promise<Output>((onReply, reject) => {
      this.queue({ text: prelude(), isCommand: false, onReply });
      void lost.then(reject);
    });
    this.introduction = reply.then(({ stdout }) => parseIntroduction(stdout));
    this.introduction.catch((error: Unreachable) => this.end({ kind: 'lost', error }));
  }

  get isOpen(): boolean {
    return !this.isOver;
  }

  /** With `unlessFailed`, a command is skipped, with the same rc, if the one before it failed. */
  queue(request: Request, unlessFailed = false): void {
    const marker = newMarker();
    this.expectReply(request, marker);
    if (!request.isCommand) {
      this.unsent += `{ ${request.text}\n} </dev/null; echo "${marker} $?"\n`;
      return;
    }
    const run = `_play_begin; ${request.text}; _play_rc=$?; _play_end ${marker}`;
    const skip = `echo ${marker} >&9; echo "${marker} $_play_rc"`;
    this.unsent += unlessFailed ? `if [ $_play_rc = 0 ]; then ${run}; else ${skip}; fi\n` : `{ ${run}; }\n`;
  }

  flush(): void {
    if (this.unsent) this.channel.stdin.write(this.unsent);
    this.unsent = '';
  }

  /**
   * Gives the shell's streams to one last command. Its stdout ends when the channel does, or with `untilExit` when the
   * command does. That may hold back a chunk's last bytes, which a command that is waiting for an answer cannot bear.
   */
  takeOver(subshell: string, { untilExit }: { untilExit: boolean }): Promise<HostProcess> {
    const [started, finished] = [newMarker(), newMarker()];
    const stdout = new PassThrough({ highWaterMark: 2 ** 20 }).on('drain', () => this.channel.stdout.resume());
    const pass = (chunk: Buffer): void => {
      if (!stdout.write(chunk)) this.channel.stdout.pause();
    };
    // A pod's stream that ends with input unread is reset, and its last output lost.
    const ending = `echo "${finished} $?" >&9; ${untilExit ? `echo ${finished}; cat >/dev/null; ` : ''}exit`;
    this.unsent += `{ echo ${started}; _play_run() ${subshell}; _play_feed; ${ending}; }\n`;
    this.flush();
    return new Promise((resolve, reject) => {
      const done = this.awaitExit(finished, stdout);
      done.catch(reject);
      // Data may follow only now: sh reads ahead, and would have run it as commands.
      const onEnd = (): void => {
        if (untilExit) this.streams.stdout.expect({ marker: finished, onData: pass, onEnd: () => stdout.end() });
        else this.onRawOutput = pass;
        resolve({ stdin: this.channel.stdin, stdout, done });
      };
      this.streams.stdout.expect({ marker: started, onData: () => {}, onEnd });
    });
  }

  private awaitExit(marker: string, stdout: PassThrough): Promise<Output> {
    const capture = new Capture((error) => this.end({ kind: 'overflowed', error }));
    let hasExited = false;
    return new Promise((resolve, reject) => {
      const onEnd = (rc: string): void => {
        hasExited = true;
        resolve(capture.toOutput(Number(rc)));
      };
      this.streams.stderr.expect({ marker, onData: (chunk) => capture.add('stderr', chunk), onEnd });
      this.onEnding = (ending) => {
        if (ending.kind === 'retired' || (hasExited && ending.kind === 'exited')) return void stdout.end();
        reject(ending.error);
        if (!stdout.writableEnded) stdout.on('error', () => {}).destroy(ending.error);
        this.close();
      };
    });
  }

  /** Ends the shell for a reason of the controller's. Whoever waits on it hears `error`. */
  abandon(error: Unreachable): void {
    this.end({ kind: 'closed', error });
    this.close();
  }

  /** Ignores all further replies, but keeps the channel, so that the shell is still there to be killed. */
  disown(): void {
    this.isOver = true;
    this.onEnding = undefined;
  }

  /** Waits, for a time, until the shell's processes are gone. */
  async exit(seconds: number): Promise<void> {
    this.disown();
    this.channel.stdin.end();
    const timer = setTimeout(() => this.close(), seconds * 1000);
    await this.channel.ended;
    clearTimeout(timer);
  }

  close(): void {
    this.isOver = true;
    this.channel.close();
  }

  private receive(chunk: Buffer): void {
    const rest = this.streams.stdout.push(chunk);
    if (rest.length > 0) this.onRawOutput?.(rest);
  }

  private expectReply(request: Request, marker: string): void {
    const isPrelude = this.requests++ === 0;
    const capture = new Capture((error) => this.end({ kind: 'overflowed', error }), request.onOutput);
    const names: StreamName[] = request.isCommand ? ['stdout', 'stderr'] : ['stdout'];
    let waiting = names.length;
    let status = '';
    for (const name of names) {
      this.streams[name].expect({
        marker,
        onData: (chunk) => capture.add(name, chunk),
        onEnd: (trailer) => {
          if (name === 'stdout') status = trailer;
          if (--waiting > 0 || (this.isOver && !isPrelude)) return;
          const [rc = '', last] = status.split(' ');
          if (last) this.isOver = true;
          request.onReply(capture.toOutput(/^\d{1,3}$/.test(rc) ? Number(rc) : 255));
          if (last) this.announce({ kind: 'retired' });
        },
      });
    }
  }

  private end(ending: Ending): void {
    if (this.isOver) return;
    this.isOver = true;
    this.announce(ending);
  }

  private announce(ending: Ending): void {
    this.onEnding?.(ending);
    if (ending.kind !== 'overflowed') this.channel.close();
  }
}
