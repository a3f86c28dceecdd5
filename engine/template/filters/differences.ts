import { structuredPatch } from 'diff';
import { hunkLines } from '../../support/hunks.js';
import { dumpJson } from '../../values/json.js';
import type { Value } from '../../values/model.js';
import { iterate, toText } from '../../values/python.js';
import { compileRegex } from '../../values/regex.js';
import { defineFilter } from '../library.js';
import { isOn, oneOf, requireDict, requireList } from './support.js';
import { splitLines } from './text.js';

const NATIVE = 'ansible.utils.native';

function asLines(value: Value): string {
  if (typeof value === 'string') return value.replaceAll('\r\n', '\n');
  const lines = Array.isArray(value) ? value.map(toText) : [dumpJson(value, { indent: 4, sortKeys: true })];
  return lines.map((line) => `${line}\n`).join('');
}

/** The patterns under `plugin.vars.skip_lines`. */
function skippedLines(plugin: Value): Value[] {
  const settings = requireDict(plugin);
  oneOf("the plugin's name", settings.get('name') ?? NATIVE, [NATIVE]);
  return requireList(requireDict(settings.get('vars') ?? new Map()).get('skip_lines') ?? []);
}

function without(patterns: Value[], value: Value): Value {
  if (patterns.length === 0) return value;
  const lines = typeof value === 'string' ? splitLines(value) : iterate(value);
  return lines.filter((line) => !patterns.some((pattern) => compileRegex(toText(pattern)).match(toText(line))));
}

export const DIFFERENCE_FILTERS = {
  'ansible.utils.fact_diff': defineFilter({
    summary: 'Text that spells the list of lines in a unified diff from this value to another.',
    parameters: ['after', 'plugin?', 'common?'],
    run(before, [after, plugin, common]) {
      const patterns = skippedLines(plugin ?? new Map());
      const [old = '', changed = ''] = [before, after].map((value) => asLines(without(patterns, value)));
      const hunks = structuredPatch('', '', old, changed, '', '', { context: 3 }).hunks.flatMap(hunkLines);
      const lines = hunks.length === 0 ? [] : ['--- before', '+++ after', ...hunks, ''];
      return toText(isOn(common) ? lines.filter((line) => !/^[-+]/.test(line)) : lines);
    },
  }),
};
