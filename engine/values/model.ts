import type { Position } from './source.js';

/**
 * The one value model, for YAML, JSON, templates and module results. It follows Python: a `number` is always
 * a safe integer, a larger integer is a `bigint`, and a float is boxed.
 */
export type Value =
  null | boolean | number | bigint | string | Float | Value[] | Dict | TemplateText | Vaulted | Special;

/** A `Map` keeps order, keeps `80` apart from `"80"`, and has no prototype to pollute. */
export type Dict = Map<Value, Value>;

export class Float {
  constructor(readonly value: number) {}
}

export class Tuple extends Array<Value> {
  static override get [Symbol.species](): ArrayConstructor {
    return Array;
  }
}

export function tuple(items: Iterable<Value>): Tuple {
  const made = new Tuple();
  for (const item of items) made.push(item);
  return made;
}

/** Project text that holds template syntax. Nothing else is ever evaluated: a plain `string` is data for ever. */
export class TemplateText {
  constructor(
    readonly text: string,
    readonly position?: Position,
  ) {}
}

/** An inline `!vault` value, decrypted when it is used. */
export class Vaulted {
  constructor(
    readonly ciphertext: string,
    readonly position?: Position,
  ) {}
}

/** The base of every other kind of value: dates, undefined, `omit`, and the template engine's own objects. */
export abstract class Special {
  /** Python's name for the type. */
  abstract readonly typeName: string;
  /** Python's `str()`. */
  abstract toText(): string;
  /** Python's `repr()`. */
  toRepr(): string {
    return this.toText();
  }
  /** What JSON holds in its place, if it can be written at all. */
  toData(): Value | undefined {
    return undefined;
  }
}

class Omit extends Special {
  readonly typeName = '_OmitType';
  toText(): string {
    return '<<Omit>>';
  }
}

/** Removes the argument, key or list item that it is given to. */
export const OMIT: Special = new Omit();

/** A read-only mapping whose values are worked out each time they are asked for, such as `hostvars`. */
export class LazyDict extends Map<Value, Value> {
  constructor(
    private readonly listKeys: () => Iterable<Value>,
    private readonly load: (key: Value) => Value | undefined,
    private readonly holds: (key: Value) => boolean = (key) => load(key) !== undefined,
  ) {
    super();
  }

  override get(key: Value): Value | undefined {
    return this.load(key);
  }
  override has(key: Value): boolean {
    return this.holds(key);
  }
  override get size(): number {
    return [...this.listKeys()].length;
  }
  override *keys(): MapIterator<Value> {
    yield* this.listKeys();
  }
  override *values(): MapIterator<Value> {
    for (const [, value] of this.entries()) yield value;
  }
  override *entries(): MapIterator<[Value, Value]> {
    for (const key of this.listKeys()) yield [key, this.load(key) ?? null];
  }
  override [Symbol.iterator](): MapIterator<[Value, Value]> {
    return this.entries();
  }
  override forEach(visit: (value: Value, key: Value, map: Dict) => void): void {
    for (const [key, value] of this.entries()) visit(value, key, this);
  }
}

export function isDict(value: unknown): value is Dict {
  return value instanceof Map;
}

export function isCollection(value: Value): value is Dict | Value[] {
  return Array.isArray(value) || isDict(value);
}

export function isInteger(value: unknown): value is number | bigint {
  return typeof value === 'number' || typeof value === 'bigint';
}

export function hasTemplateSyntax(text: string): boolean {
  return /\{[{%#]/.test(text);
}

/** Marks text that came from the project or the command line as a template, if it is one. */
export function trust(text: string, position?: Position): string | TemplateText {
  return hasTemplateSyntax(text) ? new TemplateText(text, position) : text;
}

/** The unevaluated text of a string or a template. */
export function sourceText(value: Value | undefined): string | undefined {
  if (typeof value === 'string') return value;
  return value instanceof TemplateText ? value.text : undefined;
}

/** Python's name for a value's type. */
export function typeName(value: Value): string {
  if (value === null) return 'NoneType';
  if (typeof value === 'boolean') return 'bool';
  if (isInteger(value)) return 'int';
  if (value instanceof Float) return 'float';
  if (Array.isArray(value)) return value instanceof Tuple ? 'tuple' : 'list';
  if (isDict(value)) return 'dict';
  return value instanceof Special ? value.typeName : 'str';
}
