import { PlayError } from '../../values/errors.js';
import type { Value } from '../../values/model.js';
import { percentFormat } from '../../values/python-format.js';
import { checkListLength } from '../../values/python-limits.js';
import { toText } from '../../values/python.js';
import type { Lookup } from '../library.js';
import { type Options, readTerm, text, wholeNumber } from './options.js';

const OPTIONS = ['start', 'end', 'count', 'stride', 'format'];
const SHORT_FORM = /^(?:(?<start>\d+)-)?(?<end>\d+)(?:\/(?<stride>-?\d+))?(?::(?<format>.+))?$/;

function optionsOf(term: Value, keywords: Options): Options {
  const short = SHORT_FORM.exec(toText(term))?.groups;
  if (short) return { get: (name) => short[name] ?? keywords.get(name) };
  const { rest, options } = readTerm(term, OPTIONS, keywords);
  if (!rest) return options;
  throw new PlayError(`'${rest}' is not understood`, { hint: "Write 'start=1 end=5' or '1-5'." });
}

function sequence(options: Options): Value[] {
  const [start, stride] = [wholeNumber(options, 'start', 1), wholeNumber(options, 'stride', 1)];
  const [count, givenEnd] = [wholeNumber(options, 'count', undefined), wholeNumber(options, 'end', undefined)];
  if ((count === undefined) === (givenEnd === undefined)) throw new PlayError('it needs one of count and end');
  if (count === 0 || stride === 0) return [];
  const end = givenEnd ?? start + count! * stride - 1;
  if (stride > 0 && end < start) throw new PlayError('to count backwards make stride negative');
  if (stride < 0 && end > start) throw new PlayError("to count forward don't make stride negative");
  const format = text(options, 'format', '%d');
  if (format.split('%').length !== 2) throw new PlayError(`bad formatting string: ${format}`);
  const length = Math.floor((end - start) / stride) + 1;
  checkListLength(length);
  return Array.from({ length }, (_, index) => percentFormat(format, start + index * stride));
}

export const SEQUENCE_LOOKUP: Lookup = {
  summary: 'A run of numbers, as text.',
  options: OPTIONS,
  run: (terms, keywords) => (terms.length > 0 ? terms : ['']).flatMap((term) => sequence(optionsOf(term, keywords))),
};
