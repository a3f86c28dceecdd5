import { Float, isDict, isInteger, type Value } from '../../values/model.js';
import { Callable, Undefined } from '../../values/python-objects.js';
import { callStringMethod } from '../../values/python-strings.js';
import { isIterable, isTruthy, numberOf, toText } from '../../values/python.js';
import { isOn } from '../filters/support.js';
import { defineTest, type Test } from '../library.js';
import { Markup } from '../markup.js';

export function simpleTest(summary: string, holds: (value: Value) => boolean): Test {
  return defineTest({ summary, run: (value) => holds(value) });
}

/** An undefined value is of no kind, as it was before ansible-core 2.19. */
function kind(summary: string, holds: (value: Value) => boolean): Test {
  return { ...simpleTest(summary, holds), acceptsUndefined: true };
}

function truth(wanted: boolean): Test {
  return defineTest({
    summary: `Counts as ${wanted}. With \`convert_bool\`, words such as \`no\` count as false.`,
    parameters: ['convert_bool?'],
    run(value, [convert]) {
      const spellsFalse = isOn(convert) && typeof value === 'string' && /^(?:no?|off|0|f|false)$/i.test(value.trim());
      return (isTruthy(value) && !spellsFalse) === wanted;
    },
  });
}

const none = kind('Is none.', (value) => value === null);
const nan = simpleTest(
  'Is the float that is not a number.',
  (value) => value instanceof Float && Number.isNaN(value.value),
);

export const KIND_TESTS = {
  defined: kind('Has a value.', (value) => !(value instanceof Undefined)),
  undefined: kind('Has no value.', (value) => value instanceof Undefined),
  none,
  null: none,
  boolean: kind('Is true or false.', (value) => typeof value === 'boolean'),
  true: kind('Is the boolean true.', (value) => value === true),
  false: kind('Is the boolean false.', (value) => value === false),
  integer: kind('Is a whole number.', isInteger),
  float: kind('Is a decimal number.', (value) => value instanceof Float),
  number: kind('Is a number or a boolean.', (value) => numberOf(value) !== undefined),
  string: kind('Is text.', (value) => typeof value === 'string'),
  mapping: kind('Is a dictionary.', isDict),
  sequence: simpleTest('Has a length and items: a list, text or a dictionary.', isIterable),
  iterable: simpleTest('Can be looped over.', isIterable),
  callable: simpleTest('Is a function or macro.', (value) => value instanceof Callable),
  vault_encrypted: defineTest({
    summary: 'Is the text of a `!vault` value.',
    run: (value, _, { context }) => typeof value === 'string' && context.services.files.wasVaulted(value),
  }),
  escaped: simpleTest('Is marked as HTML, as by `escape` or `safe`.', (value) => value instanceof Markup),
  lower: simpleTest('Is in lower case.', (value) => callStringMethod(toText(value), 'islower') === true),
  upper: simpleTest('Is in upper case.', (value) => callStringMethod(toText(value), 'isupper') === true),
  truthy: truth(true),
  falsy: truth(false),
  nan,
  isnan: nan,
  filter: defineTest({
    summary: 'Is the name of a filter.',
    run: (value, _, evaluation) => evaluation.has('filter', toText(value)),
  }),
  test: defineTest({
    summary: 'Is the name of a test.',
    run: (value, _, evaluation) => evaluation.has('test', toText(value)),
  }),
};
