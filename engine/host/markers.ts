import { randomUUID } from 'node:crypto';

/** Occurs in a marker only as its first byte, so one search finds a marker that a chunk's end has cut. */
const LEAD = '%';
const LONGEST_TRAILER = 32;
const NEWLINE = 0x0a;
const NOTHING = Buffer.alloc(0);

/** New for every request, so that no output can know it. It needs no quoting. */
export function newMarker(): string {
  return LEAD + randomUUID();
}

export interface Section {
  readonly marker: string;
  onData(chunk: Buffer): void;
  /** Receives the rest of the marker's line. */
  onEnd(trailer: string): void;
}

/** Cuts a byte stream into sections, each ended by a line with its marker. Bytes that nobody expects are dropped. */
export class MarkedStream {
  private readonly sections: Section[] = [];
  private held: Buffer = NOTHING;

  expect(section: Section): void {
    this.sections.push(section);
  }

  /** Returns what is left after the last section that was expected. */
  push(chunk: Buffer): Buffer {
    let bytes = this.held.length > 0 ? Buffer.concat([this.held, chunk]) : chunk;
    this.held = NOTHING;
    for (let section = this.sections[0]; section; section = this.sections[0]) {
      const found = bytes.indexOf(section.marker, 0, 'latin1');
      const dataEnd = found < 0 ? startOfCutMarker(bytes, section.marker) : found;
      if (dataEnd > 0) section.onData(bytes.subarray(0, dataEnd));
      const trailerStart = dataEnd + section.marker.length;
      const trailerEnd = found < 0 ? -1 : endOfTrailer(bytes, trailerStart);
      if (trailerEnd < 0) {
        this.held = bytes.subarray(dataEnd);
        return NOTHING;
      }
      this.sections.shift();
      section.onEnd(bytes.toString('latin1', trailerStart, trailerEnd).trim());
      bytes = bytes.subarray(trailerEnd + 1);
    }
    return bytes;
  }
}

function startOfCutMarker(bytes: Buffer, marker: string): number {
  const tail = bytes.toString('latin1', Math.max(0, bytes.length - marker.length));
  const lead = tail.lastIndexOf(LEAD);
  return lead >= 0 && marker.startsWith(tail.slice(lead)) ? bytes.length - tail.length + lead : bytes.length;
}

function endOfTrailer(bytes: Buffer, start: number): number {
  const length = bytes.subarray(start, start + LONGEST_TRAILER).indexOf(NEWLINE);
  if (length >= 0) return start + length;
  return bytes.length > start + LONGEST_TRAILER ? start + LONGEST_TRAILER : -1;
}
