/**
 * Ansible's YAML reader accepts a few things that ours does not: quoted text, `[ ]` and `{ }` continued at any
 * indentation, a tab before a bracket, a comment that touches a closing quote, `*alias:` as a key, and a lone dash as
 * in `[cat, -]`. Each becomes standard when white space or quotes are added, and this finds where.
 */

interface Padding {
  readonly at: number;
  readonly filler: string;
}

const QUOTED = /"[^"\\]*(?:\\[^][^"\\]*)*"|'[^']*(?:''[^']*)*'/y;
const ALIAS = /\*[\w-]+/y;
const PROPERTY = /[&!]\S*/y;
const INDICATOR = /[-?:](?=\s|$)/y;
const BRACKET_AFTER_TAB = /(?=[[{])(?<=\S *\t[ \t]*)/y;
const BLANKS = /[ \t]*/y;
const PLAIN = /.*?(?=:\s|:$|[ \t]#|$)/my;
const FLOW_PLAIN = /[^]+?(?=[,[\]{}]|:[\s,[\]{}]|\s#|$)/y;
const FLOW_FILLER = /[\s,:?]+|#.*|[&!][^\s,[\]{}]*/y;
const REST_OF_LINE = /[^\n]*\n?/y;
const NEXT_TEXT = /\s*/y;

class Scanner {
  readonly paddings: Padding[] = [];
  /** Where the first quote or bracket that is never closed stands. */
  unclosed: number | undefined;
  private at = 0;
  /** The column of the key or dash that the current value belongs to. */
  private parent = -1;

  constructor(private readonly text: string) {
    this.take(/\ufeff/y);
    while (this.at < text.length) this.line();
  }

  private take(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    const found = pattern.test(this.text);
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  private line(): void {
    const start = this.at;
    if (this.take(/---(?=\s)/y)) this.parent = -1;
    while (this.node(start));
  }

  /** Passes one indicator, key or value, and tells whether the line goes on. */
  private node(lineStart: number): boolean {
    this.take(BLANKS);
    const column = this.at - lineStart;
    while (this.take(PROPERTY)) this.take(BLANKS);
    const first = this.text[this.at] ?? '\n';
    if ('#\r\n'.includes(first)) return this.endLine(false);
    if (this.take(/[|>][-+\d]*/y)) {
      if (this.text[this.at] === '#') this.paddings.push({ at: this.at, filler: ' ' });
      return this.endLine(true);
    }
    if (!this.take(INDICATOR)) {
      const delimited = this.delimited();
      if (!delimited) this.take(PLAIN);
      this.take(BLANKS);
      if (!this.take(/:(?=\s|$)/y)) return this.endLine(!delimited);
    }
    this.parent = column;
    return true;
  }

  private endLine(continued: boolean): false {
    this.take(REST_OF_LINE);
    while (continued && this.at < this.text.length) {
      this.take(NEXT_TEXT);
      const lineStart = this.text.lastIndexOf('\n', this.at - 1) + 1;
      continued = this.at - lineStart > Math.max(this.parent, 0);
      if (continued) this.take(REST_OF_LINE);
      else if (this.at < this.text.length) this.at = lineStart;
    }
    return false;
  }

  /** Passes an alias, quoted text or a flow collection, and indents the lines that it runs on to. */
  private delimited(): boolean {
    const { text } = this;
    const start = this.at;
    if (!/["'[{*]/.test(text[start]!)) return false;
    const indentation = ' '.repeat(Math.max(this.parent, 0) + 1);
    if (this.take(BRACKET_AFTER_TAB)) this.paddings.push({ at: start, filler: `\n${indentation}` });
    let depth = 0;
    do {
      const bracket = '[{]}'.indexOf(text[this.at]!);
      if (bracket >= 0) {
        depth += bracket < 2 ? 1 : -1;
        this.at += 1;
      } else if (this.take(ALIAS)) {
        if (text[this.at] === ':') this.paddings.push({ at: this.at, filler: ' ' });
      } else if (this.take(/-(?=[,\]}])/y)) {
        this.paddings.push({ at: this.at - 1, filler: "'" }, { at: this.at, filler: "'" });
      } else if (!this.take(QUOTED)) {
        if (/["']/.test(text[this.at]!)) this.unclosed ??= this.at;
        if (!this.take(FLOW_FILLER)) this.take(FLOW_PLAIN);
        if (text[this.at - 1] !== ',') continue;
      }
      if (text[this.at] === '#') this.paddings.push({ at: this.at, filler: ' ' });
    } while (depth > 0 && this.at < text.length);
    if (depth > 0) this.unclosed ??= start;
    for (const { index } of text.slice(start, this.at).matchAll(/\n(?!(?:---|\.\.\.)\s)/g)) {
      this.paddings.push({ at: start + index + 1, filler: indentation });
    }
    return true;
  }
}

export interface StandardText {
  readonly text: string;
  /** The way back from an offset in `text`. */
  readonly originalOffset: (offset: number) => number;
  /** The original offset of a quote or bracket that is never closed. */
  readonly unclosed: number | undefined;
}

export function standardize(text: string): StandardText {
  const { paddings, unclosed } = new Scanner(text.replace(/\r(?!\n)/g, '\n'));
  paddings.sort((a, b) => a.at - b.at);
  const ends: number[] = [];
  let padded = '';
  let copied = 0;
  for (const { at, filler } of paddings) {
    padded += text.slice(copied, at) + filler;
    copied = at;
    ends.push(padded.length);
  }
  const originalOffset = (offset: number): number => {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (ends[middle]! <= offset) low = middle + 1;
      else high = middle;
    }
    return low === 0 ? offset : offset - ends[low - 1]! + paddings[low - 1]!.at;
  };
  return { text: padded + text.slice(copied), originalOffset, unclosed };
}
