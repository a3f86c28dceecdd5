import type { Project } from '../project.js';
import { toDict } from '../values/convert.js';
import type { Layer } from '../values/layer.js';
import { mergeDicts } from '../values/merge.js';
import { type Dict, hasTemplateSyntax, isDict, sourceText, type Value, Vaulted } from '../values/model.js';
import { isProjectText } from '../values/project-text.js';
import { compare, toText } from '../values/python.js';
import { cachedFacts } from '../vars/host-state.js';
import { type Group, type HostNode, PRIORITY, reach } from './host-graph.js';

/** Variables that a run sets for itself, which no listing shows. */
const MAGIC = `ansible_config_file ansible_diff_mode ansible_facts ansible_forks ansible_inventory_sources ansible_limit
  ansible_playbook_python ansible_run_tags ansible_skip_tags ansible_verbosity ansible_version group_names groups
  inventory_dir inventory_file inventory_hostname inventory_hostname_short playbook_dir`.split(/\s+/);

export interface ListingOptions {
  /** Keep group variables on their groups, and not on each host. */
  readonly exported: boolean;
  readonly playbookDir: string | undefined;
}

/** Converts a value's scalars and keys. A part that needs no change is not copied. */
function mapScalars(value: Value, convert: (scalar: Value) => Value, key = (same: Value) => same): Value {
  if (!Array.isArray(value) && !isDict(value)) return convert(value);
  const inner = (item: Value): Value => mapScalars(item, convert, key);
  if (Array.isArray(value)) {
    const items = value.map(inner);
    return items.every((item, index) => item === value[index]) ? value : items;
  }
  let copy: Dict | undefined;
  value.forEach((item, name) => {
    const [newName, newItem] = [key(name), inner(item)];
    if (newName === name && newItem === item) return;
    copy ??= new Map(value);
    if (newName !== name) copy.delete(name);
    copy.set(newName, newItem);
  });
  return copy ?? value;
}

/** Marks the text that the project did not write, so that it is no template when the listing is read back. */
function withMarks(variables: Dict): Dict {
  return mapScalars(variables, (scalar) => {
    const isData = typeof scalar === 'string' && (hasTemplateSyntax(scalar) || !isProjectText(scalar));
    return isData ? new Map([['__ansible_unsafe', scalar]]) : scalar;
  }) as Dict;
}

function withoutEmpty(parts: Record<string, Value[] | Dict>): Dict {
  return new Map(Object.entries(parts).filter(([, part]) => (isDict(part) ? part.size : part.length) > 0));
}

/** An inventory in the shapes that `play inventory` prints. */
export class Listing {
  constructor(
    private readonly project: Project,
    private readonly options: ListingOptions,
  ) {}

  hostVariables(name: string): Dict {
    const { inventory, extraVarLayers, playbookDir, services } = this.project;
    if (!this.options.exported)
      return this.merge([...inventory.layers(name, playbookDir), ...cachedFacts(name, services), ...extraVarLayers]);
    return this.merge(
      inventory.finder.hostLayers(inventory.graph.find(name)!, inventory.varsRoots(this.options.playbookDir)),
    );
  }

  /** What an inventory script prints: each group by name, and the hosts' variables under `_meta`. */
  flat(hosts: readonly string[]): Dict {
    const shown = new Set(hosts);
    const listing: Dict = new Map();
    for (const group of reach([this.project.inventory.graph.all], 'children')) {
      const body = withoutEmpty({
        hosts: this.hostsOf(group).flatMap(({ name }) => (shown.has(name) ? name : [])),
        children: [...group.children].map(({ name }) => name),
        vars: this.options.exported ? withMarks(this.groupVariables(group)) : [],
      });
      if (body.size > 0) listing.set(group.name, body);
    }
    const variables = hosts.map((name): [string, Dict] => [name, withMarks(this.hostVariables(name))]);
    const hostvars = new Map(variables.filter(([, dict]) => dict.size > 0));
    return listing.set('_meta', toDict({ profile: 'inventory_legacy' }).set('hostvars', hostvars));
  }

  /** A YAML inventory. A group or a host is spelled out only where it first appears. */
  tree(hosts: readonly string[]): Dict {
    const shown = new Set(hosts);
    const seen = new Set<Group | HostNode>();
    const isFirst = (node: Group | HostNode): boolean => !seen.has(node) && Boolean(seen.add(node));
    const entries = (groups: Iterable<Group>): Dict => {
      const dict: Dict = new Map();
      for (const group of groups) {
        const body = isFirst(group) ? bodyOf(group) : undefined;
        if (body?.size !== 0) dict.set(group.name, body ?? new Map());
      }
      return dict;
    };
    const bodyOf = (group: Group): Dict => {
      const children = entries(group.children);
      const members = this.hostsOf(group).filter(({ name }) => shown.has(name));
      return withoutEmpty({
        children,
        hosts: new Map(members.map((host) => [host.name, isFirst(host) ? this.hostVariables(host.name) : new Map()])),
        vars: this.options.exported ? this.groupVariables(group) : [],
      });
    };
    return entries([this.project.inventory.graph.all]);
  }

  /** The lines of `--graph`. */
  *outline(group: Group, showsVariables: boolean, depth = 0): Generator<string> {
    const line = (text: string, level: number): string => (level ? `${'  |'.repeat(level)}--${text}` : text);
    const variableLines = (variables: Dict, level: number): string[] => {
      return [...variables]
        .sort(([a], [b]) => compare(toText(a), toText(b)))
        .map(([name, value]) => line(`{${toText(name)} = ${toText(this.revealed(value))}}`, level));
    };
    yield line(`@${group.name}:`, depth);
    for (const child of group.children) yield* this.outline(child, showsVariables, depth + 1);
    for (const { name } of this.hostsOf(group)) {
      yield line(name, depth + 1);
      if (showsVariables) yield* variableLines(this.hostVariables(name), depth + 2);
    }
    if (showsVariables) yield* variableLines(this.groupVariables(group), depth + 1);
  }

  private revealed(value: Value): Value {
    const { files } = this.project;
    return mapScalars(value, (scalar) =>
      scalar instanceof Vaulted ? files.decrypt(scalar) : (sourceText(scalar) ?? scalar),
    );
  }

  private hostsOf(group: Group): HostNode[] {
    return group.name === 'all' ? [] : [...group.hosts];
  }

  private groupVariables(group: Group): Dict {
    const { inventory } = this.project;
    const variables = this.merge(inventory.finder.ownLayers(group, inventory.varsRoots(this.options.playbookDir)));
    return group.priority === 1 ? variables : variables.set(PRIORITY, group.priority);
  }

  private merge(layers: readonly Layer[]): Dict {
    const dicts = layers.map(({ variables }) => variables);
    const merged = mergeDicts(dicts, this.project.settings.hashBehaviour === 'merge');
    for (const name of MAGIC) merged.delete(name);
    return merged;
  }
}
