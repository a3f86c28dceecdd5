// oxlint-disable-next-line typescript/triple-slash-reference -- Nunjucks ships no types for its internals.
/// <reference path="./nunjucks.d.ts" />
import lexer, { type Token, type Tokenizer } from 'nunjucks/src/lexer.js';
import { regexSource } from '../../support/regex-source.js';
import { messageOf } from '../../values/errors.js';
import { FLOAT_PATTERN, INTEGER_PATTERN, unescapeString } from '../../values/literal.js';
import { type Mode, type Syntax, TemplateSyntaxError } from './options.js';

const NunjucksTokenizer = lexer.lex('').constructor as typeof Tokenizer;

const SPACE = /\s*/y;
const REST_OF_LINE = /[^\n]*/y;
/** Ends a line statement, with any blank lines after it. */
const LINE_END = /\s*(?:\n|$)/y;
const NUMBER = new RegExp(String.raw`(?<!\.)${FLOAT_PATTERN}|${INTEGER_PATTERN}`, 'iy');
const NAME = /[\p{XID_Start}_]\p{XID_Continue}*/uy;
/** Nunjucks' `r/…/`, but only where `r / x / y` is not the likelier reading. */
const REGEX = /(?<!\.)r\/(?:\\.|(?![}%]\})[^\\/\n])+\/[gimy]*(?=\s*[-,.|)\]}%])/y;
const PUNCTUATION = '()[]{}%*-+~/,:|.<>=!';

/** Finds where text ends. The group that takes part says what starts there; the longest opener is tried first. */
function openerPattern(syntax: Syntax): RegExp {
  const openers: [kind: string, opener: string, before?: string][] = [
    ['variable', syntax.variable_start_string],
    ['line', syntax.line_statement_prefix, String.raw`(?<![^\n])[ \t\v]*`],
    ['lineComment', syntax.line_comment_prefix, String.raw`(?<![^\S\n])[^\S\n]*`],
    ['comment', syntax.comment_start_string],
    ['block', syntax.block_start_string],
  ];
  const choices = openers
    .filter(([, opener]) => opener)
    .sort((a, b) => b[1].length - a[1].length)
    .map(([kind, opener, before = '']) => `(?<${kind}>${before}${regexSource(opener)})`);
  return new RegExp(`(?:${choices.join('|')})(?<sign>[-+]?)`, 'g');
}

/** Nunjucks' tokenizer with Jinja2's whitespace rules, raw blocks, numbers, names and strings. */
export class JinjaTokenizer extends NunjucksTokenizer {
  private readonly opener: RegExp;
  private tag: 'block' | 'line' | 'variable' | 'expression' = 'expression';
  private tagStart = 0;
  private openBrackets = 0;

  /** `text` has `\n` for every line ending. */
  constructor(
    text: string,
    start: number,
    private readonly syntax: Syntax,
    private readonly mode: Mode,
  ) {
    // Nunjucks would take the `}}` of a nested dict for the end of the tag, so it is given ends that never match.
    super(text, { tags: { blockEnd: '\r', variableEnd: '\r' } });
    this.opener = openerPattern(syntax);
    this.in_code = mode === 'expression';
    this.moveTo(start);
  }

  override nextToken(): Token | null {
    return this.in_code ? this.codeToken() : this.textToken();
  }

  protected override forward(): void {
    this.moveTo(this.index + 1);
  }

  private moveTo(offset: number): void {
    this.index = this.colno = offset;
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.index;
    const text = pattern.exec(this.str)?.[0];
    if (text !== undefined) this.moveTo(pattern.lastIndex);
    return text;
  }

  private token(type: string, value: string, offset: number): Token {
    return { type, value, lineno: 0, colno: offset };
  }

  private data(text: string, offset: number): Token {
    return this.token('data', text.replaceAll('\n', this.syntax.newline_sequence), offset);
  }

  private textToken(): Token | null {
    while (!this.isFinished()) {
      const start = this.index;
      this.opener.lastIndex = start;
      const match = this.opener.exec(this.str);
      const { sign, variable, comment, line, lineComment } = match?.groups ?? {};
      const isVariable = variable !== undefined;
      const end = match?.index ?? this.str.length;
      const text = this.textBefore(end, match && !(isVariable && !sign) ? sign! : '+');
      this.moveTo(end);
      if (text) return this.data(text, start);
      this.moveTo(end + (match?.[0].length ?? 0));
      this.tagStart = end;
      if (line !== undefined) return this.openTag('line');
      if (comment !== undefined) this.skipComment();
      if (lineComment !== undefined) this.take(REST_OF_LINE);
      if ((comment ?? lineComment) !== undefined) continue;
      const raw = isVariable ? undefined : this.rawText();
      if (raw === undefined) return this.openTag(isVariable ? 'variable' : 'block');
      if (raw) return this.data(raw, end);
    }
    return null;
  }

  /** The text up to a tag, less the whitespace that the tag's `-`, or else `lstrip_blocks`, removes. */
  private textBefore(end: number, sign: string): string {
    const text = this.str.slice(this.index, end);
    if (sign === '-') return text.trimEnd();
    if (sign === '+' || !this.syntax.lstrip_blocks) return text;
    const lineStart = text.lastIndexOf('\n') + 1;
    const startsLine = lineStart > 0 || this.index === 0 || this.str[this.index - 1] === '\n';
    return startsLine && !text.slice(lineStart).trim() ? text.slice(0, lineStart) : text;
  }

