import { createHash } from 'node:crypto';
import type { Host, Input } from '../../host/host.js';
import type { Diff } from '../plan.js';
import { operand } from './target.js';

/** Bytes to write, with their SHA-1. */
export interface Content {
  readonly input: Input;
  readonly checksum: string;
}

/** Larger files are left out of `--diff`, as in Ansible. */
export const MAX_DIFF_SIZE = 104_448;

export function digest(bytes: string | Uint8Array, algorithm = 'sha1'): string {
  return createHash(algorithm).update(bytes).digest('hex');
}

export function contentOf(input: string | Uint8Array): Content {
  return { input, checksum: digest(input) };
}

/** Enough of a host's file to show it in a diff, or to know that it is too large. */
export async function readForDiff(host: Host, path: string): Promise<Buffer> {
  const script = '[ -f "$1" ] && head -c "$2" "$1"';
  return (await host.run({ script, args: [operand(path), `${MAX_DIFF_SIZE + 1}`] })).bytes;
}

export function contentDiff(before: Buffer, after: Input, headers: Pick<Diff, 'before_header' | 'after_header'>): Diff {
  const next = typeof after === 'string' || after instanceof Uint8Array ? Buffer.from(after) : undefined;
  const skipped = [whyNotShown('destination', before), whyNotShown('source', next)].join('');
  return skipped ? { prepared: skipped } : { ...headers, before: before.toString(), after: next?.toString() };
}

function whyNotShown(side: string, bytes: Buffer | undefined): string {
  if (!bytes || bytes.length > MAX_DIFF_SIZE)
    return `diff skipped: ${side} file size is greater than ${MAX_DIFF_SIZE}\n`;
  return bytes.includes(0) ? `diff skipped: ${side} file appears to be binary\n` : '';
}
