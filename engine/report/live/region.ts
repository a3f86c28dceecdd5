import { setTimeout as sleep } from 'node:timers/promises';
import { write } from '../print.js';
import type { Sink } from '../screen.js';

const FRAME_MS = 100;

/** What is under way: a title, and a few lines under it. */
export interface Frame {
  readonly title: string;
  readonly lines: readonly string[];
}

/**
 * The lines at the foot of the terminal that are redrawn while work goes on. They appear once the output has been quiet
 * for a moment, so a quick run never loads listr2, and they give way to anything that is to be printed for good.
 */
export class Region {
  private held: Parameters<Sink>[] = [];
  private drawing: Promise<void> | undefined;
  private dismissal = new AbortController();
  private paused = 0;
  private readonly timer = setInterval(() => this.tick(), FRAME_MS).unref();
  private quiet = true;

  constructor(private readonly frame: () => Frame | undefined) {}

  readonly sink: Sink = (text, stderr) => {
    this.quiet = false;
    if (!this.drawing) return write(text, stderr);
    this.held.push([text, stderr]);
    this.dismissal.abort();
  };

  private tick(): void {
    if (this.quiet && !this.drawing && this.paused === 0 && this.frame()) {
      this.dismissal = new AbortController();
      this.drawing = this.draw(this.dismissal.signal).finally(() => {
        this.drawing = undefined;
        for (const [text, stderr] of this.held.splice(0)) write(text, stderr);
      });
    }
    this.quiet = true;
  }

  private async draw(signal: AbortSignal): Promise<void> {
    const { Listr, ListrLogger, ProcessOutput } = await import('listr2');
    // Its own would take over stdout and hide the cursor, which a second Ctrl-C could not undo.
    class Untouched extends ProcessOutput {
      override hijack(): void {}
      override release(): void {}
    }
    const logger = new ListrLogger({ useIcons: true, toStderr: [], processOutput: new Untouched() });
    const rendererOptions = { logger, clearOutput: true, formatOutput: 'truncate' } as const;
    const show = async (_: unknown, shown: { title: string; output: string }): Promise<void> => {
      for (let frame = this.frame(); frame && !signal.aborted; frame = this.frame()) {
        [shown.title, shown.output] = [frame.title, frame.lines.join('\n')];
        await sleep(FRAME_MS, undefined, { signal }).catch(() => {});
      }
    };
    if (!signal.aborted)
      await new Listr([{ title: ' ', task: show }], { rendererOptions, registerSignalListeners: false }).run();
  }

  private async clear(): Promise<void> {
    this.dismissal.abort();
    await this.drawing;
  }

  async suspend<T>(use: () => Promise<T>): Promise<T> {
    this.paused++;
    try {
      await this.clear();
      return await use();
    } finally {
      this.paused--;
    }
  }

  close(): Promise<void> {
    clearInterval(this.timer);
    return this.clear();
  }
}
