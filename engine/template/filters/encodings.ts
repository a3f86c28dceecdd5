import { toBytes } from '../../values/bytes.js';
import { PlayError } from '../../values/errors.js';
import { isDict, tuple, type Value } from '../../values/model.js';
import { requireText } from '../../values/python-strings.js';
import { isIterable, iterate, toText } from '../../values/python.js';
import { Bytes } from '../bytes.js';
import { decodeBytes, encodeText } from '../encoding.js';
import { defineFilter } from '../library.js';
import { isOn, wrongType } from './support.js';

/** As in Python, padding ends the data only where it completes a group of four, and is passed over elsewhere. */
function fromBase64(text: string): Buffer {
  let digits = '';
  for (const [, more, padding = ''] of text.matchAll(/([^=]*)(=*)/g)) {
    digits += more;
    if (digits.length % 4 >= 2 && (digits.length % 4) + padding.length >= 4) return Buffer.from(digits, 'base64');
  }
  if (digits.length % 4 > 0) throw new PlayError('Incorrect padding');
  return Buffer.from(digits, 'base64');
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
      const text = (value instanceof Bytes ? value.bytes : encodeText(toText(value), encoding)).toString('base64');
      return isOn(urlSafe) ? text.replaceAll('+', '-').replaceAll('/', '_') : text;
    },
  }),
  b64decode: defineFilter({
    summary: 'The text that base64 holds.',
    parameters: ['encoding?', 'urlsafe?'],
    run(value, [encoding = 'utf-8', urlSafe]) {
      const text = toText(value).replace(isOn(urlSafe) ? /[^\w+/=-]/g : /[^A-Za-z\d+/=]/g, '');
      return decodeBytes(fromBase64(text), encoding, 'surrogateescape');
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
