import { resolve } from 'node:path';
import { builtinModules, moduleSource } from '../../modules/index.js';
import { loadSettings } from '../config/settings.js';
import { arg } from '../module/arguments.js';
import { ModuleCatalog } from '../module/catalog.js';
import type { ModuleDefinition } from '../module/define.js';
import { INCLUDE_ARGS } from '../playbook/includes.js';
import { META_ACTIONS } from '../playbook/tree.js';
import { Extensions } from '../plugins/extensions.js';
import type { Filter, Lookup, PluginKind, Table } from '../template/library.js';
import { BUILT_IN } from '../template/plugins.js';
import { globLocal } from '../values/local-glob.js';

export const ENTRY_KINDS = ['module', 'filter', 'test', 'lookup'] as const;

/** All of a module but its code. */
export type Declared = Omit<ModuleDefinition, 'plan'>;

/** Something that the reference describes. `names` are its full names, or the short one where it needs no other. */
export type Entry = { readonly names: readonly string[] } & (
  | { readonly kind: 'module'; readonly declared: Declared }
  | { readonly kind: PluginKind; readonly declared: Filter | Lookup }
);

/** What a task may name in place of a module. */
const ACTIONS: readonly Declared[] = [
  {
    name: 'import_playbook',
    summary: 'Add the plays of another playbook. It stands in the list of plays.',
    args: {},
    notes: ['Its value is the file.'],
  },
  {
    name: 'import_role',
    summary: "Add a role's tasks when the playbook is read.",
    args: INCLUDE_ARGS.import_role,
    examples: [{ name: 'web' }],
  },
  {
    name: 'import_tasks',
    summary: 'Add a file of tasks when the playbook is read.',
    args: INCLUDE_ARGS.import_tasks,
    freeForm: 'file',
  },
  {
    name: 'include_role',
    summary: 'Run a role, chosen when the task is reached.',
    args: INCLUDE_ARGS.include_role,
    examples: [{ name: '{{ item }}' }],
  },
  {
    name: 'include_tasks',
    summary: 'Run a file of tasks, chosen when the task is reached.',
    args: INCLUDE_ARGS.include_tasks,
    freeForm: 'file',
  },
  {
    name: 'meta',
    summary: 'Act on the run itself.',
    args: { action: arg.choice(META_ACTIONS, 'What to do.') },
    freeForm: 'action',
  },
];

function grouped<T>(named: readonly (readonly [string, T])[]): { declared: T; names: string[] }[] {
  const names = new Map<T, string[]>();
  for (const [name, declared] of named) names.set(declared, [...(names.get(declared) ?? []), name]);
  return Array.from(names, ([declared, all]) => ({ declared, names: all }));
}

/** The project's own modules, then play's. */
export async function moduleEntries(catalog: ModuleCatalog): Promise<(Entry & { kind: 'module' })[]> {
  const named: [string, Declared][] = [];
  for (const name of catalog.libraryNames()) {
    const module = await catalog.find(name);
    if (!('missing' in module)) named.push([name, module]);
  }
  for (const [name, load] of Object.entries(builtinModules)) named.push([name, (await load()).default]);
  for (const action of ACTIONS) named.push([`ansible.builtin.${action.name}`, action]);
  return grouped(named).map((entry) => ({ kind: 'module', ...entry }));
}

export async function pluginEntries(kind: PluginKind, { extensions }: ModuleCatalog): Promise<Entry[]> {
  const table: Table<Filter | Lookup> = BUILT_IN[kind];
  const named: [string, Filter | Lookup][] = [];
  for (const name of extensions.names(kind)) {
    const own = extensions.own(kind, name);
    if (own) named.push([name, own]);
  }
  for (const [name, entry] of Object.entries(table))
    named.push([name, typeof entry === 'function' ? (await entry())[name]! : entry]);
  return grouped(named).map((entry) => ({ kind, ...entry }));
}

/** The modules and plugins of the project in the current folder. */
export async function nearbyCatalog(): Promise<ModuleCatalog> {
  const settings = loadSettings();
  const catalog = new ModuleCatalog(moduleSource, await Extensions.open({ settings, warn: () => {} }, []));
  await catalog.addBeside(resolve(), 'playbook');
  for (const role of globLocal(resolve('roles/*'))) await catalog.addBeside(role, 'role');
  for (const folder of settings.library) catalog.addLibrary(folder);
  return catalog;
}
