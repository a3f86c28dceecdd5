import { PlayError } from '../../values/errors.js';
import { typeName, type Value } from '../../values/model.js';
import { Undefined } from '../../values/python-objects.js';
import { isTruthy, iterate, lengthOf, numberOf, toStr, toText } from '../../values/python.js';
import { defineFilter } from '../library.js';
import { isOn } from './support.js';

const TRUE_WORDS = new Set(['yes', 'on', 'true', '1']);

const fallback = defineFilter({
  summary: 'Another value if this one is undefined or, with `boolean`, empty or false.',
  parameters: ['default_value?', 'boolean?'],
  acceptsUndefined: true,
  run: (value, [other = '', boolean]) =>
    value instanceof Undefined || (isOn(boolean) && !isTruthy(value)) ? other : value,
});

const length = defineFilter({ summary: 'The number of items or characters.', run: lengthOf });

export const BASIC_FILTERS = {
  default: fallback,
  d: fallback,
  length,
  count: length,
  bool: defineFilter({
    summary: 'True for `yes`, `on`, `true` and `1`, in any case; false for anything else.',
    run: (value) => (typeof value === 'string' ? TRUE_WORDS.has(value.toLowerCase()) : numberOf(value) === 1),
  }),
  string: defineFilter({ summary: 'The value as text.', run: toStr }),
  list: defineFilter({
    summary: 'The items of a list, the keys of a dictionary or the characters of text.',
    run: (value) => [...iterate(value)],
  }),
  ternary: defineFilter({
    summary: 'One value if this is true, another if it is false, and optionally a third if it is none.',
    parameters: ['true_val', 'false_val', 'none_val?'],
    acceptsUndefined: true,
    run(value, [ifTrue, ifFalse, ifNone = null]): Value {
      if (value === null && ifNone !== null) return ifNone;
      return isTruthy(value) ? ifTrue : ifFalse;
    },
  }),
  mandatory: defineFilter({
    summary: 'Fails if the value is undefined.',
    parameters: ['msg?'],
    acceptsUndefined: true,
    run(value, [message = null]) {
      if (!(value instanceof Undefined)) return value;
      if (message !== null) throw new PlayError(toText(message));
      const name = /^('.*') is undefined$/.exec(value.reason)?.[1];
      throw new PlayError(`Mandatory variable ${name ? `${name} not defined.` : `not defined: ${value.reason}`}`, {
        hint: value.suggest?.(),
      });
    },
  }),
  type_debug: defineFilter({ summary: "Python's name for the value's type.", acceptsUndefined: true, run: typeName }),
};
