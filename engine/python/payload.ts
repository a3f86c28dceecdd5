import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Extensions } from '../plugins/extensions.js';
import { isFile } from '../values/local-files.js';
import type { AnsibleCore } from './ansible-core.js';
import { importsOf } from './imports.js';

/** Python files by their path on the host. A character stands for a byte. */
export type Payload = ReadonlyMap<string, string>;

/** The file of a payload that starts its module. */
export const RUNNER = 'play_host.py';

const SHARED = /^(?:ansible|ansible_collections\.(\w+\.\w+)\.plugins)\.module_utils\.(.+)/;

/** What ansible-core imports by a computed name. The last two came with 2.19. */
const ALWAYS = [
  'basic',
  '_internal._json._profiles._module_legacy_c2m',
  '_internal._json._profiles._module_legacy_m2c',
];

function parentOf(name: string): string {
  return name.slice(0, Math.max(0, name.lastIndexOf('.')));
}

class Gathering {
  readonly files = new Map<string, string>();
  private readonly seen = new Set<string>();

  constructor(
    private readonly core: AnsibleCore,
    private readonly extensions: Extensions,
  ) {}

  add(name: string, text: string, isPackage = false): void {
    this.files.set(`${name.replaceAll('.', '/')}${isPackage ? '/__init__' : ''}.py`, text);
    for (let parent = parentOf(name); parent; parent = parentOf(parent)) {
      const marker = `${parent.replaceAll('.', '/')}/__init__.py`;
      if (!this.files.has(marker)) this.files.set(marker, '');
    }
    for (const imported of importsOf(text, isPackage ? name : parentOf(name))) this.follow(imported);
  }

  follow(name: string): void {
    const [, collection, inner] = SHARED.exec(name) ?? [];
    if (!inner || this.seen.has(name)) return;
    this.seen.add(name);
    this.follow(parentOf(name));
    const paths = this.rootsOf(collection)
      .map((root) => join(root, ...inner.split('.')))
      .flatMap((stem) => [join(stem, '__init__.py'), `${stem}.py`]);
    const path = paths.find(isFile);
    if (path) this.add(name, readFileSync(path, 'latin1'), path.endsWith('/__init__.py'));
    else if (collection || !inner.includes('.')) this.followRedirect(name, collection ?? 'ansible.builtin', inner);
  }

  private rootsOf(collection: string | undefined): string[] {
    if (!collection) return [...this.extensions.foldersOf('module_utils'), join(this.core.folder, 'module_utils')];
    const root = this.extensions.collections.find(collection);
    return root ? [join(root, 'plugins/module_utils')] : [];
  }

  private followRedirect(name: string, collection: string, inner: string): void {
    const moved = this.extensions.collections.route(collection, 'module_utils', inner).redirect;
    const target = moved?.replace(
      /^(?!ansible_collections\.)(\w+\.\w+)\./,
      'ansible_collections.$1.plugins.module_utils.',
    );
    if (target) this.add(name, `import sys\nimport ${target} as moved\nsys.modules[__name__] = moved\n`);
  }
}

/** A module, under its dotted name, with all the shared code that it imports. */
export function payloadOf(name: string, source: string, core: AnsibleCore, extensions: Extensions): Payload {
  const gathering = new Gathering(core, extensions);
  gathering.add(name, source);
  for (const inner of ALWAYS) gathering.follow(`ansible.module_utils.${inner}`);
  return gathering.files.set(RUNNER, readFileSync(join(import.meta.dirname, 'host.py'), 'latin1'));
}
