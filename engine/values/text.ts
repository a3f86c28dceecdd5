/** A project file's bytes as UTF-8 text, without any byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

/** Each line that is not empty, without its ending, and where it starts. */
export function* linesOf(text: string): Generator<{ text: string; offset: number }> {
  for (const line of text.matchAll(/[^\r\n]+/g)) yield { text: line[0], offset: line.index };
}
