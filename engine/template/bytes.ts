import { fromBytes } from '../values/bytes.js';
import { Tuple, tuple, type Value } from '../values/model.js';
import { bindMethod } from '../values/python-methods.js';
import { Callable, callable, type Operator, PythonObject } from '../values/python-objects.js';
import { operate } from '../values/python-operators.js';
import { requireText, STRING_METHODS } from '../values/python-strings.js';
import { toRepr } from '../values/python.js';
import { decodeBytes, encodeText } from './encoding.js';

/** The methods of text that mean the same for bytes. */
const SHARED_METHODS =
  /^(?:count|(?:end|start)swith|join|r?(?:find|index|partition|split)|[lr]?strip|replace|splitlines)$/;

/** Bytes as text with one character for each, at any depth. */
function asCharacters(value: Value): Value {
  if (!Array.isArray(value)) return value instanceof Bytes ? value.characters : value;
  return value instanceof Tuple ? tuple(value.map(asCharacters)) : value.map(asCharacters);
}

function asBytes(value: Value): Value {
  if (!Array.isArray(value)) return typeof value === 'string' ? new Bytes(Buffer.from(value, 'latin1')) : value;
  return value instanceof Tuple ? tuple(value.map(asBytes)) : value.map(asBytes);
}

/** What `text.encode()` gives. As text it stands for the same bytes, so filters such as `hash` and modules take it. */
export class Bytes extends PythonObject {
  readonly typeName = 'bytes';

  constructor(readonly bytes: Buffer) {
    super();
  }

  get characters(): string {
    return this.bytes.toString('latin1');
  }

  toText(): string {
    return fromBytes(this.bytes, 'utf8');
  }

  override toRepr(): string {
    return `b${toRepr(this.characters).replace(/[\x80-\xff]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16)}`)}`;
  }

  override toData(): string {
    return this.toText();
  }

  override toStr(): string {
    return this.toRepr();
  }

  override items(): Value[] {
    return [...this.bytes];
  }

  override part(take: (sequence: string) => Value): Value {
    return asBytes(take(this.characters));
  }

  override holds(item: Value): boolean {
    return typeof item === 'number'
      ? this.bytes.includes(item)
      : this.characters.includes(requireText(asCharacters(item)));
  }

  override isTruthy(): boolean {
    return this.bytes.length > 0;
  }

  override compareTo(other: Value): number | undefined {
    return other instanceof Bytes ? this.bytes.compare(other.bytes) : undefined;
  }

  override operate(operator: Operator, other: Value): Value | undefined {
    const applies = operator === '*' || (operator === '+' && other instanceof Bytes);
    return applies ? asBytes(operate(operator, this.characters, asCharacters(other))) : undefined;
  }

  override attribute(name: string): Value | undefined {
    const { bytes, characters } = this;
    if (name === 'decode') return callable(name, ['encoding?', 'errors?'], (...how) => decodeBytes(bytes, ...how));
    if (name === 'hex') {
      return callable(name, ['sep?'], (sep = '') => (bytes.toString('hex').match(/../g) ?? []).join(requireText(sep)));
    }
    if (name === 'upper' || name === 'lower') {
      const change = name === 'upper' ? 'toUpperCase' : 'toLowerCase';
      return callable(name, [], () => asBytes(characters.replace(/[a-z]+/gi, (letters) => letters[change]())));
    }
    const shared = SHARED_METHODS.test(name) ? bindMethod(STRING_METHODS, characters, name) : undefined;
    return shared && new Callable(name, (args, keywords) => asBytes(shared.call(args.map(asCharacters), keywords)));
  }
}

export function encodeMethod(text: string): Value {
  return callable('encode', ['encoding?', 'errors?'], (...how) => new Bytes(encodeText(text, ...how)));
}
