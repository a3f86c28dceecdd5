import { readdirSync } from 'node:fs';
import { extname, join } from 'node:path';
import { didYouMean } from '../values/suggest.js';
import type { ModuleDefinition, ModuleTable } from './define.js';

/** The modules that a run is handed. */
export interface ModuleSource {
  readonly table: ModuleTable;
  /** Makes a module of a file in a `library/` folder or a collection. */
  fromFile(name: string, path: string): Promise<ModuleDefinition>;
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
const NOT_MODULES = new Set(['.md', '.rst', '.txt', '.yml', '.yaml', '.ini', '.pyc', '.bak', '.swp', '.ps1']);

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
  private readonly loaded = new Map<string, Promise<ModuleDefinition>>();

  constructor(private readonly source: ModuleSource) {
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

  names(): string[] {
    return [...this.files.keys(), ...this.fullNames.keys()];
  }

  async find(name: string, search?: ModuleSearch): Promise<ModuleDefinition | MissingModule> {
    const short = builtinName(name);
    const path = name.startsWith('ansible.builtin.') ? undefined : this.files.get(short);
    if (path) return this.load(path, () => this.source.fromFile(short, path));

    const collection = short.slice(0, Math.max(0, short.lastIndexOf('.')));
    const renamed = FORMER_COLLECTIONS.get(collection);
    const own = this.fullNames.get(renamed ? `${renamed}.${shortName(name)}` : short);
    if (own) return this.load(own, async () => (await this.source.table[own]!()).default);
    return this.missing(name, short, search);
  }

  private load(key: string, create: () => Promise<ModuleDefinition>): Promise<ModuleDefinition> {
    if (!this.loaded.has(key)) this.loaded.set(key, create());
    return this.loaded.get(key)!;
  }

  private async missing(name: string, short: string, search?: ModuleSearch): Promise<MissingModule> {
    // Only a name of the same collection is a likely misspelling.
    const collection = name.slice(0, name.lastIndexOf('.') + 1);
    const hint = didYouMean(
      name,
      this.names().filter((known) => known.startsWith(collection) && !known.includes('.', collection.length)),
    );
    const fullName = short.split('.').length >= 3 ? short : await redirect(short);
    const inCollection = fullName !== undefined || (search !== undefined && search.collections.length > 0 && !hint);
    const message = inCollection
      ? `couldn't resolve module/action '${name}': play does not have ${fullName ?? 'it'}.`
      : `couldn't resolve module/action '${name}'. This often indicates a misspelling, missing collection, or incorrect module path.`;
    return { missing: name, inCollection, message, hint };
  }
}
