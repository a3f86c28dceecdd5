import { structuredPatch } from 'diff';
import { hunkLines } from '../../support/hunks.js';
import { dumpJson } from '../../values/json.js';
import type { Value } from '../../values/model.js';
import { toText } from '../../values/python.js';
import { defineFilter } from '../library.js';

function asLines(value: Value): string {
  if (typeof value === 'string') return value.replaceAll('\r\n', '\n');
  const lines = Array.isArray(value) ? value.map(toText) : [dumpJson(value, { indent: 4, sortKeys: true })];
  return lines.map((line) => `${line}\n`).join('');
}

export const DIFFERENCE_FILTERS = {
  'ansible.utils.fact_diff': defineFilter({
    summary: 'The lines of a unified diff from this value to another.',
    parameters: ['after'],
    run(before, [after]) {
      const { hunks } = structuredPatch('', '', asLines(before), asLines(after), '', '', { context: 3 });
      const lines = hunks.flatMap(hunkLines);
      return lines.length === 0 ? [] : ['--- before', '+++ after', ...lines, ''];
    },
  }),
};
