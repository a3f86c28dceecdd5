import { PlayError, UndefinedError } from './errors.js';
import { Special, Tuple, type Value } from './model.js';
import type { Position } from './source.js';

export type Keywords = ReadonlyMap<string, Value>;
export const NO_KEYWORDS: Keywords = new Map();

export type Operator = '+' | '-' | '*' | '/' | '//' | '%' | '**';

/** A value that takes part in Python's protocols, such as a date. Each hook gives `undefined` where it does not apply. */
export abstract class PythonObject extends Special {
  /** `object.name`. A method is returned as a `Callable`. */
  attribute?(name: string): Value | undefined;
  /** Negative, zero or positive; also decides `==`. */
  compareTo?(other: Value): number | undefined;
  /** `this OP other`, or `other OP this` when reflected. */
  operate?(operator: Operator, other: Value, reflected: boolean): Value | undefined;
  /** What iterating over it yields. */
  items?(): readonly Value[];
  /** `len(this)`, for one that has no items to count. */
  size?(): number;
  /** `item in this`, where that is more than a search of its items. */
  holds?(item: Value): boolean;
  /** A slice of it, given the function that takes the same slice of text. */
  part?(take: (sequence: string) => Value): Value;
  /** `str(this)`, where that is not the text that it stands for. */
  toStr?(): string;
  isTruthy?(): boolean;
  /** `format(this, spec)` */
  format?(spec: string): string;
}

/** A tuple whose items also have names. */
export abstract class NamedTuple extends Tuple {
  protected abstract get names(): readonly string[];

  field(name: string): Value | undefined {
    return this[this.names.indexOf(name)];
  }
}

/** The only kind of value that a template can call. */
export class Callable extends PythonObject {
  readonly typeName: string = 'builtin_function_or_method';

  constructor(
    readonly name: string,
    readonly call: (args: readonly Value[], keywords: Keywords) => Value,
  ) {
    super();
  }

  toText(): string {
    return `<function ${this.name}>`;
  }
}

/** Stands for a missing variable, key or item. It may be passed around; using it raises. */
export class Undefined extends Special {
  readonly typeName = 'UndefinedMarker';
  position: Position | undefined;

  /** `suggest` is put off because most undefined values only meet `default` or `is defined`. */
  constructor(
    readonly reason: string,
    readonly suggest?: () => string | undefined,
  ) {
    super();
  }

  raise(): never {
    throw new UndefinedUse(this);
  }

  toText(): string {
    return this.raise();
  }

  override toData(): Value {
    return this.raise();
  }
}

class Blank extends Undefined {
  override toText(): string {
    return '';
  }
  override toRepr(): string {
    return 'Undefined';
  }
  override toData(): Value {
    return '';
  }
}

/** What an inline `if` without `else` gives: not defined, yet it prints as nothing, is false and has no items. */
export const BLANK: Undefined = new Blank('the inline if-expression was false and has no else');

/** Carries the marker, so that a filter which meets one inside its input can yield it in place of a result. */
export class UndefinedUse extends UndefinedError {
  constructor(readonly marker: Undefined) {
    super(marker.reason, { position: marker.position });
  }
}

/** Raises if the value is undefined. */
export function defined<T extends Value>(value: T): T {
  return value instanceof Undefined && value !== BLANK ? value.raise() : value;
}

/** Parameter names in order: `name` is required, `name?` optional, `*name` takes the rest, `**name` other keywords. */
export type Parameters = readonly string[];

type Argument<Name> = Name extends `**${string}`
  ? Keywords
  : Name extends `*${string}`
    ? Value[]
    : Name extends `${string}?`
      ? Value | undefined
      : Value;

export type Arguments<P extends Parameters> = { -readonly [Index in keyof P]: Argument<P[Index]> };

/** Matches a call to its parameters as Python does, giving one entry for each parameter. */
export function bindArguments<const P extends Parameters>(
  name: string,
  parameters: P,
  args: readonly Value[],
  keywords: Keywords,
): Arguments<P> {
  const unused = keywords.size > 0 ? new Map(keywords) : undefined;
  const bound: (Value | Keywords | undefined)[] = [];
  let taken = 0;
  let takesAnyKeyword = false;
  for (const parameter of parameters) {
    if (parameter.startsWith('**')) {
      takesAnyKeyword = true;
      bound.push(unused ?? NO_KEYWORDS);
    } else if (parameter.startsWith('*')) {
      bound.push(args.slice(taken));
      taken = args.length;
    } else if (taken < args.length) {
      if (unused?.has(bare(parameter))) throw new PlayError(`${name}() got two values for '${bare(parameter)}'`);
      bound.push(args[taken++]);
    } else {
      const value = unused?.get(bare(parameter));
      unused?.delete(bare(parameter));
      if (value === undefined && !parameter.endsWith('?')) {
        throw new PlayError(`${name}() is missing its required argument '${parameter}'`);
      }
      bound.push(value);
    }
  }
  if (taken < args.length) throw new PlayError(`${name}() takes at most ${taken} arguments, but got ${args.length}`);
  if (unused?.size && !takesAnyKeyword) {
    throw new PlayError(`${name}() got an unexpected keyword argument '${[...unused.keys()][0]}'`, {
      hint: parameters.length > 0 ? `It takes: ${parameters.map(bare).join(', ')}.` : undefined,
    });
  }
  return bound as Arguments<P>;
}

function bare(parameter: string): string {
  return parameter.endsWith('?') ? parameter.slice(0, -1) : parameter;
}

/** A function or bound method with Python's calling rules. */
export function callable<const P extends Parameters>(
  name: string,
  parameters: P,
  run: (...args: Arguments<P>) => Value,
): Callable {
  return new Callable(name, (args, keywords) => run(...bindArguments(name, parameters, args, keywords)));
}
