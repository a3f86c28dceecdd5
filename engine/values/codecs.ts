import { fromBytes, toBytes } from './bytes.js';

export interface Codec {
  /** A byte that means nothing in the encoding becomes a lone surrogate, as with Python's `surrogateescape`, or U+FFFD. */
  decode(bytes: Buffer): string;
  /** Undefined if the text has a character that the encoding lacks. */
  encode(text: string): Buffer | undefined;
}

const UTF8: Codec = { decode: (bytes) => fromBytes(bytes, 'utf8'), encode: (text) => toBytes(text) };

function oneByte(unknownBytes: RegExp | undefined, unknownCharacter: RegExp): Codec {
  const escaped = (byte: string): string => String.fromCharCode(0xdc00 + byte.charCodeAt(0));
  return {
    decode: (bytes) =>
      unknownBytes ? bytes.toString('latin1').replace(unknownBytes, escaped) : bytes.toString('latin1'),
    encode: (text) => (unknownCharacter.test(text) ? undefined : Buffer.from(text, 'latin1')),
  };
}

/** The encodings that need no library. */
export function commonCodec(encoding: string): Codec | undefined {
  if (/^utf[-_]?8$/i.test(encoding)) return UTF8;
  if (/^(?:us[-_])?ascii$/i.test(encoding)) return oneByte(/[\x80-\xff]/g, /[^\0-\x7f\udc80-\udcff]/u);
  return /^(?:latin|iso[-_]?8859)[-_]?1$/i.test(encoding) ? oneByte(undefined, /[^\0-\xff\udc80-\udcff]/u) : undefined;
}

/** An encoding by Python's name for it, if there is one. */
export async function loadCodec(encoding: string): Promise<Codec | undefined> {
  const common = commonCodec(encoding);
  if (common) return common;
  const { default: iconv } = await import('iconv-lite');
  const name = encoding.replace(/[-_]sig$/i, '');
  if (!iconv.encodingExists(name)) return undefined;
  const options = name === encoding ? undefined : { addBOM: true };
  return {
    decode: (bytes) => iconv.decode(bytes, name, { stripBOM: /(utf[-_]?(16|32)|sig)$/i.test(encoding) }),
    encode(text) {
      const bytes = iconv.encode(text, name, options);
      // The library writes `?` for what the encoding lacks.
      return iconv.decode(bytes, name) === text.replace(/^\ufeff/, '') ? bytes : undefined;
    },
  };
}
