import type { Value } from '../values/model.js';
import type { Callable } from '../values/python-objects.js';
import type { Evaluation } from './library.js';
import type { Output } from './output.js';
import { markPlace, type Origin } from './places.js';

export type Evaluate = (frame: Frame) => Value;
/** A statement. It returns a word only to leave a loop's body. */
export type Execute = (frame: Frame, output: Output) => 'break' | 'continue' | void;

export interface CompiledBlock {
  readonly execute: Execute;
  readonly isRequired: boolean;
}

export interface Template {
  readonly execute: Execute;
  readonly blocks: ReadonlyMap<string, CompiledBlock>;
  /** Calls a method such as `append`, or loads a template that might. */
  mayChangeValues: boolean;
}

export interface Loaded {
  readonly template: Template;
  readonly origin: Origin;
}

/** What compiled code needs of the evaluation that runs it. */
export interface Runtime extends Evaluation {
  /** A variable's value, which may be `Markup`. */
  findMarkedVariable(name: string): Value | undefined;
  /** `lookup`, `range` and the other names that need no variable. */
  global(name: string): Value | undefined;
  /** Applies a filter or test. Where it meets an undefined value, that is the result. */
  apply(kind: 'filter' | 'test', name: string, ...call: [Value, ...Parameters<Callable['call']>]): Value;
  /** Runs a call. Where YAML is written, what goes in and comes out is the template's own copy, as in Ansible. */
  call(...call: [...Parameters<Callable['call']>, run: Callable['call']]): Value;
  /** Evaluates a string literal of the template as a template of its own. */
  embedded(text: string): Value;
  /** The first of the named template files that exists. */
  load(names: readonly string[]): Loaded | undefined;
}

/** A template with those that it extends, as they are rendered. */
export class Page {
  /** Each block's versions, from the child template's up. */
  readonly blocks = new Map<string, (CompiledBlock & { origin: Origin })[]>();
  /** What the template now running extends. */
  parent: Loaded | undefined;
  /** Holds what the templates set at their top level. */
  readonly top: Frame;

  constructor(runtime: Runtime, origin: Origin, outer: Frame | undefined, seesVariables: boolean) {
    this.top = new Frame(runtime, this, origin, outer, seesVariables, new Map());
  }
}

/** One level of names: a template's top, a turn of a loop, a macro's call. */
export class Frame {
  constructor(
    readonly runtime: Runtime,
    readonly page: Page,
    readonly origin: Origin,
    private readonly outer: Frame | undefined,
    readonly seesVariables: boolean,
    readonly locals: Map<string, Value>,
  ) {}

  inner(origin = this.origin, locals = new Map<string, Value>()): Frame {
    return new Frame(this.runtime, this.page, origin, this, this.seesVariables, locals);
  }

  /** A name that the template itself gave a value. */
  local(name: string): Value | undefined {
    const value = this.locals.get(name);
    return value === undefined ? this.outer?.local(name) : value;
  }

  localNames(): string[] {
    return [...this.locals.keys(), ...(this.outer?.localNames() ?? [])];
  }

  /** Notes the place that any error from here on points at. */
  at(offset: number): void {
    markPlace(this.origin, offset);
  }
}
