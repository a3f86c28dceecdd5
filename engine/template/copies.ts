/**
 * A template that may change lists and dicts, or that writes YAML anchors for them, works on its own copies. As in
 * Ansible, each place that holds a written list or dict gets another copy, and a copy stays itself wherever it is put.
 */
import { remember } from '../support/maps.js';
import {
  type Dict,
  isCollection,
  isDict,
  LazyDict,
  Special,
  TemplateText,
  type Value,
  Vaulted,
} from '../values/model.js';
import { unmarked } from './markup.js';
import { currentAttempt } from './replay.js';
import { DictView, type Opener, viewOf } from './views.js';

interface Source {
  readonly opener: Opener;
  /** Given for the result of another template, which may be used again: its copies are copied too, once each. */
  readonly twins?: Map<Value, Value>;
  /** It came out of a filter or a function. */
  readonly isResult?: boolean;
}

/** An entry that was moved to another list or dict before it was read. */
class Unread extends Special {
  readonly typeName = 'unread';

  constructor(readonly read: () => Value) {
    super();
  }

  toText(): string {
    return this.typeName;
  }
}

function newCopy(written: Value[] | Dict, source: Source, isInLazy: boolean): Value {
  const { copies, writesYaml } = currentAttempt();
  const isLazy = written instanceof LazyDict && !(written instanceof DictView);
  const read = (item: Value): Value => unmarked(copyOf(item, source, isLazy));
  const defer = (item: Value): Value =>
    typeof item !== 'object' || (item instanceof Unread && !source.twins) ? item : new Unread(() => read(item));
  // In Ansible, `hostvars[host]` evaluates a variable each time that it is asked for it.
  const view = viewOf(written, read, writesYaml && isLazy && isInLazy);
  copies.set(view.value, {
    opener: source.opener,
    isResult: source.isResult ?? false,
    entries: () => view.copy(defer),
    written,
  });
  return view.value;
}

export function copyOf(value: Value, source: Source, isInLazy = false): Value {
  const { opener, twins } = source;
  if (value instanceof Unread) return copyOf(value.read(), source);
  if (value instanceof TemplateText || value instanceof Vaulted)
    return copyOf(opener.reveal(value), { opener, twins: new Map() });
  if (!isCollection(value)) return value;
  const known = currentAttempt().copies.get(value);
  if (!known) return newCopy(value, source, isInLazy);
  return twins
    ? remember(twins, value, () => newCopy(known.entries(), { ...source, isResult: known.isResult }, false))
    : value;
}

/** A copy of an argument as it is now. */
export function passed(value: Value, source: Source): Value {
  return copyOf(isDict(value) && !(value instanceof LazyDict) ? new Map(value) : value, source);
}

/** Ansible writes a YAML anchor for these alone. */
export function isCopy(value: Value): boolean {
  return isCollection(value) && currentAttempt().copies.has(value);
}

/**
 * Joins, repeats, slices or copies without reading entries, so that the result shares only those already read.
 * Ansible does read them to join a variable and a result.
 */
export function rearranged(operands: readonly Value[], act: (operands: readonly Value[]) => Value): Value {
  const known = operands.map((operand) => (isCollection(operand) ? currentAttempt().copies.get(operand) : undefined));
  const first = known.find(Boolean);
  if (!first || known.some((copy) => copy && copy.isResult !== first.isResult)) return act(operands);
  return copyOf(act(operands.map((operand, index) => known[index]?.entries() ?? operand)), first);
}
