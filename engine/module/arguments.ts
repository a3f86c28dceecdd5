import type { Data } from '../values/convert.js';
import type { Dict, Value } from '../values/model.js';

export type ArgumentKind = 'str' | 'path' | 'bool' | 'int' | 'float' | 'list' | 'dict' | 'raw' | 'options' | 'refused';

interface Options<T> {
  readonly required?: boolean;
  readonly default?: T extends Dict ? Data : T;
  readonly aliases?: readonly string[];
  /** For a `raw` argument: an empty value arrives as `null`, where it would otherwise count as not given. */
  readonly nullable?: boolean;
  /** What a null stands for, where that is not the default. */
  readonly ifNull?: boolean;
  /** Masked in all output. */
  readonly secret?: boolean;
  /** A variable of the controller's environment that stands in when the argument is not given. */
  readonly env?: string;
}

/** Rules across arguments. */
export interface Constraints {
  readonly exclusive?: readonly (readonly string[])[];
  readonly requiredOneOf?: readonly (readonly string[])[];
  readonly requiredTogether?: readonly (readonly string[])[];
  /** `[argument, value, needed, anyOf?]`: when `argument` has `value`, all (or any) of `needed` must be given. */
  readonly requiredIf?: readonly (readonly [string, string | boolean, readonly string[], boolean?])[];
  readonly requiredBy?: Readonly<Record<string, readonly string[]>>;
}

/** One argument's declaration. `T` is the type that `plan` receives. */
export interface Argument<T = unknown> extends Omit<Options<Value>, 'default'> {
  readonly kind: ArgumentKind;
  readonly description: string;
  readonly default?: Data;
  readonly choices?: readonly Value[];
  readonly element?: Argument;
  readonly fields?: ArgumentSpec;
  readonly constraints?: Constraints;
  /** Passed as it was written, for the module to evaluate itself. */
  readonly unevaluated?: boolean;
  /** Only carries `T`; never set. */
  readonly type?: T;
}

export type ArgumentSpec = Readonly<Record<string, Argument>>;

export type ArgumentsOf<S extends ArgumentSpec> = {
  readonly [K in keyof S]: S[K] extends Argument<infer T> ? T : never;
};

type Given<T, O> = O extends { required: true } | { default: unknown } ? T : T | undefined;

function scalar<T>(kind: ArgumentKind) {
  return <const O extends Options<T> = object>(description: string, options?: O): Argument<Given<T, O>> =>
    ({ kind, description, ...options }) as Argument<Given<T, O>>;
}

/** Declares arguments. Each kind takes what Ansible's type of that name takes: `yes` for a bool, `a,b` for a list. */
export const arg = {
  str: scalar<string>('str'),
  /** A path on the host, with `~` and `$NAME` already expanded there. */
  path: scalar<string>('path'),
  bool: scalar<boolean>('bool'),
  int: scalar<number>('int'),
  float: scalar<number>('float'),
  dict: scalar<Dict>('dict'),
  raw: scalar<Value>('raw'),

  /** Like `raw`, but with its templates not evaluated, as `assert` needs for `that`. */
  unevaluated: <const O extends Options<Value> = object>(description: string, options?: O): Argument<Given<Value, O>> =>
    ({ kind: 'raw', description, unevaluated: true, ...options }) as Argument<Given<Value, O>>,

  choice: <const C extends readonly string[], const O extends Options<C[number]> = object>(
    choices: C,
    description: string,
    options?: O,
  ): Argument<Given<C[number], O>> => ({ kind: 'str', description, choices, ...options }),

  /** A list of `element`, such as `arg.list(arg.str(''), 'Names.')`. */
  list: <E, const O extends Options<readonly Data[]> = object>(
    element: Argument<E>,
    description: string,
    options?: O,
  ): Argument<Given<Exclude<E, undefined>[], O>> => ({ kind: 'list', description, element, ...options }),

  /** A mapping with declared fields. */
  options: <S extends ArgumentSpec, const O extends Options<Dict> & { constraints?: Constraints } = object>(
    fields: S,
    description: string,
    options?: O,
  ): Argument<Given<ArgumentsOf<S>, O>> => ({ kind: 'options', description, fields, ...options }),

  /** An argument that Ansible has and play cannot honour. Any value but the `default` is refused, with `reason`. */
  refused: (reason: string, options?: Pick<Options<Value>, 'aliases' | 'default'>): Argument<undefined> => ({
    kind: 'refused',
    description: reason,
    ...options,
  }),
};
