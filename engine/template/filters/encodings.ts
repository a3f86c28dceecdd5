import { isUtf8 } from 'node:buffer';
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
const UTF8_SEQUENCE = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;

export function encodingNamed(name: Value): BufferEncoding {
  const encoding = ENCODINGS.get(toText(name).toLowerCase().replace(/[-_]/g, ''));
  if (encoding) return encoding;
  throw new PlayError(`the encoding '${toText(name)}' is not supported`, { hint: 'Use utf-8, utf-16-le or latin-1.' });
}

/** As in Python, a byte that is not UTF-8 becomes a lone surrogate, so that `toBytes` can give it back. */
export function fromBytes(bytes: Buffer, encoding: BufferEncoding): string {
  if (encoding !== 'utf8' || isUtf8(bytes)) return bytes.toString(encoding);
  return bytes.toString('latin1').replace(UTF8_SEQUENCE, (sequence) => {
    const part = Buffer.from(sequence, 'latin1');
    return isUtf8(part) ? part.toString() : String.fromCharCode(...Array.from(part, (byte) => 0xdc00 + byte));
  });
}

export function toBytes(text: string, encoding: BufferEncoding = 'utf8'): Buffer {
  if (encoding !== 'utf8' || text.isWellFormed()) return Buffer.from(text, encoding);
  const parts = text.split(/([\udc80-\udcff]+)/u);
  return Buffer.concat(parts.map((part, index) => Buffer.from(part, index % 2 ? 'latin1' : 'utf8')));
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
