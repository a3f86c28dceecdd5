import { userPath } from '../config/kinds.js';
import { PlayError } from '../values/errors.js';
import type { Layer } from '../values/layer.js';
import type { Dict, Value } from '../values/model.js';
import { equals } from '../values/python.js';
import { type Group, groupNamesOf, HostGraph, type HostNode, isLocalhost } from './host-graph.js';
import { LayerFinder, type VarsRoots } from './layers.js';
import { HostSelector, type Pattern, splitLimit, splitPattern } from './patterns.js';
import type { Reading } from './reader.js';
import { isHostList, readSource, rootOf } from './sources.js';

export interface InventoryOptions extends Omit<Reading, 'graph' | 'roots' | 'matchHosts'> {
  /** Files, folders, scripts and lists of hosts. */
  readonly sources: readonly string[];
  readonly limit?: Pattern;
}

/** The hosts of a run, their groups, and the variables that the inventory gives them. Callers must not change results. */
export class Inventory {
  readonly sources: readonly string[];
  graph!: HostGraph;
  finder!: LayerFinder;
  private readonly roots: readonly string[];
  private readonly limit: readonly string[] | undefined;
  /** What the run added, to be done again after a refresh. */
  private readonly additions: (() => void)[] = [];
  private readonly matches = new Map<string, string[]>();
  private withinLimit: ReadonlySet<string> | undefined;
  private groupMembers: Dict | undefined;

  private constructor(private readonly options: InventoryOptions) {
    this.sources = options.sources.map((source) => (isHostList(source) ? source : userPath(source)));
    this.roots = this.sources.flatMap(rootOf);
    const limit = splitLimit(options.limit ?? []);
    this.limit = options.limit?.length ? limit : undefined;
  }

  static async open(options: InventoryOptions): Promise<Inventory> {
    const inventory = new Inventory(options);
    await inventory.refresh();
    return inventory;
  }

  /** Reads the sources again. Hosts and groups that the run added stay. */
  async refresh(): Promise<void> {
    const { files, settings, warn } = this.options;
    const graph = new HostGraph(settings, warn);
    const matchHosts = (pattern: string): string[] => [
      ...new HostSelector(graph, () => {}).select(splitPattern(pattern)),
    ];
    let parsed = false;
    for (const source of this.sources) {
      if (await readSource(source, { ...this.options, graph, roots: this.roots, matchHosts })) parsed = true;
    }
    if (parsed) graph.settle();
    else if (settings.inventoryUnparsedIsFailed)
      throw new PlayError('No inventory was parsed, please check your configuration and options.');
    else if (settings.inventoryUnparsedWarning) warn('No inventory was parsed, only implicit localhost is available');
    for (const name of graph.groups.keys())
      if (graph.hosts.has(name)) warn(`Found both group and host with same name: ${name}`);
    graph.origin = new Map([
      ['inventory_file', null],
      ['inventory_dir', null],
    ]);
    this.graph = graph;
    this.finder = new LayerFinder(graph, files, settings);
    for (const repeat of this.additions.splice(0)) repeat();
    this.forget();
  }

  /** The hosts that a pattern selects, in order. With `limited`, only those within `--limit`. */
  match(pattern: Pattern, { limited = false } = {}): string[] {
    const key = JSON.stringify([pattern, limited]);
    let hosts = this.matches.get(key);
    if (!hosts) {
      hosts = [...this.select(splitPattern(pattern))];
      if (limited && this.limit) {
        const within = (this.withinLimit ??= this.limit.length > 0 ? this.select(this.limit) : new Set());
        hosts = hosts.filter((name) => within.has(name));
      }
      this.matches.set(key, hosts);
    }
    return hosts;
  }

