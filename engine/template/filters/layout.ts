import { PlayError } from '../../values/errors.js';
import { toIndex } from '../../values/python-operators.js';
import { requireText } from '../../values/python-strings.js';
import { lengthOf, toRepr, toText } from '../../values/python.js';
import { defineFilter } from '../library.js';
import { isOn, oneOf, warnOfOthers } from './support.js';
import { splitLines } from './text.js';

const COMMENT_STYLES = {
  plain: ['', '# ', ''],
  erlang: ['', '% ', ''],
  c: ['', '// ', ''],
  cblock: ['/*', ' * ', ' */'],
  xml: ['<!--', ' - ', '-->'],
} as const;
const COMMENT_OPTIONS = [
  'newline',
  'beginning',
  'end',
  'decoration',
  'prefix',
  'prefix_count',
  'postfix',
  'postfix_count',
];

/** After a hyphen inside a word, and around a dash of two or more. */
const HYPHEN_BREAK =
  /(?<=[\p{L}_]{2}-|[\p{L}_]-[\p{L}_]-)(?=[\p{L}_]-?[\p{L}_])|(?<=[\p{L}\p{N}_!"'&.,?])(?=--+[\p{L}\p{N}_])|(?<=[\p{L}\p{N}_!"'&.,?]--+)(?=[\p{L}\p{N}_])/u;

/** Fills lines from a stack of words and gaps. Each is held backwards, so that cutting a long one is cheap. */
function wrap(text: string, width: number, breakWords: boolean, atHyphens: boolean): string[] {
  const pieces = text.split(/([\t-\r ]+)/).flatMap((word) => (atHyphens ? word.split(HYPHEN_BREAK) : word));
  const waiting = pieces
    .filter(Boolean)
    .map((piece) => [...piece].reverse())
    .reverse();
  const isBlank = (piece?: string[]): boolean => piece?.every((character) => character.trim() === '') ?? false;
  const lines: string[] = [];
  while (waiting.length > 0) {
    if (lines.length > 0 && isBlank(waiting.at(-1))) waiting.pop();
    const line: string[][] = [];
    let room = width;
    while (waiting.length > 0 && waiting.at(-1)!.length <= room) {
      room -= waiting.at(-1)!.length;
      line.push(waiting.pop()!);
    }
    const next = waiting.at(-1) ?? [];
    if (next.length > width && breakWords) {
      const fitting = next.slice(next.length - room);
      const hyphen = atHyphens ? fitting.indexOf('-') : -1;
      const afterHyphen = hyphen >= 0 && fitting.slice(hyphen).some((character) => character !== '-');
      line.push(next.splice(next.length - room + (afterHyphen ? hyphen : 0)));
    } else if (next.length > width && line.length === 0) line.push(waiting.pop()!);
    if (isBlank(line.at(-1))) line.pop();
    if (line.length > 0) lines.push(line.flatMap((piece) => piece.toReversed()).join(''));
  }
  return lines;
}

/** Long text as adjacent string literals in parentheses, each within 80 columns. */
function prettyText(text: string): string {
  const lines = text.split(/(?<=\n)/);
  const literals = lines.flatMap((line, index) => {
    const words = line.match(/\S*\s*/g)!.slice(0, -1);
    const parts = [''];
    words.forEach((word, at) => {
      const limit = index === lines.length - 1 && at === words.length - 1 ? 78 : 79;
      if (parts.at(-1) && lengthOf(toRepr(parts.at(-1) + word)) > limit) parts.push(word);
      else parts[parts.length - 1] += word;
    });
    return parts.map(toRepr);
  });
  return literals.length > 1 ? `(${literals.join('\n ')})` : toRepr(text);
}

export const LAYOUT_FILTERS = {
  comment: defineFilter({
    summary: 'Turns text into a comment block in the `plain`, `c`, `cblock`, `erlang` or `xml` style.',
    parameters: ['style?', '**options'],
    run(value, [style = 'plain', options], evaluation) {
      warnOfOthers(options, COMMENT_OPTIONS, evaluation);
      const usual = COMMENT_STYLES[oneOf('style', style, ['plain', 'erlang', 'c', 'cblock', 'xml'])];
      const option = (name: string, fallback: string): string => toText(options.get(name) ?? fallback);
      const repeated = (line: string, count: string): string =>
        line.repeat(Math.max(toIndex(options.get(count) ?? 1), 0));
      const [newline, decoration] = [option('newline', '\n'), option('decoration', usual[1])];
      const [beginning, end] = [option('beginning', usual[0]), option('end', usual[2])];
      const prefix = option('prefix', decoration.trimEnd());
      const lines = requireText(value).split(newline);
      const body = lines.map((line, index) =>
        line === '' && index < lines.length - 1 ? decoration.trimEnd() : decoration + line,
      );
      return [
        beginning && beginning + newline,
        prefix && repeated(prefix === newline ? newline : prefix + newline, 'prefix_count'),
        body.join(newline),
        repeated(newline + option('postfix', decoration.trimEnd()), 'postfix_count'),
        end && newline + end,
      ].join('');
    },
  }),
  wordwrap: defineFilter({
    summary: 'Wraps text to a width.',
    parameters: ['width?', 'break_long_words?', 'wrapstring?', 'break_on_hyphens?'],
    run(value, [width = 79, breakWords = true, newline, atHyphens = true]) {
      if (toIndex(width) <= 0) throw new PlayError('the width must be above 0');
      const separator = requireText(newline ?? '\n');
      return splitLines(requireText(value))
        .map((line) => wrap(line, toIndex(width), isOn(breakWords), isOn(atHyphens)).join(separator))
        .join(separator);
    },
  }),
  pprint: defineFilter({
    summary: 'The value as Python would write it.',
    run: (value) => (typeof value === 'string' && lengthOf(toRepr(value)) > 80 ? prettyText(value) : toRepr(value)),
  }),
};
