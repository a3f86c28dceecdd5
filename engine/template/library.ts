import type { Dict, Value } from '../values/model.js';
import type { Arguments, Keywords, Parameters } from '../values/python-objects.js';
import type { TemplateContext } from './context.js';
import type { Syntax } from './syntax/options.js';

/** The syntax settings have the template module's names. */
export interface RenderOptions extends Partial<Syntax> {
  /** The file as the task named it: `template_path`. */
  readonly name?: string;
  /** `template_destpath` */
  readonly destination?: string;
  /** More variables for the file. */
  readonly variables?: Dict;
}

/** What a filter, test or lookup may ask of the evaluation that calls it. */
export interface Evaluation {
  readonly context: TemplateContext;
  callFilter(name: string, input: Value, args?: readonly Value[], keywords?: Keywords): Value;
  callTest(name: string, input: Value, args?: readonly Value[], keywords?: Keywords): boolean;
  has(kind: PluginKind, name: string): boolean;
  /** `value.name`: a method, else a key, else an `Undefined`. */
  attribute(value: Value, name: string): Value;
  /** `value[key]`: a key or index, else a method, else an `Undefined`. */
  item(value: Value, key: Value): Value;
  /** A variable's value, or an `Undefined`. */
  variable(name: string): Value;
  findVariable(name: string): Value | undefined;
  /** Renders a template file. One that writes a single value gives that value. */
  renderFile(path: string, options?: RenderOptions): Value;
  /** A value that is safe to hand to the template, which may change it: for anything kept across replays. */
  own(value: Value): Value;
  /** A value with everything in it evaluated and `omit` dropped. Raises on anything undefined. */
  settle(value: Value): Value;
  /** Runs `produce` once however often the evaluation is replayed: for clocks, random numbers and salts. */
  once<T>(produce: () => T): T;
  /** Suspends the evaluation until `start`'s promise ends; the replay gets its outcome. Never catch around it. */
  wait<T>(start: () => Promise<T>): T;
}

/**
 * A filter or a test. It must leave its input and arguments unchanged, and fails by throwing a `PlayError`.
 *
 * Lists and dicts evaluate their entries as they are read, so an entry may be an `Undefined`, but never a `TemplateText`.
 * If the input or an argument is undefined, or `run` uses an undefined entry, the call yields that undefined value.
 */
export interface Filter<P extends Parameters = Parameters, Result extends Value = Value> {
  /** One line, for `play doc`. */
  readonly summary: string;
  /** Those after the input, such as `['width', 'first?', '*rest', '**options']`. */
  readonly parameters?: P;
  /** Hands an undefined input or argument to `run`, as `default` and `defined` need. */
  readonly acceptsUndefined?: boolean;
  /** Reads what an earlier item of a loop may change, so the context's `beforeEffect` is called first. */
  readonly hasEffects?: boolean;
  /** Has no effects, but tells something of this machine, so a confined template may not use it. */
  readonly readsMachine?: boolean;
  run(input: Value, args: Arguments<P>, evaluation: Evaluation): Result;
}

export type Test<P extends Parameters = Parameters> = Filter<P, boolean>;

export interface Lookup {
  readonly summary: string;
  /** The keyword arguments that it takes. */
  readonly options?: readonly string[];
  readonly takesAnyOption?: boolean;
  /** Acts on the world, so the context's `beforeEffect` is called first. */
  readonly hasEffects?: boolean;
  /** Hands undefined terms to `run`. Otherwise terms and options arrive settled. */
  readonly acceptsUndefined?: boolean;
  /** Runs again at each replay, so whatever waits or acts goes through `evaluation.wait` or `once`. */
  run(terms: readonly Value[], options: Keywords, evaluation: Evaluation): Value[];
}

export function defineFilter<const P extends Parameters = []>(filter: Filter<P>): Filter {
  return filter as Filter;
}

export function defineTest<const P extends Parameters = []>(test: Test<P>): Test {
  return test as Test;
}

export function defineLookup(lookup: Lookup): Lookup {
  return lookup;
}

/**
 * Plugins by name: the short name for Jinja2's and `ansible.builtin`'s, and the full name for a collection's, which
 * then answers to its short name too. An entry may be a function that imports a family holding that name.
 */
export type Table<Plugin> = Readonly<Record<string, Plugin | (() => Promise<Family<Plugin>>)>>;
export type Family<Plugin> = Readonly<Record<string, Plugin>>;

/** Table entries for a family that is imported when one of its names is first used. */
export function onDemand<Plugin>(names: readonly string[], load: () => Promise<Family<Plugin>>): Table<Plugin> {
  return Object.fromEntries(names.map((name) => [name, load]));
}

export interface Plugins {
  readonly filter: Filter;
  readonly test: Test;
  readonly lookup: Lookup;
}

export type PluginKind = keyof Plugins;

/** The plugins that a project adds. */
export interface ProjectPlugins {
  names(kind: PluginKind): string[];
  /** One in the project's own folders, which comes before the built-in ones. */
  own<Kind extends PluginKind>(kind: Kind, name: string): Plugins[Kind] | undefined;
  /** Any that Python can find, which comes after them. */
  installed<Kind extends PluginKind>(kind: Kind, name: string): Plugins[Kind] | undefined;
  /** What to install, if a missing plugin may be one that needs it. */
  whyMissing(kind: PluginKind, name: string): string | undefined;
}
