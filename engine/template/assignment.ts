import { PlayError } from '../values/errors.js';
import type { Dict, Value } from '../values/model.js';
import { iterate, toRepr } from '../values/python.js';
import type { Frame } from './frame.js';
import { TemplateObject } from './lazy.js';
import { unmarked } from './markup.js';
import type { Target } from './syntax/tree.js';

/** Holds values that `set` can change from inside a loop. */
export class Namespace extends TemplateObject {
  readonly typeName = 'Namespace';

  constructor(readonly entries: Dict) {
    super();
  }

  toText(): string {
    return `<Namespace ${toRepr(this.entries)}>`;
  }

  override attribute(name: string): Value | undefined {
    return this.entries.get(name);
  }
}

export function assign(frame: Frame, target: Target, value: Value): void {
  if (target.typename === 'Name') {
    frame.locals.set(target.name, value);
    return;
  }
  frame.at(target.colno);
  if (target.typename === 'Unpack') return unpack(frame, target.targets, iterate(unmarked(value)));
  const namespace = frame.local(target.namespace);
  if (!(namespace instanceof Namespace)) {
    throw new PlayError('cannot assign attribute on non-namespace object', {
      hint: `Make it with {% set ${target.namespace} = namespace() %}, or call .update() on a dict.`,
    });
  }
  namespace.entries.set(target.name, unmarked(value));
}

function unpack(frame: Frame, targets: readonly Target[], items: readonly Value[]): void {
  if (items.length !== targets.length) {
    const fault = items.length > targets.length ? 'too many' : 'not enough';
    throw new PlayError(`${fault} values to unpack (expected ${targets.length}, got ${items.length})`);
  }
  targets.forEach((target, index) => assign(frame, target, items[index]!));
}
