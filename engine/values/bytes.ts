import { isUtf8 } from 'node:buffer';

const UTF8_SEQUENCE = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;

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
