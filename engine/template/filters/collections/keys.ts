import { type Dict, isDict, Tuple, type Value } from '../../../values/model.js';
import { requireText } from '../../../values/python-strings.js';
import { isTruthy, toText } from '../../../values/python.js';
import { compileRegex } from '../../../values/regex.js';
import { defineFilter, type Filter } from '../../library.js';
import { member } from '../dicts.js';
import { isOn, oneOf, requireDict, requireList } from '../support.js';

const MATCHERS = {
  equal: (key: string, target: string): boolean => key === target,
  starts_with: (key: string, target: string): boolean => key.startsWith(target),
  ends_with: (key: string, target: string): boolean => key.endsWith(target),
  regex: (key: string, target: string): boolean => compileRegex(target).match(key) !== undefined,
};

/** The new name of a key, or undefined to drop it. */
type Rename = (key: Value) => Value | undefined;
type Rule = (targets: Value[], matches: (key: Value, target: Value) => boolean) => Rename;

const keep: Rule = (targets, matches) => (key) => (targets.some((target) => matches(key, target)) ? key : undefined);
const remove: Rule = (targets, matches) => (key) => (targets.some((target) => matches(key, target)) ? undefined : key);
const replace: Rule = (targets, matches) => (key) => {
  const target = targets.find((candidate) => matches(key, member(candidate, 'before')));
  return target === undefined ? key : member(target, 'after');
};

function renamed(dict: Dict, rename: Rename, inner = (item: Value): Value => item): Dict {
  const result: Dict = new Map();
  for (const [key, item] of dict) {
    const name = rename(key);
    if (name !== undefined) result.set(name, inner(item));
  }
  return result;
}

function renamedThroughout(value: Value, rename: Rename): Value {
  const inner = (item: Value): Value => renamedThroughout(item, rename);
  return Array.isArray(value) ? value.map(inner) : isDict(value) ? renamed(value, rename, inner) : value;
}

/** Ansible also drops the items of lists that are false, and those that it has emptied of keys. */
function pruned(value: Value, rename: Rename): Value {
  const inner = (item: Value): Value => pruned(item, rename);
  if (!Array.isArray(value)) return isDict(value) ? renamed(value, rename, inner) : value;
  return value
    .filter(isTruthy)
    .map(inner)
    .filter((item) => !isDict(item) || item.size > 0);
}

function keysFilter(summary: string, rule: Rule, apply: (value: Value, rename: Rename) => Value): Filter {
  return defineFilter({
    summary: `${summary} \`matching_parameter\` is \`equal\`, \`starts_with\`, \`ends_with\` or \`regex\`.`,
    parameters: ['target', 'matching_parameter?'],
    run(value, [target, how = 'equal']) {
      const matcher = MATCHERS[oneOf('matching_parameter', how, ['equal', 'starts_with', 'ends_with', 'regex'])];
      return apply(
        value,
        rule(Array.isArray(target) ? target : [target], (key, wanted) => matcher(toText(key), requireText(wanted))),
      );
    },
  });
}

const inEachItem = (value: Value, rename: Rename): Value =>
  requireList(value).map((item) => renamed(requireDict(item), rename));

function* leaves(value: Value, path: string): Generator<[string, Value]> {
  if (Array.isArray(value) && !(value instanceof Tuple) && value.length > 0) {
    for (const [index, item] of value.entries()) yield* leaves(item, `${path}[${index}]`);
  } else if (isDict(value) && value.size > 0) {
    for (const [key, item] of value) {
      const name = toText(key);
      yield* leaves(item, !path ? name : /^[a-z_]\w*$/i.test(name) ? `${path}.${name}` : `${path}['${name}']`);
    }
  } else yield [path, value];
}

export const KEY_FILTERS = {
  'community.general.keep_keys': keysFilter('Keeps only some keys in each dictionary of a list.', keep, inEachItem),
  'community.general.remove_keys': keysFilter('Drops some keys from each dictionary of a list.', remove, inEachItem),
  'community.general.replace_keys': keysFilter(
    'Renames keys, `before` to `after`, in each dictionary of a list.',
    replace,
    inEachItem,
  ),
  'ansible.utils.remove_keys': keysFilter(
    'Drops some keys at any depth, and the false and empty items of lists.',
    remove,
    pruned,
  ),
  'ansible.utils.replace_keys': keysFilter(
    'Renames keys, `before` to `after`, at any depth.',
    replace,
    renamedThroughout,
  ),
  'ansible.utils.to_paths': defineFilter({
    summary: 'Nested data as one dictionary, keyed by paths such as `a.b[0]`.',
    parameters: ['prepend?', 'wantlist?'],
    run(value, [prefix, asList]) {
      const isEmpty = (isDict(value) || Array.isArray(value)) && !isTruthy(value);
      const paths = isEmpty && !isOn(prefix) ? value : new Map(leaves(value, toText(prefix ?? '')));
      return isOn(asList) ? [paths] : paths;
    },
  }),
  'ansible.utils.get_path': defineFilter({
    summary: 'The value at a path such as `a.b[0]`.',
    parameters: ['path', 'wantlist?'],
    run(value, [path, asList], evaluation) {
      for (const [step, , quoted] of requireText(path).matchAll(/(['"])(.*?)\1|[^.[\]]+/g)) {
        value = evaluation.item(value, quoted ?? (/^-?\d+$/.test(step) ? Number(step) : step));
      }
      return isOn(asList) ? [value] : value;
    },
  }),
  'ansible.utils.index_of': defineFilter({
    summary: 'The index of the item that passes a test, or a list of them if there is not just one.',
    parameters: ['test', 'value?', 'key?', 'wantlist?', 'fail_on_missing?'],
    run(value, [test, other = null, key = null, asList, mustHaveKey], evaluation) {
      const [, negation, name = ''] = /^(not |!(?!=))?(.*)$/s.exec(requireText(test))!;
      const passes = (item: Value): boolean =>
        evaluation.callTest(name, item, other === null ? [] : [other]) === !negation;
      const indexes = requireList(value).flatMap((item, index) => {
        if (key !== null && !isOn(mustHaveKey) && !requireDict(item).has(key)) return [];
        return passes(key === null ? item : member(item, key)) ? [index] : [];
      });
      return indexes.length === 1 && !isOn(asList) ? indexes[0]! : indexes;
    },
  }),
};
