import { readdirSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { Extensions } from '../plugins/extensions.js';
import { statOf } from '../values/local-files.js';
import { didYouMean } from '../values/suggest.js';
import type { ModuleDefinition, ModuleTable } from './define.js';
import { collectionAction, collectionModule, type ModuleFile, NOT_MODULES, splitName } from './installed.js';

/** The modules that a run is handed. */
export interface ModuleSource {
  readonly table: ModuleTable;
  /** Makes a module of a file in a `library/` folder or a collection. */
  fromFile(file: ModuleFile, extensions: Extensions): Promise<Found>;
}

/** Where a task looks for its module, besides play's own. */
export interface ModuleSearch {
  readonly collections: readonly string[];
}

export interface MissingModule {
  readonly missing: string;
  /** Whether Ansible could have it, from a collection. If not, the name is a mistake. */
  readonly inCollection: boolean;
  readonly message: string;
  readonly hint: string | undefined;
}

const FORMER_COLLECTIONS = new Map([['community.kubernetes', 'kubernetes.core']]);
const MOST_REDIRECTS = 20;

export type Found = ModuleDefinition | MissingModule;

/** A module that Ansible has, or had, and play cannot run. */
export function unavailable(name: string, why: string, hint?: string): MissingModule {
  return { missing: name, inCollection: true, message: `couldn't resolve module/action '${name}': ${why}`, hint };
}

export function shortName(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

/** Drops `ansible.builtin.` or `ansible.legacy.` */
export function builtinName(name: string): string {
  return name.replace(/^ansible\.(builtin|legacy)\./, '');
}

/** The full name that Ansible redirects a short one to, if it moved to a collection. */
async function redirect(name: string): Promise<string | undefined> {
  const { default: collections } = await import('./short-names.json', { with: { type: 'json' } });
  for (const [collection, names] of Object.entries(collections)) {
    const padded = ` ${names} `;
    if (padded.includes(` ${name} `)) return `${collection}.${name}`;
    const renamed = padded.indexOf(` ${name}=`);
    if (renamed !== -1) return `${collection}.${padded.slice(renamed + name.length + 2).split(' ', 1)[0]}`;
  }
  return undefined;
}

/** Finds a module by any of the names that a playbook may give it. */
export class ModuleCatalog {
  private readonly fullNames = new Map<string, string>();
  private readonly libraries = new Set<string>();
  private readonly files = new Map<string, string>();
  private readonly loaded = new Map<string, Promise<Found>>();

  constructor(
    private readonly source: ModuleSource,
    readonly extensions: Extensions,
  ) {
    for (const name of Object.keys(source.table)) {
      this.fullNames.set(name, name);
      if (!this.fullNames.has(shortName(name))) this.fullNames.set(shortName(name), name);
    }
  }

  /** As in Ansible, a role's `library/` serves the whole run once the role is loaded, and the first of a name wins. */
  addLibrary(folder: string): void {
    if (this.libraries.has(folder)) return;
    this.libraries.add(folder);
    let entries: string[];
    try {
      entries = readdirSync(folder, { recursive: true, withFileTypes: true })
        .filter((entry) => !entry.isDirectory() && !NOT_MODULES.has(extname(entry.name)))
        .map((entry) => join(entry.parentPath, entry.name));
    } catch {
      return;
    }
    for (const path of entries.sort()) {
      const name = path.slice(path.lastIndexOf('/') + 1, path.length - extname(path).length);
      if (!this.files.has(name)) this.files.set(name, path);
    }
  }

  /** Takes in the modules and plugins that lie beside a playbook, or in a role. */
  addBeside(folder: string, owner: 'playbook' | 'role'): Promise<void> {
    this.addLibrary(join(folder, 'library'));
    return this.extensions.addBeside(folder, owner);
  }

  libraryNames(): string[] {
    return [...this.files.keys()];
  }

  names(): string[] {
    return [...this.files.keys(), ...this.fullNames.keys()];
  }

  async find(name: string, search?: ModuleSearch): Promise<Found> {
    const short = builtinName(name);
    const { collections } = this.extensions;
    const listed = name.includes('.') ? [] : (search?.collections ?? []);
    // Python is never asked about a name that play or the project has.
    const isKnown = this.fullNames.has(short) || this.files.has(short);
    for (const collection of listed.filter((entry) => !isKnown || collections.findOnPath(entry))) {
      const found = await this.inCollection(`${collection}.${name}`);
      if (found) return found;
    }
    const found =
      (name.startsWith('ansible.builtin.') ? undefined : this.inProject(short)) ??
      this.native(short) ??
      this.inCore(short);
    if (found) return found;
    const fullName = short.split('.').length >= 3 ? short : await redirect(short);
    return (
      (await (fullName === undefined ? undefined : this.inCollection(fullName))) ?? this.missing(name, fullName, search)
    );
  }

  private inProject(name: string): Promise<Found> | undefined {
    const action = this.extensions
      .foldersOf('action')
      .map((folder) => join(folder, `${name}.py`))
      .find((path) => statOf(path));
    const path = this.files.get(name) ?? action;
    if (path === undefined) return undefined;
    const importName = `ansible.legacy.${name}`;
    return this.fromFile({ name, path, importName, action: action ? { name, path: action } : undefined });
  }

  private native(name: string): Promise<Found> | undefined {
    const renamed = FORMER_COLLECTIONS.get(name.slice(0, Math.max(0, name.lastIndexOf('.'))));
    const own = this.fullNames.get(renamed ? `${renamed}.${shortName(name)}` : name);
    return own === undefined ? undefined : this.load(own, async () => (await this.source.table[own]!()).default);
  }

  private inCore(name: string): Promise<Found> | undefined {
    const folder = /^\w+$/.test(name) ? this.extensions.python.core?.folder : undefined;
    const path = folder && join(folder, 'modules', `${name}.py`);
    if (!path || !statOf(path)) return undefined;
    return this.fromFile({ name: `ansible.builtin.${name}`, path, importName: `ansible.modules.${name}` });
  }

  private async inCollection(fullName: string, hops = 0): Promise<Found | undefined> {
    const own = this.native(builtinName(fullName));
    if (own || !/^\w+\.\w+\.[\w.-]+$/.test(fullName)) return own;
    const { collections } = this.extensions;
    const [collection, inner] = splitName(fullName);
    if (!collections.find(collection)) return undefined;
    const { redirect: moved, removed } = collections.route(collection, 'modules', inner);
    if (removed !== undefined)
      return unavailable(fullName, `it has been removed from ${collection}. ${removed}`.trim());
    if (moved && hops < MOST_REDIRECTS)
      return (await this.inCollection(moved, hops + 1)) ?? this.missing(fullName, moved);
    const file = collectionModule(fullName, collections);
    if (file) return this.fromFile(file);
    const action = collectionAction(fullName, collections);
    return action && this.fromFile({ name: fullName, path: action.path, importName: fullName, action });
  }

  private fromFile(file: ModuleFile): Promise<Found> {
    return this.load(`${file.name} ${file.path}`, () => this.source.fromFile(file, this.extensions));
  }

  private load(key: string, create: () => Promise<Found>): Promise<Found> {
    if (!this.loaded.has(key)) this.loaded.set(key, create());
    return this.loaded.get(key)!;
  }

  private missing(name: string, fullName: string | undefined, search?: ModuleSearch): MissingModule {
    // Only a name of the same collection is a likely misspelling.
    const collection = name.slice(0, name.lastIndexOf('.') + 1);
    const hint = didYouMean(
      name,
      this.names().filter((known) => known.startsWith(collection) && !known.includes('.', collection.length)),
    );
    if (fullName !== undefined) {
      const [needed] = splitName(fullName);
      if (this.extensions.collections.find(needed))
        return unavailable(name, `the installed ${needed} has no such module.`, hint);
      const install = `Install its collection with 'play install collection ${needed}'. Modules written in Python also need ansible-core.`;
      return unavailable(name, `play does not have ${fullName}.`, hint ?? install);
    }
    if (search?.collections.length && !hint) return unavailable(name, 'play does not have it.');
    const message = `couldn't resolve module/action '${name}'. This often indicates a misspelling, missing collection, or incorrect module path.`;
    return { missing: name, inCollection: false, message, hint };
  }
}
