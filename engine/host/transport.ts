import type { Duplex, Readable, Writable } from 'node:stream';
import type { Argv, Unreachable } from './host.js';

/** A program that runs on a host, with no terminal: its three streams carry any bytes. */
export interface Channel {
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  /** Settles once the output has been delivered, with the fault if it was the connection that ended. Never rejects. */
  readonly ended: Promise<Unreachable | undefined>;
  /** Lets go of the streams. What the program left running is not killed. */
  close(): void;
}

/** A way to reach one host. It connects on first use, and again when the connection has been lost or closed. */
export interface Transport {
  /** Rejects with `Unreachable`. */
  open(argv: Argv): Promise<Channel>;
  dial(address: string, port: number): Promise<Duplex>;
  close(): Promise<void>;
}
