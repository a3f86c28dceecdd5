/** Text that play has read, kept so that an error can quote it. */
export interface Source {
  /** A file's path, or a label such as `<CLI option '-e'>`. */
  readonly path: string;
  readonly text: string;
  /** Decrypted from a vault: errors give its line numbers but never its lines. */
  readonly secret?: boolean;
}

/** A place in a source. Lines and columns are worked out only when they are shown. */
export interface Position {
  readonly source: Source;
  readonly offset: number;
}

export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** The source line, unless it is secret. */
  readonly text?: string;
}

export function locate({ source, offset }: Position): Location {
  const { text } = source;
  let line = 1;
  let start = 0;
  for (let at = text.indexOf('\n'); at !== -1 && at < offset; at = text.indexOf('\n', start)) {
    line += 1;
    start = at + 1;
  }
  const end = text.indexOf('\n', start);
  const quoted = text.slice(start, end === -1 ? undefined : end).replace(/\r$/, '');
  return { file: source.path, line, column: offset - start + 1, text: source.secret ? undefined : quoted };
}

/** `file:line:column` */
export function describePosition(position: Position): string {
  const { file, line, column } = locate(position);
  return `${file}:${line}:${column}`;
}
