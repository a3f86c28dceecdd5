import { join } from 'node:path';
import type { AnsibleCore } from '../python/ansible-core.js';
import { isFolder, readLocalFile, statOf } from '../values/local-files.js';
import { isDict, sourceText, type Value } from '../values/model.js';
import { decodeText } from '../values/text.js';
import { parseYaml } from '../values/yaml.js';

/** What a collection's `meta/runtime.yml` says of one plugin. */
export interface Route {
  readonly redirect?: string;
  /** Why it is no longer there. */
  readonly removed?: string;
  /** The action plugin that runs in place of a module. */
  readonly action?: string;
}

function dig(value: Value | undefined, ...keys: string[]): Value | undefined {
  return keys.reduce((inner, key) => (isDict(inner) ? inner.get(key) : undefined), value);
}

function listOf(value: Value | undefined): Value[] {
  return value === undefined ? [] : [value].flat();
}

/** The folder that holds a collections path's namespaces. The path may name it or its parent. */
export function namespacesIn(path: string): string {
  return join(path.replace(/\/ansible_collections\/?$/, ''), 'ansible_collections');
}

/** The installed collections: beside a playbook, on the collections path, and in the user's Python. */
export class Collections {
  private readonly runtimes = new Map<string, Value>();

  constructor(
    private readonly roots: () => readonly string[],
    private readonly core: () => AnsibleCore | undefined,
  ) {}

  /** The folder of a collection such as `acme.tools`, if it can be found without asking Python. */
  findOnPath(name: string, roots = this.roots()): string | undefined {
    return roots.map((root) => join(namespacesIn(root), ...name.split('.'))).find(isFolder);
  }

  find(name: string): string | undefined {
    return this.findOnPath(name) ?? this.findOnPath(name, this.core()?.searchPath ?? []);
  }

  route(collection: string, kind: string, name: string): Route {
    const entry = dig(this.runtimeOf(collection), 'plugin_routing', kind, name);
    const tombstone = dig(entry, 'tombstone');
    return {
      redirect: sourceText(dig(entry, 'redirect')),
      removed: tombstone ? (sourceText(dig(tombstone, 'warning_text')) ?? '') : undefined,
      action: sourceText(dig(entry, 'action_plugin')),
    };
  }

  /** The `module_defaults` groups that a collection puts one of its modules in. */
  groupsOf(collection: string, module: string): string[] {
    const groups = dig(this.runtimeOf(collection), 'action_groups');
    if (!isDict(groups)) return [];
    const found = new Set<string>();
    const addHolders = (member: string, namesIn: (entry: Value) => Value[]): void => {
      for (const [group, entries] of groups as Map<string, Value>) {
        const names = listOf(entries).flatMap(namesIn);
        if (names.includes(member) || names.includes(`${collection}.${member}`)) found.add(group);
      }
    };
    addHolders(module, listOf);
    for (const group of found) addHolders(group, (entry) => listOf(dig(entry, 'metadata', 'extend_group')));
    return [...found];
  }

  private runtimeOf(collection: string): Value {
    const isCore = collection === 'ansible.builtin';
    const root = isCore ? this.core()?.folder : this.find(collection);
    const path = root && join(root, isCore ? 'config/ansible_builtin_runtime.yml' : 'meta/runtime.yml');
    if (!path || !statOf(path)) return null;
    if (!this.runtimes.has(path)) this.runtimes.set(path, parseYaml({ path, text: decodeText(readLocalFile(path)) }));
    return this.runtimes.get(path)!;
  }
}
