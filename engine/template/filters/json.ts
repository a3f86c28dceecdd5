import { dumpJson, type JsonStyle, parseJson } from '../../values/json.js';
import { toJs } from '../../values/convert.js';
import { isDict, type Value } from '../../values/model.js';
import type { Keywords } from '../../values/python-objects.js';
import { toIndex } from '../../values/python-operators.js';
import { requireText } from '../../values/python-strings.js';
import { iterate } from '../../values/python.js';
import { defineFilter } from '../library.js';
import { isOn, parsing, refuseOthers } from './support.js';

/** The last three change nothing here: vaulted text is already plain, and no marks are written. */
const OPTIONS = [
  'indent',
  'sort_keys',
  'ensure_ascii',
  'separators',
  'vault_to_text',
  'preprocess_unsafe',
  'check_circular',
];

function indentOf(indent: Value): JsonStyle['indent'] {
  return indent === null ? undefined : typeof indent === 'string' ? indent : toIndex(indent);
}

function styleOf(options: Keywords): JsonStyle {
  refuseOthers(options, OPTIONS);
  const separators = options.get('separators') ?? null;
  const [comma = '', colon = ''] = separators === null ? [] : iterate(separators).map(requireText);
  return {
    indent: indentOf(options.get('indent') ?? null),
    sortKeys: isOn(options.get('sort_keys')),
    ensureAscii: !options.has('ensure_ascii') || isOn(options.get('ensure_ascii')),
    separators: separators === null ? undefined : [comma, colon],
  };
}

/** Ansible sorts keys after it has made them text. */
function withTextKeys(value: Value): Value {
  if (Array.isArray(value)) return value.map(withTextKeys);
  if (!isDict(value)) return value;
  const keyText = (key: Value): Value =>
    typeof key === 'number' || typeof key === 'boolean' || key === null ? String(key) : key;
  return new Map(Array.from(value, ([key, item]) => [keyText(key), withTextKeys(item)]));
}

function write(value: Value, style: JsonStyle): string {
  return dumpJson(style.sortKeys ? withTextKeys(value) : value, style);
}

export const JSON_FILTERS = {
  to_json: defineFilter({
    summary: 'JSON text. Takes `indent`, `sort_keys`, `ensure_ascii` and `separators`.',
    parameters: ['**options'],
    run: (value, [options]) => write(value, styleOf(options)),
  }),
  to_nice_json: defineFilter({
    summary: 'Indented JSON text with sorted keys.',
    parameters: ['indent?', 'sort_keys?', '**options'],
    run: (value, [indent = 4, sortKeys = true, options]) =>
      write(value, {
        ...styleOf(options),
        separators: [',', ': '],
        indent: indentOf(indent),
        sortKeys: isOn(sortKeys),
      }),
  }),
  tojson: defineFilter({
    summary: 'JSON text with sorted keys that is safe inside HTML.',
    parameters: ['indent?'],
    run: (value, [indent = null]) =>
      dumpJson(value, { indent: indentOf(indent), sortKeys: true }).replace(
        /[<>&']/g,
        (character) => `\\u00${character.charCodeAt(0).toString(16)}`,
      ),
  }),
  dump: defineFilter({
    summary: 'JSON text as Nunjucks writes it.',
    parameters: ['spaces?'],
    run: (value, [spaces = null]) => JSON.stringify(toJs(value), null, indentOf(spaces)),
  }),
  from_json: defineFilter({
    summary: 'The value that JSON text holds.',
    run: (value) => parsing(value, parseJson),
  }),
};