  /** What a command checks before it starts: warns of an empty inventory, and fails if the limit leaves no host. */
  requireHosts(pattern = 'all'): string[] {
    const isEmpty = this.graph.hosts.size === 0;
    if (isEmpty && this.options.settings.localhostWarning && !isLocalhost(pattern)) {
      this.options.warn(
        "provided hosts list is empty, only localhost is available. Note that the implicit localhost does not match 'all'",
      );
    }
    const hosts = this.match(pattern, { limited: true });
    if (hosts.length > 0 || isEmpty) return hosts;
    throw new PlayError('Specified inventory, host pattern and/or --limit leaves us with no hosts to target.');
  }

  /** Also true of `localhost`, `127.0.0.1` and `::1`, which need not be listed. */
  hasHost(name: string): boolean {
    return this.graph.hosts.has(name) || isLocalhost(name);
  }

  /** The listed hosts, in the order that they were read. */
  hostNames(): string[] {
    return [...this.graph.hosts.keys()];
  }

  /** The `groups` variable. */
  groups(): Dict {
    const namesIn = (group: Group): Value => [...this.graph.members(group)].map(({ name }) => name);
    return (this.groupMembers ??= new Map([...this.graph.groups].map(([name, group]) => [name, namesIn(group)])));
  }

  /** The `group_names` variable. */
  groupNames(host: string): string[] {
    return groupNamesOf(this.node(host));
  }

  /** A host's variables, lowest precedence first. A host that is not listed gets those of `all`, and its `host_vars`. */
  layers(host: string, playbookDir: string | undefined): readonly Layer[] {
    return this.finder.layersOf(this.node(host), this.varsRoots(playbookDir));
  }

  varsRoots(playbookDir: string | undefined): VarsRoots {
    return { inventory: this.roots, playbook: playbookDir === undefined ? [] : [playbookDir] };
  }

  /** What `add_host` does. Says whether anything changed. */
  addHost(name: string, groups: readonly string[], variables: Dict): boolean {
    const before = this.graph.hosts.get(name);
    const differs = ([key, value]: [Value, Value]): boolean => {
      const old = before?.variables.findLast((dict) => dict.has(key))?.get(key);
      return old === undefined || !equals(old, value);
    };
    const host = before ?? this.graph.addHost(name, this.graph.all);
    const isSet = [...variables].some(differs);
    if (isSet) host.variables.push(variables);
    const joined = this.join(
      host,
      groups.map((group) => this.graph.addGroup(group)),
    );
    this.additions.push(() => this.addHost(name, groups, variables));
    return this.noteChange(!before || isSet || joined);
  }

  /** What `group_by` does. Says whether anything changed. */
  addToGroup(hostName: string, groupName: string, parentNames: readonly string[]): boolean {
    const host = this.graph.find(hostName);
    if (!host) return false;
    const group = this.graph.addGroup(groupName);
    const parents = parentNames.map((name) => this.graph.addGroup(name)).filter((parent) => !group.parents.has(parent));
    for (const parent of parents) this.graph.addChild(parent, group);
    this.graph.settle(parents, []);
    this.additions.push(() => this.addToGroup(hostName, groupName, parentNames));
    return this.noteChange(this.join(host, [group]) || parents.length > 0);
  }

  private join(host: HostNode, groups: Group[]): boolean {
    const fresh = groups.filter((group) => !host.groups.has(group));
    for (const group of fresh) this.graph.join(host, group);
    this.graph.settle(groups, [host]);
    return fresh.length > 0;
  }

  private noteChange(changed: boolean): boolean {
    if (changed) this.forget();
    return changed;
  }

  private forget(): void {
    this.matches.clear();
    this.withinLimit = this.groupMembers = undefined;
    this.finder.forget();
  }

  private node(name: string): HostNode {
    return this.graph.find(name) ?? { name, groups: new Set(), variables: [], implicit: true };
  }

  private select(terms: readonly string[]): Set<string> {
    return new HostSelector(this.graph, (term) => {
      const message = `Could not match supplied host pattern, ignoring: ${term}`;
      if (this.options.settings.hostPatternMismatch === 'error') throw new PlayError(message);
      if (this.options.settings.hostPatternMismatch === 'warning') this.options.warn(message);
    }).select(terms);
  }
}
