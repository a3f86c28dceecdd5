import { type JSONValue, search } from '@jmespath-community/jmespath';
import { toJs, toValue } from '../../values/convert.js';
import { messageOf, PlayError } from '../../values/errors.js';
import { isDict, type Value } from '../../values/model.js';
import { requireText } from '../../values/python-strings.js';
import { toText } from '../../values/python.js';
import { defineFilter } from '../library.js';

/** Shows values to JMESPath as plain data, and gives the originals back so that floats and key order survive. */
class View {
  private readonly originals = new Map<unknown, Value>();

  show(value: Value): JSONValue {
    if (!Array.isArray(value) && !isDict(value)) return toJs(value);
    const shown = Array.isArray(value) ? value.map((item) => this.show(item)) : (Object.create(null) as JSONValue);
    this.originals.set(shown, value);
    for (const key of isDict(value) ? value.keys() : []) {
      // Read only if the query asks for it: the rest may be undefined, or all of `hostvars`.
      let item: JSONValue | undefined;
      const get = (): JSONValue => (item ??= this.show((value as Map<Value, Value>).get(key)!));
      Object.defineProperty(shown, toText(key), { enumerable: true, get });
    }
    return shown;
  }

  restore(found: JSONValue): Value {
    if (found === null || typeof found !== 'object') return toValue(found);
    const original = this.originals.get(found);
    if (original) return original;
    if (Array.isArray(found)) return found.map((item) => this.restore(item));
    return new Map(Object.entries(found).map(([key, item]) => [key, this.restore(item as JSONValue)]));
  }
}

export const QUERY_FILTERS = {
  'community.general.json_query': defineFilter({
    summary: 'Selects from data with a JMESPath query.',
    parameters: ['expr'],
    run(value, [query]) {
      const view = new View();
      const data = view.show(value);
      try {
        return view.restore(search(data, requireText(query), { enable_legacy_literals: true }));
      } catch (error) {
        // The library's own errors are all plain ones.
        if (!(error instanceof Error) || Object.getPrototypeOf(error) !== Error.prototype) throw error;
        throw new PlayError(`the query '${toText(query)}' failed: ${messageOf(error)}`);
      }
    },
  }),
};
