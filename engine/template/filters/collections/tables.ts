import { PlayError } from '../../../values/errors.js';
import type { Dict, Value } from '../../../values/model.js';
import { requireText } from '../../../values/python-strings.js';
import { toText } from '../../../values/python.js';
import { defineFilter } from '../../library.js';
import { isOn, oneOf, requireDict, requireList } from '../support.js';

function section([name, options]: [Value, Value]): string {
  const lines = Array.from(
    requireDict(options),
    ([key, value]) => `${toText(key)} = ${toText(value).replaceAll('\n', '\n\t')}\n`,
  );
  return `[${toText(name)}]\n${lines.join('')}`;
}

export const TABLE_FILTERS = {
  to_ini: defineFilter({
    summary: 'A dictionary of sections as INI text.',
    run(value) {
      const sections = [...requireDict(value)];
      if (sections.length === 0) throw new PlayError('the dictionary is empty');
      return sections
        .sort(([a], [b]) => Number(b === 'DEFAULT') - Number(a === 'DEFAULT'))
        .map(section)
        .join('\n');
    },
  }),
};
