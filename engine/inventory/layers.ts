import { join } from 'node:path';
import type { Settings } from '../config/settings.js';
import type { Layer } from '../values/layer.js';
import type { Dict } from '../values/model.js';
import type { ProjectFiles } from '../values/project-files.js';
import { compare } from '../values/python.js';
import { type Group, type HostGraph, type HostNode, reach } from './host-graph.js';
import { VarsFolder } from './vars-folders.js';

/** The folders whose `group_vars` and `host_vars` count. */
export interface VarsRoots {
  readonly inventory: readonly string[];
  readonly playbook: readonly string[];
}

function labelled(label: string, dicts: readonly Dict[]): Layer[] {
  return dicts.map((variables) => ({ label, variables }));
}

/** A file beside both the inventory and the playbook counts once, at its higher place. */
function withoutRepeats(layers: Layer[]): Layer[] {
  const last = new Map(layers.map(({ variables }, index) => [variables, index]));
  return layers.filter(({ variables }, index) => last.get(variables) === index);
}

/** The longest way down from `all` to each group. */
function depthsOf(groups: ReadonlySet<Group>): Map<Group, number> {
  const waiting = new Map([...groups].map((group) => [group, group.parents.size]));
  const below = new Map([...groups].map((group): [Group, Group[]] => [group, []]));
  for (const group of groups) for (const parent of group.parents) below.get(parent)!.push(group);
  const depths = new Map([...groups].filter(({ parents }) => parents.size === 0).map((group) => [group, 0]));
  for (const [group, depth] of depths) {
    for (const child of below.get(group)!) {
      waiting.set(child, waiting.get(child)! - 1);
      if (waiting.get(child) === 0) depths.set(child, depth + 1);
    }
  }
  return depths;
}

/** A host's groups but for `all`, with those whose variables win last: by depth, then priority, then name. */
function rankedGroups(host: HostNode, all: Group): Group[] {
  const depths = depthsOf(reach(host.groups, 'parents'));
  return [...depths.keys()]
    .filter((group) => group !== all)
    .sort((a, b) => depths.get(a)! - depths.get(b)! || a.priority - b.priority || compare(a.name, b.name));
}

/** Works out the layers of each host's variables. Hosts in the same groups share their group layers. */
export class LayerFinder {
  private readonly folders = new Map<string, VarsFolder>();
  private readonly byGroups = new Map<string, readonly Layer[]>();

  constructor(
    private readonly graph: HostGraph,
    private readonly files: ProjectFiles,
    private readonly settings: Settings,
  ) {}

  /** Must be called when the groups change. */
  forget(): void {
    this.byGroups.clear();
  }

  /** Lowest precedence first. */
  layersOf(host: HostNode, roots: VarsRoots): Layer[] {
    const key = [...roots.inventory, '', ...roots.playbook, '', ...[...host.groups].map(({ name }) => name)].join('\0');
    let shared = this.byGroups.get(key);
    if (!shared) this.byGroups.set(key, (shared = this.groupLayers(rankedGroups(host, this.graph.all), roots)));
    return [...shared, ...this.hostLayers(host, roots)];
  }

  /** What is set on the host itself. */
  hostLayers(host: HostNode, roots: VarsRoots): Layer[] {
    const listed = labelled('inventory host vars', host.variables);
    const filed = this.filed(roots, 'inventory', 'host_vars', [host]).concat(
      this.filed(roots, 'playbook', 'host_vars', [host]),
    );
    return filed.length === 0 ? listed : withoutRepeats([...listed, ...filed]);
  }

  /** What is set on the group itself. */
  ownLayers(group: Group, roots: VarsRoots): Layer[] {
    return withoutRepeats([
      ...this.listed([group]),
      ...this.filed(roots, 'inventory', 'group_vars', [group]),
      ...this.filed(roots, 'playbook', 'group_vars', [group]),
    ]);
  }

  private groupLayers(groups: Group[], roots: VarsRoots): Layer[] {
    const layers = this.settings.precedence.flatMap((step) => {
      const owners = step.startsWith('all_') ? [this.graph.all] : groups;
      if (!step.includes('_plugins_')) return this.listed(owners);
      return this.filed(roots, step.endsWith('_play') ? 'playbook' : 'inventory', 'group_vars', owners);
    });
    return withoutRepeats(layers);
  }

  private listed(groups: Group[]): Layer[] {
    return groups.flatMap(({ name, variables }) => labelled(`inventory group vars of ${name}`, variables));
  }

  private filed(roots: VarsRoots, side: keyof VarsRoots, kind: string, owners: { name: string }[]): Layer[] {
    if (this.settings.varsPlugins.length === 0) return [];
    return roots[side].flatMap((root) => {
      const folder = this.folder(root, kind);
      return owners.flatMap(({ name }) => labelled(`${side} ${kind}/${name}`, folder.variablesOf(name)));
    });
  }

  private folder(root: string, kind: string): VarsFolder {
    const key = `${root}/${kind}`;
    let folder = this.folders.get(key);
    if (!folder)
      this.folders.set(key, (folder = new VarsFolder(join(root, kind), this.files, this.settings.yamlExtensions)));
    return folder;
  }
}
