import { PlayError } from '../../values/errors.js';
import { tuple, type Value } from '../../values/model.js';
import { percentFormat } from '../../values/python-format.js';
import { operate, toIndex } from '../../values/python-operators.js';
import { callStringMethod, requireText } from '../../values/python-strings.js';
import { iterate, toStr, toText } from '../../values/python.js';
import { compileRegex } from '../../values/regex.js';
import { quoteWord } from '../../values/words.js';
import { defineFilter } from '../library.js';
import { RegexLiteral } from '../regex-literal.js';
import { isOn, pathReader } from './support.js';

export function splitLines(text: string): string[] {
  return callStringMethod(text, 'splitlines') as string[];
}

function capitalize(text: string): string {
  const [first = ''] = text;
  return first.toUpperCase() + text.slice(first.length).toLowerCase();
}

export const TEXT_FILTERS = {
  lower: defineFilter({ summary: 'Text in lower case.', run: (value) => toStr(value).toLowerCase() }),
  upper: defineFilter({ summary: 'Text in upper case.', run: (value) => toStr(value).toUpperCase() }),
  capitalize: defineFilter({
    summary: 'Text with only its first letter in upper case.',
    run: (value) => callStringMethod(toStr(value), 'capitalize'),
  }),
  title: defineFilter({
    summary: 'Text with each word capitalized.',
    run: (value) => toStr(value).replace(/[^-\s({[<]+/g, capitalize),
  }),
  trim: defineFilter({
    summary: 'Text without white space, or the given characters, at its ends.',
    parameters: ['chars?'],
    run: (value, [characters = null]) => callStringMethod(toStr(value), 'strip', characters),
  }),
  center: defineFilter({
    summary: 'Text centred in a width.',
    parameters: ['width?'],
    run: (value, [width = 80]) => callStringMethod(toStr(value), 'center', width),
  }),
  replace: defineFilter({
    summary: 'Replaces each occurrence of a piece of text, or the first `count`.',
    parameters: ['old', 'new', 'count?'],
    run: (value, [old, replacement, count]) =>
      old instanceof RegexLiteral
        ? old.replace(toStr(value), toStr(replacement))
        : callStringMethod(toStr(value), 'replace', toStr(old), toStr(replacement), count ?? -1),
  }),
  split: defineFilter({
    summary: 'Splits text at a separator, or at white space.',
    parameters: ['sep?', 'maxsplit?'],
    run: (value, [separator = null, most = -1]) => callStringMethod(requireText(value), 'split', separator, most),
  }),
  join: defineFilter({
    summary: 'Joins items, or one attribute of each, into text.',
    parameters: ['d?', 'attribute?'],
    run(value, [separator = '', attribute], evaluation) {
      const read = pathReader(evaluation, attribute);
      return iterate(value)
        .map((item) => toStr(read(item)))
        .join(toStr(separator));
    },
  }),
  format: defineFilter({
    summary: 'Fills in a `%s` format.',
    parameters: ['*args', '**kwargs'],
    run(value, [args, keywords]) {
      if (args.length > 0 && keywords.size > 0) throw new PlayError('give either positional or keyword arguments');
      return percentFormat(toStr(value), keywords.size > 0 ? new Map<Value, Value>(keywords) : tuple(args));
    },
  }),
  indent: defineFilter({
    summary: 'Indents each line but the first and the blank ones, unless `first` or `blank` says so.',
    parameters: ['width?', 'first?', 'blank?'],
    run(value, [width = 4, first, blank]) {
      const margin = typeof width === 'string' ? width : toStr(operate('*', ' ', width));
      return splitLines(`${requireText(value)}\n`)
        .map((line, index) => ((index === 0 ? isOn(first) : line || isOn(blank)) ? margin + line : line))
        .join('\n');
    },
  }),
  truncate: defineFilter({
    summary: 'Shortens long text, at a word unless `killwords` is set, and marks the cut.',
    parameters: ['length?', 'killwords?', 'end?', 'leeway?'],
    run(value, [length = 255, midWord, end = '...', leeway]) {
      const room = toIndex(length) - [...requireText(end)].length;
      if (room < 0) throw new PlayError('the length must leave room for the end mark');
      const characters = iterate(value);
      if (characters.length <= toIndex(length) + toIndex(leeway ?? 5)) return value;
      const kept = [...requireText(value)].slice(0, room).join('');
      return (isOn(midWord) || !kept.includes(' ') ? kept : kept.slice(0, kept.lastIndexOf(' '))) + requireText(end);
    },
  }),
  wordcount: defineFilter({
    summary: 'The number of words.',
    run: (value) => compileRegex('\\w+').findall(toStr(value)).length,
  }),
  quote: defineFilter({
    summary: 'Quotes text as one shell word.',
    run: (value) => quoteWord(toText(value ?? '')),
  }),
};
