import { dumpJson, type JsonStyle, parseJson, unicodeEscape, withTextKeys } from '../../values/json.js';
import { PlayError } from '../../values/errors.js';
import { toJs } from '../../values/convert.js';
import type { Value } from '../../values/model.js';
import type { Keywords } from '../../values/python-objects.js';
import { toIndex } from '../../values/python-operators.js';
import { requireText } from '../../values/python-strings.js';
import { iterate } from '../../values/python.js';
import { defineFilter } from '../library.js';
import { isOn, oneOf, parsing, refuseOthers } from './support.js';

/** The last four change nothing in Ansible either. */
const OPTIONS = [
  'indent',
  'sort_keys',
  'ensure_ascii',
  'separators',
  'allow_nan',
  'profile',
  'skipkeys',
  'vault_to_text',
  'preprocess_unsafe',
  'check_circular',
];

function indentOf(indent: Value): JsonStyle['indent'] {
  return indent === null ? undefined : typeof indent === 'string' ? indent : toIndex(indent);
}

function checkProfile(profile: Value = null): void {
  oneOf('profile', profile ?? 'tagless', ['tagless']);
}

function separatorsOf(given: Value): JsonStyle['separators'] {
  if (given === null) return undefined;
  const [comma, colon, third] = iterate(given).map(requireText);
  if (comma !== undefined && colon !== undefined && third === undefined) return [comma, colon];
  throw new PlayError("separators must be a pair, such as (',', ':')");
}

function styleOf(options: Keywords): JsonStyle {
  refuseOthers(options, OPTIONS);
  checkProfile(options.get('profile'));
  return {
    indent: indentOf(options.get('indent') ?? null),
    sortKeys: isOn(options.get('sort_keys')),
    ensureAscii: !options.has('ensure_ascii') || isOn(options.get('ensure_ascii')),
    allowNan: !options.has('allow_nan') || isOn(options.get('allow_nan')),
    separators: separatorsOf(options.get('separators') ?? null),
  };
}

function write(value: Value, style: JsonStyle): string {
  return dumpJson(withTextKeys(value), style);
}

export const JSON_FILTERS = {
  to_json: defineFilter({
    summary: 'JSON text. Takes `indent`, `sort_keys`, `ensure_ascii`, `separators` and `allow_nan`.',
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
      dumpJson(value, { indent: indentOf(indent), sortKeys: true }).replace(/[<>&']/g, unicodeEscape),
  }),
  dump: defineFilter({
    summary: 'JSON text as Nunjucks writes it.',
    parameters: ['spaces?'],
    run: (value, [spaces = null]) => JSON.stringify(toJs(value), null, indentOf(spaces)),
  }),
  from_json: defineFilter({
    summary: 'The value that JSON text holds. With `strict` false, its strings may hold raw newlines and tabs.',
    parameters: ['profile?', 'strict?'],
    run(value, [profile, strict = true]) {
      checkProfile(profile);
      return parsing(value, (source) => parseJson(source, { strict: isOn(strict) }));
    },
  }),
};
