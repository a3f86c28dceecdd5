import {
  compile,
  isRegistered,
  type JSONValue,
  registerFunction,
  TreeInterpreter,
  TYPE_ANY,
} from '@jmespath-community/jmespath';
import { toJs, toValue } from '../../values/convert.js';
import { messageOf, PlayError } from '../../values/errors.js';
import { type Dict, isDict, type Value } from '../../values/model.js';
import { requireText } from '../../values/python-strings.js';
import { toText } from '../../values/python.js';
import { defineFilter } from '../library.js';

/** Shows values to JMESPath as plain data, and gives the originals back so that floats and key order survive. */
class View {
  private readonly originals = new Map<unknown, Value>();

  show(value: Value): JSONValue {
    if (!Array.isArray(value) && !isDict(value)) return toJs(value);
    const shown = Array.isArray(value) ? value.map((item) => this.show(item)) : this.showDict(value);
    this.originals.set(shown, value);
    return shown;
  }

  /** A proxy keeps the order of keys that look like numbers, and reads only the entries that the query asks for. */
  private showDict(dict: Dict): JSONValue {
    const keys = new Map<string | symbol, Value>(Array.from(dict.keys(), (key) => [toText(key), key]));
    const get = (name: string | symbol): JSONValue | undefined =>
      keys.has(name) ? this.show(dict.get(keys.get(name)!)!) : undefined;
    return new Proxy(
      {},
      {
        ownKeys: () => [...keys.keys()],
        has: (_, name) => keys.has(name),
        get: (_, name) => get(name),
        getOwnPropertyDescriptor: (_, name) =>
          keys.has(name) ? { enumerable: true, configurable: true, get: () => get(name) } : undefined,
      },
    );
  }

  restore(found: JSONValue): Value {
    if (found === null || typeof found !== 'object') return toValue(found);
    const original = this.originals.get(found);
    if (original) return original;
    if (Array.isArray(found)) return found.map((item) => this.restore(item));
    return new Map(Object.entries(found).map(([key, item]) => [key, this.restore(item as JSONValue)]));
  }
}

const ORDERINGS: Readonly<Record<string, (a: number | string, b: number | string) => boolean>> = {
  LT: (a, b) => a < b,
  LTE: (a, b) => a <= b,
  GT: (a, b) => a > b,
  GTE: (a, b) => a >= b,
};

function ordered([name, a, b]: unknown[]): JSONValue {
  const comparable =
    (typeof a === 'number' && typeof b === 'number') || (typeof a === 'string' && typeof b === 'string');
  return comparable ? ORDERINGS[name as string]!(a, b) : null;
}

/** Python's JMESPath also orders text, which queries on dates rely on, so `<` and its kin become calls to `ordered`. */
function orderingText(node: unknown): void {
  if (typeof node !== 'object' || node === null) return;
  const { type, name, left, right } = node as { type?: string; name: string; left: unknown; right: unknown };
  if (type === 'Literal') return;
  Object.values(node).forEach(orderingText);
  if (type !== 'Comparator' || !ORDERINGS[name]) return;
  Object.assign(node, { type: 'Function', name: 'ordered', children: [{ type: 'Literal', value: name }, left, right] });
}

function search(data: JSONValue, query: string): JSONValue {
  const anything = { types: [TYPE_ANY] };
  if (!isRegistered('ordered')) registerFunction('ordered', ordered, [anything, anything, anything]);
  const tree = compile(query, { enable_legacy_literals: true });
  orderingText(tree);
  return TreeInterpreter.search(tree, data);
}

export const QUERY_FILTERS = {
  'community.general.json_query': defineFilter({
    summary: 'Selects from data with a JMESPath query.',
    parameters: ['expr'],
    run(value, [query]) {
      const view = new View();
      const data = view.show(value);
      try {
        return view.restore(search(data, requireText(query)));
      } catch (error) {
        // The library's own errors are all plain ones.
        if (!(error instanceof Error) || Object.getPrototypeOf(error) !== Error.prototype) throw error;
        throw new PlayError(`the query '${toText(query)}' failed: ${messageOf(error)}`);
      }
    },
  }),
};
