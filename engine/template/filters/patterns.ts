import { PlayError } from '../../values/errors.js';
import { tuple, type Value } from '../../values/model.js';
import { toIndex } from '../../values/python-operators.js';
import { requireText } from '../../values/python-strings.js';
import { toRepr, toText } from '../../values/python.js';
import { compileRegex, escapeRegex, type Regex } from '../../values/regex.js';
import { defineFilter } from '../library.js';
import { isOn, oneOf, warnOfOthers } from './support.js';

export function regexOf(pattern: Value, ignoreCase?: Value, multiline?: Value): Regex {
  return compileRegex(requireText(pattern), { ignoreCase: isOn(ignoreCase), multiline: isOn(multiline) });
}

function groupNamed(regex: Regex, reference: Value): number {
  const [, name, number] = /^\\(?:g<(\S+)>|(\d+))/.exec(requireText(reference)) ?? [];
  const group = name ?? number;
  if (group === undefined) throw new PlayError(`${toRepr(reference)} is not a group such as \\1 or \\g<name>`);
  return regex.groupNumber(group);
}

export const PATTERN_FILTERS = {
  regex_replace: defineFilter({
    summary: 'Replaces the matches of a regular expression.',
    parameters: ['pattern?', 'replacement?', 'ignorecase?', 'multiline?', 'count?', 'mandatory_count?'],
    run(value, [pattern = '', replacement = '', ignoreCase, multiline, count = 0, required = 0]) {
      const regex = regexOf(pattern, ignoreCase, multiline);
      const [text, made] = regex.subn(requireText(replacement), toText(value), toIndex(count));
      if (!isOn(required) || made === required) return text;
      throw new PlayError(`'${regex.pattern}' should match ${toText(required)} times, but matches ${made} times`);
    },
  }),
  regex_search: defineFilter({
    summary: 'The first match, or a list of the groups asked for, or none.',
    parameters: ['regex', '*groups', 'ignorecase?', 'multiline?', '**others'],
    run(value, [pattern, references, ignoreCase, multiline, others], evaluation) {
      warnOfOthers(others, [], evaluation);
      const regex = regexOf(pattern, ignoreCase, multiline);
      const groups = regex.search(toText(value))?.groups;
      if (!groups) return null;
      return references.length === 0
        ? groups[0]
        : references.map((reference) => groups[groupNamed(regex, reference)] ?? null);
    },
  }),
  regex_findall: defineFilter({
    summary: 'Every match, or the groups of every match.',
    parameters: ['regex', 'multiline?', 'ignorecase?'],
    run: (value, [pattern, multiline, ignoreCase]) =>
      regexOf(pattern, ignoreCase, multiline)
        .findall(toText(value))
        .map((found) => (Array.isArray(found) ? tuple(found) : found)),
  }),
  regex_escape: defineFilter({
    summary: 'Escapes text for use in a `python` or `posix_basic` regular expression.',
    parameters: ['re_type?'],
    run: (value, [kind = 'python']) =>
      oneOf('re_type', kind, ['python', 'posix_basic']) === 'python'
        ? escapeRegex(toText(value))
        : toText(value).replace(/[\][.^$*\\]/g, '\\$&'),
  }),
};
