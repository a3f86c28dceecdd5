import { parseCsv } from '../../../values/csv.js';
import { PlayError } from '../../../values/errors.js';
import { parseIni } from '../../../values/ini.js';
import type { Dict, Value } from '../../../values/model.js';
import { requireText } from '../../../values/python-strings.js';
import { toText } from '../../../values/python.js';
import { defineFilter } from '../../library.js';
import { isOn, oneOf, parsing, requireDict, requireList } from '../support.js';

function section([name, options]: [Value, Value]): string {
  const lines = Array.from(
    requireDict(options),
    ([key, value]) => `${toText(key)} = ${toText(value).replaceAll('\n', '\n\t')}\n`,
  );
  return `[${toText(name)}]\n${lines.join('')}`;
}

export const TABLE_FILTERS = {
  from_csv: defineFilter({
    summary: 'The rows of CSV text as dictionaries, keyed by the first row or by `fieldnames`.',
    parameters: ['dialect?', 'fieldnames?', 'delimiter?', 'skipinitialspace?', 'strict?'],
    run(value, [dialect = 'excel', names = null, delimiter, skipSpaces, strict]) {
      const usual = oneOf('dialect', dialect, ['excel', 'excel-tab', 'unix']) === 'excel-tab' ? '\t' : ',';
      const options = { delimiter: toText(delimiter ?? usual), skipSpaces: isOn(skipSpaces), strict: isOn(strict) };
      const rows = parseCsv(requireText(value), options);
      const keys = names === null ? (rows.shift() ?? []) : requireList(names);
      return rows.map((row) => {
        const record: Dict = new Map(keys.map((key, index) => [key, row[index] ?? null]));
        return row.length > keys.length ? record.set(null, row.slice(keys.length)) : record;
      });
    },
  }),
  from_ini: defineFilter({
    summary: 'INI text as a dictionary of sections.',
    run: (value) =>
      parsing(value, (source) => {
        const sections = parseIni(source);
        const defaults = sections.get('DEFAULT') ?? new Map<string, string>();
        if (sections.delete('DEFAULT') && defaults.size > 0) sections.set('DEFAULT', defaults);
        return new Map(Array.from(sections, ([name, options]) => [name, new Map([...defaults, ...options])]));
      }),
  }),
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
