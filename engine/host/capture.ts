import { StringDecoder } from 'node:string_decoder';
import { PlayError } from '../values/errors.js';
import type { Output } from './host.js';

const OUTPUT_LIMIT_MIB = 256;

export type StreamName = 'stdout' | 'stderr';

/** Holds what one request prints, up to a limit. */
export class Capture {
  private readonly chunks: Record<StreamName, Buffer[]> = { stdout: [], stderr: [] };
  private readonly decoders: Partial<Record<StreamName, StringDecoder>> = {};
  private room = OUTPUT_LIMIT_MIB * 2 ** 20;

  constructor(
    private readonly onOverflow: (error: PlayError) => void,
    private readonly onOutput?: (text: string) => void,
  ) {}

  add(stream: StreamName, chunk: Buffer): void {
    if (this.room < 0) return;
    this.room -= chunk.length;
    if (this.room < 0) return this.overflow();
    this.chunks[stream].push(chunk);
    this.onOutput?.((this.decoders[stream] ??= new StringDecoder()).write(chunk));
  }

  toOutput(rc: number): Output {
    const bytes = Buffer.concat(this.chunks.stdout.splice(0));
    let text: string | undefined;
    return {
      rc,
      bytes,
      stderr: Buffer.concat(this.chunks.stderr.splice(0)).toString(),
      get stdout() {
        return (text ??= bytes.toString());
      },
    };
  }

  private overflow(): void {
    this.chunks.stdout.length = this.chunks.stderr.length = 0;
    const hint = 'Send the output to a file, and bring that back with fetch.';
    this.onOverflow(new PlayError(`The host sent more than ${OUTPUT_LIMIT_MIB} MiB in one reply.`, { hint }));
  }
}
