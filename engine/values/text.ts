import { fromBytes } from './bytes.js';

/** A project file's bytes as UTF-8 text, without any byte-order mark. Other bytes are kept, for a template to write. */
export function decodeText(bytes: Buffer): string {
  return fromBytes(bytes, 'utf8').replace(/^\ufeff/, '');
}

/** Each line that is not empty, without its ending, and where it starts. */
export function* linesOf(text: string): Generator<{ text: string; offset: number }> {
  for (const line of text.matchAll(/[^\r\n]+/g)) yield { text: line[0], offset: line.index };
}
