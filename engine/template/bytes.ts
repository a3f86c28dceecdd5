import { fromBytes, toBytes } from '../values/bytes.js';
import type { Value } from '../values/model.js';
import { callable, PythonObject } from '../values/python-objects.js';
import { toRepr } from '../values/python.js';
import { encodingNamed } from './filters/encodings.js';

/** What `text.encode()` gives. As text it stands for the same bytes, so filters such as `b64encode` and `hash` take it. */
class Bytes extends PythonObject {
  readonly typeName = 'bytes';

  constructor(private readonly bytes: Buffer) {
    super();
  }

  toText(): string {
    return fromBytes(this.bytes, 'utf8');
  }

  override toRepr(): string {
    const shown = toRepr(this.bytes.toString('latin1'));
    return `b${shown.replace(/[\x80-\xff]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16)}`)}`;
  }

  override items(): Value[] {
    return [...this.bytes];
  }

  override isTruthy(): boolean {
    return this.bytes.length > 0;
  }

  override compareTo(other: Value): number | undefined {
    return other instanceof Bytes ? this.bytes.compare(other.bytes) : undefined;
  }

  override attribute(name: string): Value | undefined {
    if (name === 'hex') return callable(name, [], () => this.bytes.toString('hex'));
    if (name !== 'decode') return undefined;
    return callable(name, ['encoding?'], (encoding = 'utf-8') => fromBytes(this.bytes, encodingNamed(encoding)));
  }
}

export function encodeMethod(text: string): Value {
  return callable('encode', ['encoding?'], (encoding = 'utf-8') => new Bytes(toBytes(text, encodingNamed(encoding))));
}
