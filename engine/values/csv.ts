import { PlayError } from './errors.js';

export interface CsvOptions {
  delimiter?: string;
  /** Ignores spaces after a delimiter. */
  skipSpaces?: boolean;
  /** Refuses text after a closing quote, and a quote that is never closed. */
  strict?: boolean;
}

/** The rows of CSV text, as Python's `csv.reader` gives them but without those of blank lines. */
export function parseCsv(text: string, { delimiter = ',', skipSpaces, strict }: CsvOptions = {}): string[][] {
  if ([...delimiter].length !== 1) throw new PlayError('The delimiter must be one character');
  const stop = `\\u{${delimiter.codePointAt(0)!.toString(16)}}`;
  const field = `${skipSpaces ? ' *' : ''}(?:"([^"]*(?:""[^"]*)*)("?))?([^${stop}\\r\\n]*)(${stop}|[\\r\\n]+|$)`;
  const rows: string[][] = [];
  let row: string[] = [];
  for (const [whole, quoted, closer, bare, end] of text
    .replace(/^\ufeff?[\r\n]*/, '')
    .matchAll(new RegExp(field, 'guy'))) {
    if (whole === '' && row.length === 0) break;
    if (strict && quoted !== undefined && (!closer || bare))
      throw new PlayError(`Row ${rows.length + 1} has a stray quote`);
    row.push((quoted?.replaceAll('""', '"') ?? '') + bare);
    if (end !== delimiter) {
      rows.push(row);
      row = [];
    }
  }
  return rows;
}
