import { PlayError } from '../values/errors.js';
import {
  type Dict,
  isDict,
  LazyDict,
  OMIT,
  Special,
  TemplateText,
  Tuple,
  type Value,
  Vaulted,
} from '../values/model.js';
import { checkListLength } from '../values/python-limits.js';
import { BLANK, Callable, PythonObject, Undefined } from '../values/python-objects.js';
import { unmarked } from './markup.js';

export interface Opener {
  /** Evaluates a template, or decrypts a vaulted value. */
  reveal(written: TemplateText | Vaulted): Value;
  /** The template may change lists and dicts, so it must see copies. */
  readonly copies: boolean;
}

/** An object that lives only within a template, such as `loop` or a namespace. */
export abstract class TemplateObject extends PythonObject {}

const WORTH_REMEMBERING = 16;
/** For variables and arguments only: a list that a template made may still change. */
const plainness = new WeakMap<object, boolean>();
let visits = 0;

function isTransient(value: Value): boolean {
  return value instanceof Undefined || value instanceof Callable || value instanceof TemplateObject;
}

/** Whether there is nothing in a value to evaluate or drop. */
export function isPlain(value: Value): boolean {
  visits++;
  if (typeof value !== 'object' || value === null) return true;
  if (value instanceof Special) return value !== OMIT && !isTransient(value);
  if (value instanceof TemplateText || value instanceof Vaulted || value instanceof LazyDict) return false;
  if (!Array.isArray(value) && !isDict(value)) return true;
  let answer = plainness.get(value);
  if (answer === undefined) {
    const before = visits;
    answer = Array.isArray(value) ? !(value instanceof Tuple) && value.every(isPlain) : hasPlainEntries(value);
    if (visits - before > WORTH_REMEMBERING) plainness.set(value, answer);
  }
  return answer;
}

function hasPlainEntries(dict: Dict): boolean {
  for (const [key, item] of dict) if (key instanceof TemplateText || !isPlain(item)) return false;
  return true;
}

/** A written value as a template sees it: each entry of a list or dict is evaluated when it is first read. */
export function open(value: Value, opener: Opener): Value {
  return unmarked(openMarked(value, opener));
}

/** The same, but a template that gives `Markup` keeps the mark. */
export function openMarked(value: Value, opener: Opener): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof TemplateText || value instanceof Vaulted) {
    const revealed = opener.reveal(value);
    return opener.copies ? openMarked(revealed, opener) : revealed;
  }
  if (!opener.copies && (value instanceof LazyDict || isPlain(value))) return value;
  if (value instanceof Tuple) return (value.constructor as typeof Tuple).from(value, (item) => open(item, opener));
  if (Array.isArray(value)) return openList(value, opener);
  return isDict(value) ? new OpenDict(withTextKeys(value), opener) : value;
}

function openList(written: readonly Value[], opener: Opener): Value[] {
  const items = written.slice();
  if (items.every((item) => typeof item !== 'object')) return items;
  const unopened = items.slice();
  return new Proxy(items, {
    get(target, property): unknown {
      const index = property as unknown as number;
      const item = target[index];
      if (typeof item !== 'object' || item !== unopened[index]) return item;
      target[index] = open(item, opener);
      unopened[index] = null;
      return target[index];
    },
  });
}

const rekeyed = new WeakMap<Dict, Dict>();

/** Ansible never evaluates a key. */
function withTextKeys(dict: Dict): Dict {
  if (dict instanceof LazyDict) return dict;
  let result = rekeyed.get(dict);
  if (result) return result;
  result = [...dict.keys()].some((key) => key instanceof TemplateText)
    ? new Map(Array.from(dict, ([key, item]) => [key instanceof TemplateText ? key.text : key, item]))
    : dict;
  if (dict.size > WORTH_REMEMBERING) rekeyed.set(dict, result);
  return result;
}

/** A view of a dict that evaluates entries on demand, and keeps any change to itself. */
class OpenDict extends LazyDict {
  private readonly opened: Dict = new Map();
  private names: Dict | Set<Value>;

  constructor(written: Dict, opener: Opener) {
    const load = (key: Value): Value | undefined => {
      if (this.opened.has(key) || (this.names !== written && !this.names.has(key))) return this.opened.get(key);
      const item = written.get(key);
      if (item !== undefined) this.opened.set(key, open(item, opener));
      return this.opened.get(key);
    };
    super(
      () => this.names.keys(),
      load,
      (key) => this.names.has(key),
    );
    this.names = written;
  }

  private ownNames(): Set<Value> {
    return this.names instanceof Set ? this.names : (this.names = new Set(this.names.keys()));
  }

  override get size(): number {
    return this.names.size;
  }

  override set(key: Value, value: Value): this {
    this.ownNames().add(key);
    this.opened.set(key, value);
    return this;
  }

  override delete(key: Value): boolean {
    this.opened.delete(key);
    return this.ownNames().delete(key);
  }

  override clear(): void {
    this.opened.clear();
    this.ownNames().clear();
  }
}

/** What to do with an undefined value, a function or another object that cannot leave a template. */
export type Leftover = (value: Special) => Value;

export function refuseLeftover(value: Special): never {
  if (value instanceof Undefined) value.raise();
  const hint =
    value instanceof Callable
      ? `Call it as ${value.name}(), or write ['${value.name}'] for a key of that name.`
      : undefined;
  throw new PlayError(`Type '${value.typeName}' is unsupported for variable storage`, { hint });
}

/** An opened value in concrete form: all of it evaluated, `omit` dropped and tuples turned into lists. */
export function settle(root: Value, leftover: Leftover = refuseLeftover): Value {
  let count = 0;
  const visit = (value: Value): Value => {
    if (typeof value !== 'object' || value === null) return value;
    if (value instanceof Special) return value === BLANK ? '' : isTransient(value) ? leftover(value) : unmarked(value);
    if ((!Array.isArray(value) && !isDict(value)) || plainness.get(value)) return value;
    if (Array.isArray(value)) {
      checkListLength((count += value.length));
      return value.map(visit).filter((item) => item !== OMIT);
    }
    const dict: Dict = new Map();
    for (const [key, item] of value) if (item !== OMIT) dict.set(key, visit(item));
    checkListLength((count += dict.size));
    return dict;
  };
  return visit(root);
}
