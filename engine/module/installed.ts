import { readdirSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { Collections } from '../plugins/collections.js';
import { isFile, statOf } from '../values/local-files.js';

/** A module that is not one of play's own. */
export interface ModuleFile {
  readonly name: string;
  readonly path: string;
  /** What Python would import it as. */
  readonly importName: string;
  readonly groups?: readonly string[];
  /** The action plugin that Ansible runs in its place. */
  readonly action?: { readonly name: string; readonly path: string };
}

export const NOT_MODULES = new Set([
  '.md',
  '.rst',
  '.txt',
  '.yml',
  '.yaml',
  '.ini',
  '.json',
  '.pyc',
  '.bak',
  '.swp',
  '.ps1',
]);

/** The collection and the rest of a name such as `acme.tools.deploy`. */
export function splitName(fullName: string): [collection: string, inner: string] {
  const parts = fullName.split('.');
  return [parts.slice(0, 2).join('.'), parts.slice(2).join('.')];
}

function pluginFile(kind: string, fullName: string, collections: Collections): string | undefined {
  const [collection, inner] = splitName(fullName);
  const root = collections.find(collection);
  if (!root) return undefined;
  const [name, ...above] = inner.split('.').reverse();
  const folder = join(root, 'plugins', kind, ...above.reverse());
  if (statOf(join(folder, `${name}.py`))) return join(folder, `${name}.py`);
  const others = statOf(folder) ? readdirSync(folder) : [];
  return others
    .filter((file) => file === name + extname(file) && !NOT_MODULES.has(extname(file)))
    .map((file) => join(folder, file))
    .find(isFile);
}

export function collectionAction(fullName: string, collections: Collections): ModuleFile['action'] {
  const [collection, inner] = splitName(fullName);
  const routed =
    collections.route(collection, 'modules', inner).action ??
    collections.route(collection, 'action', inner).redirect ??
    fullName;
  const name = routed.includes('.') ? routed : `${collection}.${routed}`;
  const path = pluginFile('action', name, collections);
  return path ? { name, path } : undefined;
}

export function collectionModule(name: string, collections: Collections): ModuleFile | undefined {
  const [collection, inner] = splitName(name);
  const path = pluginFile('modules', name, collections);
  if (!path) return undefined;
  const importName = `ansible_collections.${collection}.plugins.modules.${inner}`;
  return {
    name,
    path,
    importName,
    groups: collections.groupsOf(collection, inner),
    action: collectionAction(name, collections),
  };
}
