import type { Inventory } from '../inventory/inventory.js';
import type { Enclosure } from '../playbook/tree.js';
import type { Scope, TemplateContext, TemplateServices } from '../template/context.js';
import { variableNow } from '../template/index.js';
import type { Layer } from '../values/layer.js';
import { type Dict, LazyDict, type Value } from '../values/model.js';
import { lookUp } from './layers.js';
import { MAGIC, type MagicSource, type Viewpoint } from './magic.js';
import type { PlayVariables } from './play-variables.js';
import { Unknowable } from './unknowable.js';

/** What all scopes of a run share. */
export interface World {
  readonly inventory: Inventory;
  readonly services: TemplateServices;
  readonly hostvars: Dict;
  readonly playbookFolder: string;
  /** What `ansible_host` and its kin are for a task when no variable sets them. */
  connectionDefault(name: string, scope: VariableScope): Value | undefined;
}

/** Ansible keeps these among a host's own variables, where a playbook can override them. */
const OF_THE_HOST = new Set(['inventory_hostname', 'inventory_hostname_short', 'group_names']);
/** `ansible_host` and its kin, with the field of a connection that each stands for. */
export const CONNECTION_FIELD = /^ansible_(?:ssh_)?(host|user|port|timeout|connection|private_key_file)$/;
const NOT_LISTED = new Set(['vars', 'hostvars']);

function searchPathOf({ role, folders }: Enclosure, playbookFolder: string): string[] {
  const path: string[] = [];
  for (let link = role; link; link = link.parent) path.push(link.role.path);
  return [...new Set([...path, folders[0]!, playbookFolder])];
}

/** The variables seen from one place. */
export class VariableScope implements Scope, MagicSource {
  readonly host: string | undefined;
  readonly play: PlayVariables | undefined;
  readonly enclosure: Enclosure | undefined;
  private readonly merge: boolean;
  private made: TemplateContext | undefined;

  constructor(
    private readonly world: World,
    { host, play, enclosure }: Viewpoint,
    /** Weakest first. */
    readonly layers: readonly Layer[],
  ) {
    [this.host, this.play, this.enclosure] = [host, play, enclosure];
    this.merge = world.services.settings.hashBehaviour === 'merge';
  }

  get inventory(): Inventory {
    return this.world.inventory;
  }
  get hostvars(): Dict {
    return this.world.hostvars;
  }
  get playbookFolder(): string {
    return this.play?.head.folder ?? this.world.playbookFolder;
  }
  get searchPath(): readonly string[] {
    return this.enclosure ? searchPathOf(this.enclosure, this.playbookFolder) : [this.playbookFolder];
  }
  get context(): TemplateContext {
    return (this.made ??= { scope: this, searchPath: this.searchPath, services: this.world.services });
  }

  /** A variable as some layer sets it. */
  stored(name: string): Value | undefined {
    return lookUp(this.layers, name, this.merge);
  }

  get(name: string): Value | undefined {
    const magic = MAGIC.get(name)?.(this);
    if (magic !== undefined) return OF_THE_HOST.has(name) ? (this.stored(name) ?? magic) : magic;
    const value = this.stored(name);
    if (value instanceof Unknowable) value.raise(name);
    return value === undefined && this.enclosure ? this.world.connectionDefault(name, this) : value;
  }

  /** Whether a fact of this name would be seen here, or else something stronger. */
  yieldsToFact(name: string): boolean {
    const above = this.layers.slice(this.layers.findIndex(({ label }) => label === 'facts') + 1);
    return !MAGIC.has(name) && lookUp(above, name, false) === undefined;
  }

  names(): Set<string> {
    const names = new Set<string>();
    for (const { variables } of this.layers)
      for (const name of variables.keys()) if (typeof name === 'string') names.add(name);
    for (const [name, magic] of MAGIC) if (magic(this) !== undefined) names.add(name);
    return names;
  }

  /** As `vars` and `hostvars[host]` show it: each variable is evaluated here when it is read. */
  asDict(): Dict {
    const holds = (name: Value): name is string => typeof name === 'string' && this.get(name) !== undefined;
    return new LazyDict(
      () => [...this.names()].filter((name) => !NOT_LISTED.has(name)),
      (name) => (typeof name === 'string' ? variableNow(name, this.context) : undefined),
      holds,
    );
  }
}
