import { PlayError } from './errors.js';

const PIECE = /([ \t\r\n]+)|'([^']*)'|"([^"\\]*(?:\\[^][^"\\]*)*)"|\\([^])|([^ \t\r\n'"\\]+)/y;

/** Splits a command line into words as a POSIX shell would, expanding nothing. With `comments`, `#` ends a line. */
export function splitWords(line: string, { comments = false } = {}): string[] {
  const words: string[] = [];
  let word: string | undefined;
  for (let at = 0; at < line.length;) {
    PIECE.lastIndex = at;
    const piece = PIECE.exec(line);
    if (!piece) throw new PlayError(line[at] === '\\' ? 'No escaped character' : 'No closing quotation');
    const [whole, space, single, double, escaped, bare] = piece;
    const hash = comments && bare ? bare.indexOf('#') : -1;
    if (hash > 0) word = (word ?? '') + whole.slice(0, hash);
    if (space || hash >= 0) {
      if (word !== undefined) words.push(word);
      word = undefined;
    } else {
      word = (word ?? '') + (single ?? double?.replace(/\\(["\\])/g, '$1') ?? escaped ?? bare);
    }
    at = hash >= 0 ? line.indexOf('\n', at) + 1 || line.length : at + whole.length;
  }
  return word === undefined ? words : [...words, word];
}

/** Quotes text as one shell word, as Python's `shlex.quote` does. */
export function quoteWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`;
}
