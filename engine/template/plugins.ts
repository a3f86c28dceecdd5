import { PlayError } from '../values/errors.js';
import { didYouMean } from '../values/suggest.js';
import { FILTERS } from './filters/index.js';
import type { Family, PluginKind, Plugins, ProjectPlugins, Table } from './library.js';
import { LOOKUPS } from './lookups/index.js';
import { suspendUntil } from './replay.js';
import { TESTS } from './tests/index.js';

export const BUILT_IN: { readonly [Kind in PluginKind]: Table<Plugins[Kind]> } = {
  filter: FILTERS,
  test: TESTS,
  lookup: LOOKUPS,
};

const indexes = new WeakMap<Table<unknown>, Map<string, string>>();
const families = new WeakMap<object, Family<unknown>>();

/** Every name that a table's plugins answer to, with the key of each. */
function indexOf(table: Table<unknown>): Map<string, string> {
  let index = indexes.get(table);
  if (index) return index;
  index = new Map();
  for (const key of Object.keys(table)) {
    const short = key.slice(key.lastIndexOf('.') + 1);
    if (short === key) index.set(`ansible.builtin.${key}`, key).set(`ansible.legacy.${key}`, key);
    else if (!index.has(short)) index.set(short, key);
    index.set(key, key);
  }
  indexes.set(table, index);
  return index;
}

export function hasPlugin(kind: PluginKind, name: string, own?: ProjectPlugins): boolean {
  return Boolean(own?.own(kind, name) ?? (indexOf(BUILT_IN[kind]).has(name) || own?.installed(kind, name)));
}

export function pluginNames(kind: PluginKind, own?: ProjectPlugins): string[] {
  return [...(own?.names(kind) ?? []), ...indexOf(BUILT_IN[kind]).keys()];
}

function pluginIn<Plugin extends object>(table: Table<Plugin>, name: string): Plugin | undefined {
  const key = indexOf(table).get(name);
  if (key === undefined) return undefined;
  const entry = table[key]!;
  if (typeof entry !== 'function') return entry;
  const family = families.get(entry) as Family<Plugin> | undefined;
  return family ? family[key] : suspendUntil(entry().then((loaded) => families.set(entry, loaded)));
}

/** A plugin by any of its names. The evaluation is suspended if its family has yet to be imported. */
export function findPlugin<Kind extends PluginKind>(kind: Kind, name: string, own?: ProjectPlugins): Plugins[Kind] {
  const plugin = own?.own(kind, name) ?? pluginIn<Plugins[Kind]>(BUILT_IN[kind], name) ?? own?.installed(kind, name);
  if (plugin) return plugin;
  const message = kind === 'lookup' ? `The lookup plugin '${name}' was not found` : `No ${kind} named '${name}'`;
  throw new PlayError(message, { hint: own?.whyMissing(kind, name) ?? didYouMean(name, pluginNames(kind, own)) });
}
