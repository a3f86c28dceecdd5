import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { INSTALL_HINT } from '../python/ansible-core.js';
import { ControllerPython, type PythonOptions } from '../python/controller.js';
import { pythonFilter, pythonLookup } from '../python/template-plugins.js';
import type { Filter, Lookup, PluginKind, Plugins, ProjectPlugins } from '../template/library.js';
import type { Warn } from '../values/errors.js';
import { isFile, isFolder } from '../values/local-files.js';
import { Collections } from './collections.js';
import { PythonFile } from './python-file.js';

type FolderKind = PluginKind | 'inventory' | 'action' | 'module_utils';

const FOLDERS = new Map<string, FolderKind>([
  ['filter_plugins', 'filter'],
  ['test_plugins', 'test'],
  ['lookup_plugins', 'lookup'],
  ['inventory_plugins', 'inventory'],
  ['action_plugins', 'action'],
  ['module_utils', 'module_utils'],
]);

const ONLY_IF_ENABLED = /(NEEDS|REQUIRES)_(ENABLED|WHITELIST) *= *True|CALLBACK_TYPE *= *.stdout/;

export function isScript(path: string): boolean {
  return /(?<!\.d)\.[cm]?[jt]s$/.test(path);
}

function entriesOf(folder: string): string[] {
  return isFolder(folder) ? readdirSync(folder).sort() : [];
}

/** What a project adds to play: its plugin folders, its collections, and the Python that runs them. */
export class Extensions implements ProjectPlugins {
  readonly folders: [kind: FolderKind, folder: string][] = [];
  readonly playbookFolders: string[] = [];
  readonly python: ControllerPython;
  readonly collections: Collections;
  private readonly roots = new Set<string>();
  private readonly scripts = { filter: new Map(), test: new Map(), lookup: new Map() } as Record<
    PluginKind,
    Map<string, Filter | Lookup>
  >;
  private readonly pythonFiles: Record<PluginKind, PythonFile[]> = { filter: [], test: [], lookup: [] };
  private readonly inPython = new Map<string, Filter | Lookup | undefined>();
  private readonly warn: Warn;

  private constructor(options: PythonOptions) {
    const { settings } = options;
    this.warn = options.warn;
    this.python = new ControllerPython(options, this);
    this.collections = new Collections(
      () => [...this.playbookFolders.map((folder) => join(folder, 'collections')), ...settings.collectionsPath],
      () => this.python.core,
    );
  }

  static async open(options: PythonOptions, playbookFolders: readonly string[]): Promise<Extensions> {
    const { settings } = options;
    const extensions = new Extensions(options);
    for (const folder of playbookFolders) await extensions.addBeside(folder, 'playbook');
    const { filterPlugins: filter, testPlugins: test, lookupPlugins: lookup, moduleUtils: module_utils } = settings;
    for (const [kind, folders] of Object.entries({
      filter,
      test,
      lookup,
      module_utils,
      action: settings.actionPlugins,
    }))
      for (const folder of folders) await extensions.addFolder(kind as FolderKind, folder);
    return extensions;
  }

  /** As in Ansible, a role's plugins serve the whole run once the role is loaded. */
  async addBeside(root: string, owner: 'playbook' | 'role'): Promise<void> {
    if (owner === 'playbook' && !this.playbookFolders.includes(root)) this.playbookFolders.push(root);
    if (this.roots.has(root)) return;
    this.roots.add(root);
    for (const name of entriesOf(root)) {
      if (FOLDERS.has(name)) await this.addFolder(FOLDERS.get(name)!, join(root, name));
      else if (name === 'callback_plugins' || name === 'vars_plugins') this.reportUnrun(join(root, name));
    }
  }

  foldersOf(wanted: FolderKind): string[] {
    return this.folders.flatMap(([kind, folder]) => (kind === wanted ? [folder] : []));
  }

  names(kind: PluginKind): string[] {
    return [...this.scripts[kind].keys(), ...this.pythonFiles[kind].flatMap(({ names }) => [...names])];
  }

  own<Kind extends PluginKind>(kind: Kind, name: string): Plugins[Kind] | undefined {
    const short = name.startsWith('ansible.legacy.') ? name.slice('ansible.legacy.'.length) : name;
    const script = this.scripts[kind].get(short) as Plugins[Kind] | undefined;
    if (script || !this.pythonFiles[kind].some((file) => file.defines(short, this.python))) return script;
    if (!this.python.core)
      this.warn(`The project's ${kind} '${name}' is written in Python, and needs ansible-core. ${INSTALL_HINT}`);
    return this.installed(kind, short);
  }

  installed<Kind extends PluginKind>(kind: Kind, name: string): Plugins[Kind] | undefined {
    const key = `${kind} ${name}`;
    if (!this.inPython.has(key)) {
      const make = (): Filter | Lookup =>
        kind === 'lookup' ? pythonLookup(this.python, name) : pythonFilter(this.python, kind, name);
      this.inPython.set(key, this.python.has(kind, name) ? make() : undefined);
    }
    return this.inPython.get(key) as Plugins[Kind] | undefined;
  }

  needsPython(kind: PluginKind, name: string): boolean {
    return this.inPython.get(`${kind} ${name}`) !== undefined;
  }

  whyMissing(kind: PluginKind, name: string): string | undefined {
    const mayBePython = this.names(kind).includes(name) || (name.includes('.') && !name.startsWith('ansible.builtin.'));
    return mayBePython && !this.python.core
      ? `A ${kind} written in Python needs ansible-core. ${INSTALL_HINT}`
      : undefined;
  }

  /** Ansible runs these unasked, so going without them must not pass in silence. */
  private reportUnrun(folder: string): void {
    for (const path of entriesOf(folder).map((name) => join(folder, name))) {
      if (/(?<!__)\.py$/.test(path) && !ONLY_IF_ENABLED.test(textOf(path)))
        this.warn(`play does not run the plugin ${path}.`);
    }
  }

  private async addFolder(kind: FolderKind, folder: string): Promise<void> {
    const paths = entriesOf(folder).map((name) => join(folder, name));
    if (paths.length === 0) return;
    this.folders.push([kind, folder]);
    if (kind !== 'filter' && kind !== 'test' && kind !== 'lookup') return;
    for (const [key, plugin] of this.inPython) if (!plugin) this.inPython.delete(key);
    for (const path of paths) {
      if (extname(path) === '.py') this.pythonFiles[kind].push(new PythonFile(kind, path, textOf(path)));
      const loaded = isScript(path) ? await (await import('./scripts.js')).loadPlugins(kind, path) : [];
      for (const [name, plugin] of loaded) if (!this.scripts[kind].has(name)) this.scripts[kind].set(name, plugin);
    }
  }
}

function textOf(path: string): string {
  return isFile(path) ? readFileSync(path, 'utf8') : '';
}