  /** Passes the whitespace that a tag's closing `-`, or else `trim_blocks`, removes. */
  private trimAfter(sign: string | undefined): void {
    if (sign === '-') this.take(SPACE);
    else if (sign !== '+' && this.syntax.trim_blocks && this.str[this.index] === '\n') this.forward();
  }

  private skipComment(): void {
    const closer = this.syntax.comment_end_string;
    const end = this.str.indexOf(closer, this.index);
    if (end < 0) {
      const hint = 'If it is not meant as a comment, put it between {% raw %} and {% endraw %}.';
      throw new TemplateSyntaxError(`this comment is missing its '${closer}'`, this.tagStart, hint);
    }
    const sign = end > this.index ? this.str[end - 1] : undefined;
    this.moveTo(end + closer.length);
    this.trimAfter(sign);
  }

  /** The whole of a `raw` or `verbatim` block, if one starts here. */
  private rawText(): string | undefined {
    const name = /^\s*(raw|verbatim)\b/.exec(this.str.slice(this.index, this.index + 80))?.[1];
    if (!name) return undefined;
    const [open, close] = [regexSource(this.syntax.block_start_string), regexSource(this.syntax.block_end_string)];
    if (!this.take(new RegExp(String.raw`\s*${name}\s*(?:-${close}\s*|${close})`, 'y'))) return undefined;
    const ending = new RegExp(String.raw`${open}([-+]?)\s*end${name}\s*([-+]?)${close}`, 'g');
    ending.lastIndex = this.index;
    const match = ending.exec(this.str);
    if (!match) throw new TemplateSyntaxError(`this block is missing its 'end${name}'`, this.tagStart);
    const text = this.textBefore(match.index, match[1]!);
    this.moveTo(ending.lastIndex);
    this.trimAfter(match[2]);
    return text;
  }

  private openTag(tag: 'block' | 'line' | 'variable'): Token {
    [this.tag, this.in_code] = [tag, true];
    return this.token(tag === 'variable' ? 'variable-start' : 'block-start', '', this.tagStart);
  }

  private closeLine(): Token | undefined {
    const start = this.index;
    if (this.openBrackets > 0 || this.take(LINE_END) === undefined) return undefined;
    this.in_code = false;
    return this.token('block-end', '', start);
  }

  /** Passes white space, and then the end of the tag if it comes next. */
  private closeTag(): Token | undefined {
    const lineEnd = this.tag === 'line' ? this.closeLine() : undefined;
    if (lineEnd) return lineEnd;
    this.take(SPACE);
    const start = this.index;
    if (this.tag === 'line' && !this.isFinished()) return undefined;
    if (this.tag === 'line') throw new TemplateSyntaxError('this line statement leaves a bracket open', this.tagStart);
    if (this.tag === 'expression') return this.isFinished() ? this.token('variable-end', '', start) : undefined;
    const closer = this.tag === 'block' ? this.syntax.block_end_string : this.syntax.variable_end_string;
    if (this.isFinished()) {
      throw new TemplateSyntaxError(`unexpected end of template: this tag is missing its '${closer}'`, this.tagStart);
    }
    const signs = this.tag === 'block' ? ['-', '+', ''] : ['-', ''];
    const sign = signs.find((candidate) => this.str.startsWith(candidate + closer, start));
    if (sign === undefined || this.openBrackets > 0) return undefined;
    this.moveTo(start + sign.length + closer.length);
    if (sign || this.tag === 'block') this.trimAfter(sign);
    this.in_code = false;
    return this.token(`${this.tag}-end`, '', start);
  }

  private codeToken(): Token {
    const end = this.closeTag();
    if (end) return end;
    const start = this.index;
    const character = this.str[start] ?? '';
    if (character === '"' || character === "'") return this.token('string', this.readString(character), start);
    if (character === ':' && (this.tag === 'block' || this.tag === 'line')) return this.colonToken();
    if (PUNCTUATION.includes(character)) {
      if ('([{'.includes(character)) this.openBrackets++;
      if (')]}'.includes(character)) this.openBrackets--;
      return super.nextToken()!;
    }
    for (const [type, pattern] of WORDS) {
      const text = this.take(pattern);
      if (text) return this.token(type, text, start);
    }
    throw new TemplateSyntaxError(`unexpected character '${character}'`, start);
  }

  /** As in Python, a colon may end a statement: `{% if ready: %}`. */
  private colonToken(): Token {
    const colon = super.nextToken()!;
    return this.closeTag() ?? colon;
  }

  private readString(quote: string): string {
    const start = this.index;
    let end = start + 1;
    while (end < this.str.length && this.str[end] !== quote) end += this.str[end] === '\\' ? 2 : 1;
    if (end >= this.str.length) throw new TemplateSyntaxError('this string is missing its closing quote', start);
    this.moveTo(end + 1);
    const body = this.str.slice(start + 1, end).replaceAll('\n', this.syntax.newline_sequence);
    try {
      return this.mode === 'value' && this.tag === 'variable' ? body : unescapeString(body);
    } catch (error) {
      throw new TemplateSyntaxError(messageOf(error), start, 'Double the backslash to keep it.');
    }
  }
}

const WORDS = [
  ['regex', REGEX],
  ['symbol', NAME],
  ['number', NUMBER],
] as const;
