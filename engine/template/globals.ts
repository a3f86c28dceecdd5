import { DateTime } from '../values/dates.js';
import { PlayError } from '../values/errors.js';
import { OMIT, tuple, type Value } from '../values/model.js';
import { updateDict } from '../values/python-collections.js';
import { checkListLength } from '../values/python-limits.js';
import { callable } from '../values/python-objects.js';
import { toIndex } from '../values/python-operators.js';
import { isTruthy, toText } from '../values/python.js';
import { Namespace } from './assignment.js';
import { Tolerant } from './calls.js';
import { TemplateObject } from './lazy.js';
import type { Evaluation } from './library.js';
import { lipsum } from './lipsum.js';
import { Missing } from './places.js';
import { callLookup } from './plugin-calls.js';
import { once } from './replay.js';

function range(first: Value, second: Value | undefined, stride: Value = 1): Value[] {
  const [start, stop] = second === undefined ? [0, toIndex(first)] : [toIndex(first), toIndex(second)];
  const step = toIndex(stride);
  if (step === 0) throw new PlayError('range() arg 3 must not be zero');
  const length = Math.max(0, Math.ceil((stop - start) / step));
  checkListLength(length);
  const numbers: Value[] = [];
  for (let index = 0; index < length; index++) numbers.push(start + index * step);
  return numbers;
}

function now(utc: Value = false, format: Value = null): Value {
  const moment = DateTime.at(once(Date.now) / 1000, isTruthy(utc));
  return isTruthy(format) ? moment.format(toText(format)) : moment;
}

class Cycler extends TemplateObject {
  readonly typeName = 'Cycler';
  private index = 0;

  constructor(private readonly values: Value[]) {
    super();
    if (values.length === 0) throw new PlayError('cycler() needs at least one item');
  }

  toText(): string {
    return '<Cycler>';
  }

  private reset(): null {
    this.index = 0;
    return null;
  }

  override attribute(name: string): Value | undefined {
    if (name === 'next') return callable(name, [], () => this.values[this.index++ % this.values.length]!);
    if (name === 'reset') return callable(name, [], () => this.reset());
    if (name === 'pos') return this.index % this.values.length;
    if (name === 'items') return tuple(this.values);
    return name === 'current' ? this.values[this.index % this.values.length] : undefined;
  }
}

function joiner(separator: Value = ', '): Value {
  let calls = 0;
  return callable('joiner', [], () => (calls++ > 0 ? separator : ''));
}

function undef(hint: Value = null): Value {
  return new Missing(isTruthy(hint) ? toText(hint) : 'Mandatory variable has not been overridden');
}

function lookupFunction(name: string, isQuery: boolean): (evaluation: Evaluation) => Value {
  return (evaluation) => new Tolerant(name, (args, keywords) => callLookup(evaluation, args, keywords, isQuery));
}

/** The names that every template has, unless a variable hides them. */
export const GLOBALS: Readonly<Record<string, (evaluation: Evaluation) => Value>> = {
  cycler: () => callable('cycler', ['*items'], (items) => new Cycler(items)),
  dict: () => callable('dict', ['pairs?', '**keywords'], (pairs, keywords) => updateDict(new Map(), pairs, keywords)),
  joiner: () => callable('joiner', ['sep?'], joiner),
  lipsum: () =>
    callable('lipsum', ['n?', 'html?', 'min?', 'max?'], (count = 5, html = true, least = 20, most = 100) =>
      once(() => lipsum(toIndex(count), isTruthy(html), toIndex(least), toIndex(most))),
    ),
  lookup: lookupFunction('lookup', false),
  namespace: () =>
    callable(
      'namespace',
      ['pairs?', '**keywords'],
      (pairs, keywords) => new Namespace(updateDict(new Map(), pairs, keywords)),
    ),
  now: () => callable('now', ['utc?', 'fmt?'], now),
  null: () => null,
  omit: () => OMIT,
  q: lookupFunction('q', true),
  query: lookupFunction('query', true),
  range: () => callable('range', ['start', 'stop?', 'step?'], range),
  undef: () => callable('undef', ['hint?'], undef),
};
