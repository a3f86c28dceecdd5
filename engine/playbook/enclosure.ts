import type { Layer } from '../values/layer.js';
import { type Dict, isDict, sourceText, type Value } from '../values/model.js';
import { checkVariableName, isVariableName } from '../values/names.js';
import { keyPositionOf } from '../values/positions.js';
import { toText } from '../values/python.js';
import { written, writtenList } from './keywords.js';
import { type Enclosure, INHERITED_KEYWORDS, type InheritedKeyword } from './tree.js';

const inherited: ReadonlySet<Value> = new Set(INHERITED_KEYWORDS);

export function outermost(folder: string): Enclosure {
  const none = { when: [], tags: [], environment: [], moduleDefaults: [], collections: [], vars: [], params: [] };
  return { ...none, keywords: {}, role: undefined, folders: [folder] };
}

/** The `vars` of a play, role, block or task. */
export function varsOf(source: Dict, label: string): Layer[] {
  const variables = source.get('vars');
  if (!isDict(variables)) return [];
  for (const name of variables.keys())
    if (!isVariableName(name)) checkVariableName(name, keyPositionOf(variables, name));
  return [{ label, variables }];
}

function extended<T>(outer: readonly T[], own: readonly T[]): readonly T[] {
  return own.length === 0 ? outer : [...outer, ...own];
}

/** Adds the keywords of `source` to those around it. Without a `varsLabel`, its `vars` are left to the caller. */
export function enclose(outer: Enclosure, source: Dict, varsLabel?: string): Enclosure {
  let { keywords } = outer;
  for (const key of source.keys()) {
    const own = inherited.has(key) ? written(source, key as string) : undefined;
    if (own) keywords = { ...keywords, [key as string]: [own, ...(keywords[key as InheritedKeyword] ?? [])] };
  }
  const collections = writtenList(source, 'collections').map(({ value }) => sourceText(value) ?? toText(value));
  return {
    ...outer,
    keywords,
    when: extended(outer.when, writtenList(source, 'when')),
    tags: extended(outer.tags, writtenList(source, 'tags')),
    environment: extended(outer.environment, writtenList(source, 'environment')),
    moduleDefaults: extended(outer.moduleDefaults, writtenList(source, 'module_defaults')),
    collections: collections.length === 0 ? outer.collections : [...collections, ...outer.collections],
    vars: varsLabel ? extended(outer.vars, varsOf(source, varsLabel)) : outer.vars,
  };
}
