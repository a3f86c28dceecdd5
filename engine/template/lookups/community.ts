import { PlayError } from '../../values/errors.js';
import { mergeDicts } from '../../values/merge.js';
import { type Dict, isDict, LazyDict, typeName, type Value } from '../../values/model.js';
import { requireDict, requireText } from '../../values/python-strings.js';
import { iterate } from '../../values/python.js';
import { Random } from '../../values/random.js';
import { compileRegex } from '../../values/regex.js';
import type { Evaluation, Family, Lookup } from '../library.js';
import { flag, type Options, text, wholeNumber } from './options.js';
import { CHARACTER_SETS, drawCharacters } from './password.js';

/** The order in which the required characters are drawn. */
const LEAST = ['min_numeric', 'min_lower', 'min_upper', 'min_special'];

function randomString(options: Options): string {
  const similar = flag(options, 'ignore_similar_chars', false) ? text(options, 'similar_chars', 'il1LoO0') : '';
  const set = (name: string): string[] => [...CHARACTER_SETS.get(name)!].filter((each) => !similar.includes(each));
  const special = text(options, 'override_special', '');
  const kinds = [
    { option: 'upper', least: 'min_upper', characters: set('ascii_uppercase') },
    { option: 'lower', least: 'min_lower', characters: set('ascii_lowercase') },
    { option: 'numbers', least: 'min_numeric', characters: set('digits') },
    { option: 'special', least: 'min_special', characters: special ? [...special] : set('punctuation') },
  ];
  const only = [...text(options, 'override_all', '')];
  const allowed = kinds.flatMap(({ option, characters }) => (flag(options, option, true) ? characters : []));
  const seed = text(options, 'seed', null);
  const random = seed === null ? undefined : new Random(seed);
  const required =
    only.length > 0
      ? []
      : LEAST.flatMap((least) =>
          drawCharacters(
            kinds.find((kind) => kind.least === least)!.characters,
            wholeNumber(options, least, 0),
            random,
          ),
        );
  const rest = drawCharacters(
    only.length > 0 ? only : allowed,
    wholeNumber(options, 'length', 8) - required.length,
    random,
  );
  // As in Ansible, seeded text is not shuffled.
  const drawn = random ? [...required, ...rest] : new Random(null).shuffled([...required, ...rest]);
  return flag(options, 'base64', false) ? Buffer.from(drawn.join('')).toString('base64') : drawn.join('');
}

/** The first key path at which two dicts both hold something that cannot be merged. */
function clash(low: Value, high: Value): string[] | undefined {
  if (Array.isArray(low) && Array.isArray(high)) return undefined;
  if (!isDict(low) || !isDict(high)) return [];
  for (const [key, value] of high) {
    const path = low.has(key) ? clash(low.get(key)!, value) : undefined;
    if (path) return [requireText(key), ...path];
  }
  return undefined;
}

/** The variables of each host in some groups or, with no groups, this host's. */
function variablesToMerge(groups: readonly Value[], evaluation: Evaluation): Dict[] {
  if (groups.length === 0) {
    return [
      new LazyDict(
        () => new Set(evaluation.context.scope.names()),
        (name) => evaluation.variable(requireText(name)),
      ),
    ];
  }
  const hosts = [...requireDict(evaluation.variable('hostvars')).values()].map(requireDict);
  const isMember = (host: Dict): boolean =>
    iterate(host.get('group_names') ?? []).some((group) => groups.includes(group));
  return groups.includes('all') ? hosts : hosts.filter(isMember);
}

function mergeVariables(pattern: string, options: Options, evaluation: Evaluation): Value {
  const { services } = evaluation.context;
  const kind = text(options, 'pattern_type', 'regex');
  const matches = (name: string): unknown =>
    kind === 'regex'
      ? compileRegex(pattern).search(name)
      : name[kind === 'prefix' ? 'startsWith' : 'endsWith'](pattern);
  const merge = (low: Value, [name, high]: [string, Value]): Value => {
    if (!Array.isArray(high) && !isDict(high)) throw new PlayError(`'${name}' is neither a list nor a dict`);
    if (low === null) return high;
    if (Array.isArray(low) && Array.isArray(high)) return [...low, ...high];
    if (!isDict(low) || !isDict(high)) throw new PlayError(`'${name}' cannot be merged into a ${typeName(low)}`);
    const [path, policy] = [clash(low, high), text(options, 'override', 'error')];
    if (path && policy === 'error') throw new PlayError(`'${name}' sets ${path.join('.')} again`);
    if (path && policy === 'warn') services.warn(`'${name}' sets ${path.join('.')} again`);
    return mergeDicts([low, high], true, 'append');
  };
  const matching = (variables: Dict): [string, Value][] =>
    [...variables.keys()]
      .map(requireText)
      .filter(matches)
      .sort()
      .map((name) => [name, evaluation.settle(variables.get(name)!)]);
  return variablesToMerge(iterate(options.get('groups') ?? []), evaluation)
    .flatMap(matching)
    .reduce(merge, options.get('initial_value') ?? null);
}

export const COMMUNITY_LOOKUPS: Family<Lookup> = {
  'community.general.merge_variables': {
    summary: 'The lists or dicts of all variables whose names match, merged in order of name.',
    options: ['pattern_type', 'initial_value', 'override', 'groups'],
    run: (terms, options, evaluation) => terms.map((term) => mergeVariables(requireText(term), options, evaluation)),
  },
  'community.general.random_string': {
    summary: 'Random text, from the kinds of character that you choose.',
    options: `base64 ignore_similar_chars length lower min_lower min_numeric min_special min_upper numbers override_all
      override_special seed similar_chars special upper`.split(/\s+/),
    run: (_, options, evaluation) => [evaluation.once(() => randomString(options))],
  },
};
