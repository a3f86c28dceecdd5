/** Plain, single-quoted, double-quoted, literal or folded. */
export type ScalarStyle = '' | "'" | '"' | '|' | '>';

const UNPRINTABLE = /[^\n\x20-\x7e\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/u;
const BREAK = /[\n\r\x85\u2028\u2029]/;
const NEVER_PLAIN = /^(?:---|\.\.\.|[ #,[\]{}&*!|>'"%@`]|[-?](?: |$))|:(?: |$)| #| $/;
const ESCAPES: Readonly<Record<string, string>> = {
  '\0': '0',
  '\x07': 'a',
  '\b': 'b',
  '\t': 't',
  '\n': 'n',
  '\v': 'v',
  '\f': 'f',
  '\r': 'r',
  '\x1b': 'e',
  '"': '"',
  '\\': '\\',
  '\x85': 'N',
  '\u2028': 'L',
  '\u2029': 'P',
};

export function isMultiline(text: string): boolean {
  return BREAK.test(text);
}

/** The wanted style, or the nearest that can hold the text in that place. */
export function usableStyle(text: string, wanted: ScalarStyle, inFlow: boolean, isKey: boolean): ScalarStyle {
  if (wanted === '"' || UNPRINTABLE.test(text) || / [\n\u2028\u2029]/.test(text)) return '"';
  if (wanted === '|' || wanted === '>') return inFlow || isKey || text === '' || text.endsWith(' ') ? '"' : wanted;
  if (/[\n\u2028\u2029] /.test(text)) return '"';
  const fitsPlain = !NEVER_PLAIN.test(text) && !isMultiline(text) && !(inFlow && /[,?[\]{}:]/.test(text));
  return fitsPlain ? wanted : "'";
}

function escaped(character: string): string {
  if (ESCAPES[character]) return `\\${ESCAPES[character]}`;
  if (!UNPRINTABLE.test(character)) return character;
  const hex = character.codePointAt(0)!.toString(16).toUpperCase();
  if (hex.length <= 2) return `\\x${hex.padStart(2, '0')}`;
  return hex.length <= 4 ? `\\u${hex.padStart(4, '0')}` : `\\U${hex.padStart(8, '0')}`;
}

/** Lays out YAML text, breaking lines where Ansible's writer does. */
export class YamlWriter {
  text = '';
  /** The column at which the current node's lines start; negative outside any node. */
  margin = -1;
  /** Nothing but indentation and dashes is on this line yet. */
  inIndentation = true;
  /** The last scalar kept its trailing blank lines, so the document needs an explicit end. */
  openEnded = false;
  private column = 0;
  private spaced = true;

  constructor(
    readonly step: number,
    private readonly width: number,
  ) {}

  get isPastWidth(): boolean {
    return this.column > this.width;
  }

  private put(text: string): void {
    this.text += text;
    this.column += text.length;
    this.spaced = this.inIndentation = this.openEnded = false;
  }

  private lineBreak(character = '\n'): void {
    this.text += character;
    this.column = 0;
    this.spaced = this.inIndentation = true;
  }

  /** Writes text with a space before it if one is needed. */
  word(text: string): void {
    this.put(this.spaced ? text : ` ${text}`);
  }

  /** Writes `,`, `:` or a closing bracket. */
  suffix(text: string): void {
    this.put(text);
  }

  opener(bracket: string): void {
    this.word(bracket);
    this.spaced = true;
  }

  /** Writes `-`, `?` or `:` at the margin, where it counts as indentation for what follows. */
  entry(indicator: string): void {
    this.newLine();
    this.word(indicator);
    this.inIndentation = true;
  }

  newLine(): void {
    const margin = Math.max(this.margin, 0);
    if (!this.inIndentation || this.column > margin || (this.column === margin && !this.spaced)) this.lineBreak();
    this.text += ' '.repeat(margin - this.column);
    this.column = margin;
    this.spaced = this.inIndentation = true;
  }

  scalar(text: string, style: ScalarStyle, mayFold: boolean): void {
    if (style === '|' || style === '>') return this.block(text, style);
    this.word(style);
    if (style === '"') this.doubleQuoted(text, mayFold);
    else this.flowing(style ? text.replaceAll("'", "''") : text, mayFold);
    this.put(style);
  }

  private flowing(text: string, mayFold: boolean): void {
    let at = 0;
    for (const piece of text.split(/( +|[\n\u2028\u2029]+)/)) {
      const inside = at > 0 && at + 1 < text.length;
      at += piece.length;
      if (isMultiline(piece)) {
        this.lineBreak(piece.startsWith('\n') ? `\n${piece}` : piece);
        this.newLine();
      } else if (piece === ' ' && mayFold && inside && this.isPastWidth) this.newLine();
      else this.put(piece);
    }
  }

  private doubleQuoted(text: string, mayFold: boolean): void {
    let at = 0;
    for (const piece of text.split(/( +)/)) {
      const inside = at > 0 && at + 1 < text.length;
      at += piece.length;
      if (piece.startsWith(' ') && mayFold && inside && this.isPastWidth) {
        this.newLine();
        if (piece.length > 1) this.put(`\\${piece.slice(1)}`);
      } else this.put(piece.replace(/[^ !#-[\]-~]/gu, escaped));
    }
  }

  /** A run of spaces folds at its last. */
  private folded(line: string): void {
    line.split(/(?<!^) (?! )/).forEach((piece, index) => {
      if (index > 0 && this.isPastWidth) this.newLine();
      else if (index > 0) this.put(' ');
      this.put(piece);
    });
  }

  private block(text: string, style: '|' | '>'): void {
    const chomping = !isMultiline(text.at(-1)!) ? '-' : isMultiline(text.at(-2) ?? '\n') ? '+' : '';
    this.word(style + (/^[ \n\u2028\u2029]/.test(text) ? this.step : '') + chomping);
    this.lineBreak();
    const pieces = text.split(/([\n\u2028\u2029]+)/);
    for (let index = 0; index < pieces.length; index += 2) {
      const [line = '', breaks, next = ''] = pieces.slice(index, index + 3);
      if (line) {
        this.newLine();
        if (style === '|') this.put(line);
        else this.folded(line);
      }
      if (breaks === undefined) break;
      const wouldFold = style === '>' && breaks.startsWith('\n') && /^[^ ]/.test(line) && /^[^ ]/.test(next);
      this.lineBreak(wouldFold ? `\n${breaks}` : breaks);
    }
    this.openEnded = chomping === '+';
  }
}
