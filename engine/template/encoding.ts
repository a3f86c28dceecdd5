import { domainToASCII, domainToUnicode } from 'node:url';
import { type Codec, commonCodec, loadCodec } from '../values/codecs.js';
import { PlayError } from '../values/errors.js';
import { unescapeString } from '../values/literal.js';
import type { Value } from '../values/model.js';
import { escapeCharacter, toRepr, toText } from '../values/python.js';
import { suspendUntil } from './replay.js';

const SHORT_ESCAPES: Readonly<Record<string, string>> = { '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** Python's encodings that are no character sets. */
const TRANSFORMS = new Map<string, Codec>([
  [
    'idna',
    {
      decode: (bytes) => bytes.toString().replace(/(?<![^.])xn--[^.]+/gi, (label) => domainToUnicode(label)),
      encode: (text) =>
        Buffer.from(text.replace(/[^.]+/g, (label) => (/[^\0-\x7f]/.test(label) ? domainToASCII(label) : label))),
    },
  ],
  [
    'unicode_escape',
    {
      decode: (bytes) => unescapeString(bytes.toString('latin1')),
      encode: (text) =>
        Buffer.from(text.replace(/[^ -[\]-~]/gu, (each) => SHORT_ESCAPES[each] ?? escapeCharacter(each))),
    },
  ],
]);

const loaded = new Map<string, Codec | undefined>();

function codecNamed(encoding: Value): Codec {
  const name = toText(encoding).toLowerCase().replaceAll('-', '_');
  const codec = commonCodec(name) ?? TRANSFORMS.get(name) ?? loaded.get(name);
  if (codec) return codec;
  if (loaded.has(name)) throw new PlayError(`unknown encoding: ${toText(encoding)}`);
  return suspendUntil(loadCodec(name).then((found) => loaded.set(name, found)));
}

/** What each of Python's error handlers writes for a character that an encoding lacks. */
const STAND_INS = new Map<Value, (character: string) => string>([
  ['backslashreplace', escapeCharacter],
  ['ignore', () => ''],
  ['replace', () => '?'],
  ['xmlcharrefreplace', (character) => `&#${character.codePointAt(0)};`],
]);

/** Python's `text.encode(encoding, errors)`. */
export function encodeText(text: string, encoding: Value = 'utf-8', errors: Value = 'strict'): Buffer {
  const codec = codecNamed(encoding);
  const fitted = (character: string): string => {
    if (codec.encode(character)) return character;
    const standIn = STAND_INS.get(errors);
    if (!standIn) throw new PlayError(`the encoding ${toRepr(encoding)} cannot hold ${toRepr(character)}`);
    return standIn(character);
  };
  const bytes = codec.encode(text) ?? codec.encode(text.replace(/[^]/gu, fitted));
  if (!bytes) throw new PlayError(`the encoding ${toRepr(encoding)} cannot hold the text`);
  return bytes;
}

/** Python's `bytes.decode(encoding, errors)`. */
export function decodeBytes(bytes: Buffer, encoding: Value = 'utf-8', errors: Value = 'strict'): string {
  const text = codecNamed(encoding).decode(bytes);
  if (errors === 'surrogateescape') return text;
  return text.replace(/[\udc80-\udcff]/gu, (escaped) => {
    const byte = escapeCharacter(String.fromCharCode(escaped.charCodeAt(0) & 0xff));
    if (errors === 'backslashreplace') return byte;
    if (errors === 'ignore' || errors === 'replace') return errors === 'ignore' ? '' : '\ufffd';
    throw new PlayError(`the encoding ${toRepr(encoding)} cannot read the byte ${byte}`);
  });
}
