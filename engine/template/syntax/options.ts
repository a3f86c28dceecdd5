import { PlayError } from '../../values/errors.js';
import { parseLiteral } from '../../values/literal.js';
import { isTruthy } from '../../values/python.js';
import { didYouMean } from '../../values/suggest.js';

/** The settings that a `#jinja2:` header or the template module may change, under Jinja2's names. */
export const DEFAULT_SYNTAX = {
  block_start_string: '{%',
  block_end_string: '%}',
  variable_start_string: '{{',
  variable_end_string: '}}',
  comment_start_string: '{#',
  comment_end_string: '#}',
  line_statement_prefix: '',
  line_comment_prefix: '',
  trim_blocks: true,
  lstrip_blocks: false,
  keep_trailing_newline: false,
  newline_sequence: '\n',
};

export type Syntax = Readonly<typeof DEFAULT_SYNTAX>;

/** A YAML `value` keeps the backslashes of strings inside `{{ }}`; a `file` and a bare `expression` read escapes. */
export type Mode = 'value' | 'file' | 'expression';

export class TemplateSyntaxError extends PlayError {
  constructor(
    problem: string,
    readonly offset: number,
    hint?: string,
  ) {
    super(`Syntax error in template: ${problem}`, { hint });
  }
}

const HEADER = '#jinja2:';

function openersOf(syntax: Syntax): string[] {
  return [syntax.block_start_string, syntax.variable_start_string, syntax.comment_start_string];
}

export function hasMarkup(text: string, syntax: Syntax): boolean {
  return text.startsWith(HEADER) || openersOf(syntax).some((opener) => text.includes(opener));
}

/** Applies a `#jinja2:` first line, if there is one, and says where the template itself starts. */
export function readHeader(text: string, given: Syntax): { syntax: Syntax; start: number } {
  if (!text.startsWith(HEADER)) return { syntax: given, start: 0 };
  const end = text.indexOf('\n');
  if (end < 0) throw new TemplateSyntaxError('the #jinja2: header needs a newline after it', 0);
  const settings = text.slice(HEADER.length, end).split(',').map(readSetting);
  return { syntax: { ...given, ...Object.fromEntries(settings) }, start: end + 1 };
}

function readSetting(written: string): [string, string | boolean] {
  const [, name = '', literal = ''] = /^\s*(\w*)\s*:([^]*)/.exec(written) ?? [];
  if (!Object.hasOwn(DEFAULT_SYNTAX, name)) {
    const names = Object.keys(DEFAULT_SYNTAX);
    const hint = didYouMean(name, names) ?? `Write name:value pairs, from: ${names.join(', ')}.`;
    throw new TemplateSyntaxError(`the #jinja2: header cannot set '${name || written.trim()}'`, 0, hint);
  }
  const value = parseLiteral(literal);
  const isSwitch = typeof DEFAULT_SYNTAX[name as keyof Syntax] === 'boolean';
  if (isSwitch && value !== undefined) return [name, isTruthy(value)];
  if (typeof value === 'string') return [name, value];
  if (value === null && name.endsWith('_prefix')) return [name, ''];
  throw new TemplateSyntaxError(`'${name}' in the #jinja2: header needs ${isSwitch ? 'True or False' : 'a string'}`, 0);
}

export function checkSyntax(syntax: Syntax): void {
  const hasEmpty = Object.entries(syntax).some(([name, value]) => name.endsWith('_string') && value === '');
  if (new Set(openersOf(syntax)).size < 3 || hasEmpty) {
    throw new TemplateSyntaxError('delimiters must not be empty, and the three opening ones must differ', 0);
  }
  if (!/^(?:\r?\n|\r)$/.test(syntax.newline_sequence)) {
    throw new TemplateSyntaxError(String.raw`newline_sequence must be \n, \r or \r\n`, 0);
  }
}
