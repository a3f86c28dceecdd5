import type { Value } from '../values/model.js';
import { method, type Methods } from '../values/python-methods.js';
import { slice } from '../values/python-operators.js';
import { requireText, STRING_METHODS } from '../values/python-strings.js';
import { contains, equals, toText } from '../values/python.js';

/** JavaScript's methods that Nunjucks templates use. They apply only where Python has nothing of the name. */
export const JAVASCRIPT_STRING_METHODS: Methods<string> = {
  endsWith: STRING_METHODS['endswith']!,
  includes: method(['text'], (text, [part]) => contains(text, part)),
  indexOf: STRING_METHODS['find']!,
  lastIndexOf: STRING_METHODS['rfind']!,
  replaceAll: method(['old', 'new'], (text, [old, by]) => text.split(requireText(old)).join(requireText(by))),
  slice: method(['start?', 'end?'], (text, [start = null, end = null]) => slice(text, start, end)!),
  startsWith: STRING_METHODS['startswith']!,
  substring: method(['start', 'end?'], (text, [start, end = null]) => slice(text, start, end)!),
  toLowerCase: STRING_METHODS['lower']!,
  toUpperCase: STRING_METHODS['upper']!,
  trim: STRING_METHODS['strip']!,
};

export const JAVASCRIPT_LIST_METHODS: Methods<Value[]> = {
  concat: method(['*lists'], (list, [others]) => list.concat(...others)),
  includes: method(['item'], (list, [item]) => contains(list, item)),
  indexOf: method(['item'], (list, [item]) => list.findIndex((candidate) => equals(candidate, item))),
  join: method(['separator?'], (list, [separator = ',']) => list.map(toText).join(toText(separator))),
  slice: method(['start?', 'end?'], (list, [start = null, end = null]) => slice(list, start, end)!),
};

export const JAVASCRIPT_LIST_CHANGES: Methods<Value[]> = {
  push: method(['*items'], (list, [items]) => list.push(...items)),
};
