import { fromBytes, toBytes } from '../../values/bytes.js';
import { PlayError } from '../../values/errors.js';
import { isDict, tuple, type Value } from '../../values/model.js';
import { requireText } from '../../values/python-strings.js';
import { isIterable, iterate, toText } from '../../values/python.js';
import { defineFilter } from '../library.js';
import { isOn, wrongType } from './support.js';

const ENCODINGS = new Map<string, BufferEncoding>([
  ['utf8', 'utf8'],
  ['ascii', 'utf8'],
  ['utf16le', 'utf16le'],
  ['latin1', 'latin1'],
  ['iso88591', 'latin1'],
]);

export function encodingNamed(name: Value): BufferEncoding {
  const encoding = ENCODINGS.get(toText(name).toLowerCase().replace(/[-_]/g, ''));
  if (encoding) return encoding;
  throw new PlayError(`the encoding '${toText(name)}' is not supported`, { hint: 'Use utf-8, utf-16-le or latin-1.' });
}

function percentEncode(value: Value, unsafe: RegExp): string {
  return toBytes(toText(value))
    .toString('latin1')
    .replace(unsafe, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`);
}

function queryPair(pair: Value): string {
  const halves = iterate(pair);
  if (halves.length !== 2) throw wrongType(pair, 'a pair of name and value');
  return halves.map((half) => percentEncode(half, /[^\w.~ -]/g).replaceAll(' ', '+')).join('=');
}

export const ENCODING_FILTERS = {
  b64encode: defineFilter({
    summary: 'Text as base64.',
    parameters: ['encoding?', 'urlsafe?'],
    run(value, [encoding = 'utf-8', urlSafe]) {
      const text = toBytes(toText(value), encodingNamed(encoding)).toString('base64');
      return isOn(urlSafe) ? text.replaceAll('+', '-').replaceAll('/', '_') : text;
    },
  }),
  b64decode: defineFilter({
    summary: 'The text that base64 holds.',
    parameters: ['encoding?', 'urlsafe?'],
    run(value, [encoding = 'utf-8', urlSafe]) {
      const text = toText(value).replace(isOn(urlSafe) ? /[^\w+/=-]/g : /[^A-Za-z\d+/=]/g, '');
      const digits = text.includes('=') ? text.indexOf('=') : text.length;
      const padding = '='.repeat((4 - (digits % 4)) % 4);
      if (padding.length === 3 || !text.startsWith(padding, digits)) throw new PlayError('Incorrect padding');
      return fromBytes(Buffer.from(text, 'base64'), encodingNamed(encoding));
    },
  }),
  urlencode: defineFilter({
    summary: 'Escapes text for a URL, or makes a query string of a dictionary or pairs.',
    run(value) {
      if (typeof value === 'string' || !isIterable(value)) return percentEncode(value, /[^\w.~/-]/g);
      return (isDict(value) ? Array.from(value, tuple) : iterate(value)).map(queryPair).join('&');
    },
  }),
  urldecode: defineFilter({
    summary: 'Undoes the escapes of a URL.',
    run: (value) =>
      requireText(value)
        .replaceAll('+', ' ')
        .replace(/(?:%[\da-f]{2})+/gi, (escapes) => Buffer.from(escapes.replaceAll('%', ''), 'hex').toString()),
  }),
};
