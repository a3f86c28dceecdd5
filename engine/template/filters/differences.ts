import { structuredPatch } from 'diff';
import { dumpJson } from '../../values/json.js';
import type { Value } from '../../values/model.js';
import { toText } from '../../values/python.js';
import { defineFilter } from '../library.js';

function asLines(value: Value): string {
  if (typeof value === 'string') return value.replaceAll('\r\n', '\n');
  const lines = Array.isArray(value) ? value.map(toText) : [dumpJson(value, { indent: 4, sortKeys: true })];
  return lines.map((line) => `${line}\n`).join('');
}

function range(start: number, count: number): string {
  return count === 1 ? String(start) : `${count === 0 ? start - 1 : start},${count}`;
}

export const DIFFERENCE_FILTERS = {
  'ansible.utils.fact_diff': defineFilter({
    summary: 'The lines of a unified diff from this value to another.',
    parameters: ['after'],
    run(before, [after]) {
      const { hunks } = structuredPatch('', '', asLines(before), asLines(after), '', '', { context: 3 });
      const lines = hunks.flatMap((hunk) => [
        `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
        ...hunk.lines,
      ]);
      return lines.length === 0 ? [] : ['--- before', '+++ after', ...lines, ''];
    },
  }),
};
