import { hash } from 'node:crypto';
import { Readable } from 'node:stream';
import type { Host, Input } from '../../host/host.js';
import type { Diff } from '../plan.js';
import type { Task } from '../task.js';
import { operand } from './target.js';

/** Bytes to write, with their SHA-1. */
export interface Content {
  readonly input: Input;
  readonly checksum: string;
}

/** Larger files are left out of `--diff`. */
export function maxDiffSize({ templates }: Task): number {
  return templates.services.settings.maxDiffSize || Number.MAX_SAFE_INTEGER - 1;
}

export function digest(bytes: string | Uint8Array, algorithm = 'sha1'): string {
  return hash(algorithm, bytes);
}

export function contentOf(input: string | Uint8Array): Content {
  return { input, checksum: digest(input) };
}

/** An edit of less than this is simply kept whole. */
const LARGE = 256 * 1024;
const STRIDE = 4096;

/**
 * Edited bytes as input that shares their unchanged start and end with `old`. A loop plans hundreds of edits of one
 * file at once, and each would otherwise hold a copy of it.
 */
export function editedInput(old: Buffer | undefined, next: Uint8Array): Input {
  if (!old || next.length < LARGE) return next;
  const size = next.length;
  const most = Math.min(old.length, size) - STRIDE;
  const matches = (inOld: number, inNext: number): boolean =>
    old.compare(next, inNext, inNext + STRIDE, inOld, inOld + STRIDE) === 0;
  let [start, end] = [0, 0];
  while (start <= most && matches(start, start)) start += STRIDE;
  while (start + end <= most && matches(old.length - end - STRIDE, size - end - STRIDE)) end += STRIDE;
  return inputOf([
    old.subarray(0, start),
    Buffer.from(next.subarray(start, size - end)),
    old.subarray(old.length - end),
  ]);
}

function inputOf(parts: readonly Buffer[]): Input {
  const size = parts.reduce((sum, part) => sum + part.length, 0);
  return { size, open: () => Readable.from(parts, { objectMode: false }) };
}

/** Enough of a host's file to show it in a diff, or to know that it is too large. */
export async function readForDiff(host: Host, task: Task, path: string): Promise<Buffer> {
  const script = '[ -f "$1" ] && head -c "$2" "$1"';
  return (await host.run({ script, args: [operand(path), `${maxDiffSize(task) + 1}`] })).bytes;
}

export function contentDiff(
  task: Task,
  before: Buffer,
  after: Input,
  headers: Pick<Diff, 'before_header' | 'after_header'>,
): Diff {
  const next = typeof after === 'string' || after instanceof Uint8Array ? Buffer.from(after) : undefined;
  const skipped = [
    whyNotShown('destination', before, maxDiffSize(task)),
    whyNotShown('source', next, maxDiffSize(task)),
  ].join('');
  return skipped ? { prepared: skipped } : { ...headers, before: before.toString(), after: next?.toString() };
}

function whyNotShown(side: string, bytes: Buffer | undefined, largest: number): string {
  if (!bytes || bytes.length > largest) return `diff skipped: ${side} file size is greater than ${largest}\n`;
  return bytes.includes(0) ? `diff skipped: ${side} file appears to be binary\n` : '';
}
