import type { Settings } from '../config/settings.js';
import { pythonCandidates } from '../python/ansible-core.js';
import { ParseError, PlayError, type Warn } from '../values/errors.js';
import { type Dict, sourceText } from '../values/model.js';
import { positionOf, withoutKey } from '../values/positions.js';
import { numberOf } from '../values/python.js';

export interface HostNode {
  readonly name: string;
  /** The groups that list it directly. */
  readonly groups: Set<Group>;
  /** Lowest precedence first. */
  readonly variables: Dict[];
  /** The localhost that exists without being listed, and is not in `all`. */
  readonly implicit: boolean;
}

export class Group {
  readonly hosts = new Set<HostNode>();
  readonly children = new Set<Group>();
  readonly parents = new Set<Group>();
  /** Lowest precedence first. */
  readonly variables: Dict[] = [];
  priority = 1;

  constructor(readonly name: string) {}
}

/** A fault in a source that ends the run, since going on without the source could act on the wrong hosts. */
export class FatalSourceError extends PlayError {}

const LOCALHOST = new Set(['localhost', '127.0.0.1', '::1']);
export const PRIORITY = 'ansible_group_priority';

export function isLocalhost(name: string): boolean {
  return LOCALHOST.has(name);
}

/** Replaces whatever a variable's name could not hold. */
export function safeGroupName(name: string): string {
  return name.replace(/^\p{Nd}|[^\p{L}\p{N}_]/gu, '_');
}

/** The groups and all their ancestors or descendants, nearest first. */
export function reach(groups: Iterable<Group>, direction: 'parents' | 'children'): Set<Group> {
  const found = new Set(groups);
  for (const group of found) for (const next of group[direction]) found.add(next);
  return found;
}

/** The `group_names` variable. */
export function groupNamesOf(host: HostNode): string[] {
  return [...reach(host.groups, 'parents')].flatMap(({ name }) => (name === 'all' ? [] : name)).sort();
}

/** Hosts and groups as the sources declare them. */
export class HostGraph {
  readonly hosts = new Map<string, HostNode>();
  readonly all = new Group('all');
  readonly ungrouped = new Group('ungrouped');
  readonly groups = new Map([this.all, this.ungrouped].map((group) => [group.name, group]));
  /** `inventory_file` and `inventory_dir` for the hosts that are added next. */
  origin: Dict = new Map();
  private localhost: HostNode | undefined;

  constructor(
    private readonly settings: Pick<Settings, 'transformInvalidGroupChars' | 'controllerPython'>,
    private readonly warn: Warn,
  ) {
    this.addChild(this.all, this.ungrouped);
  }

  addGroup(written: string): Group {
    const name = this.groups.has(written) ? written : this.checkedName(written);
    let group = this.groups.get(name);
    if (!group) this.groups.set(name, (group = new Group(name)));
    return group;
  }

  /** Adds a host if it is new, and only then does the port count. */
  addHost(name: string, group?: Group, port?: number): HostNode {
    let host = this.hosts.get(name);
    if (!host) {
      host = { name, groups: new Set(), variables: [this.origin], implicit: false };
      if (port) host.variables.push(new Map([['ansible_port', port]]));
      this.hosts.set(name, host);
      if (isLocalhost(name)) this.noteLocalhost(host);
    }
    if (group) this.join(host, group);
    return host;
  }

  join(host: HostNode, group: Group): void {
    group.hosts.add(host);
    host.groups.add(group);
  }

  addChild(parent: Group, child: Group): void {
    if (child === this.all && parent !== child)
      throw new FatalSourceError(`The group 'all' cannot be a child of '${parent.name}'.`);
    const canLoop = child === parent || child.children.size > 0;
    if (canLoop && reach([parent], 'parents').has(child)) {
      throw new ParseError(
        `Adding group '${child.name}' as child to '${parent.name}' creates a recursive dependency loop.`,
      );
    }
    parent.children.add(child);
    child.parents.add(parent);
  }

  addGroupVariables(group: Group, variables: Dict): void {
    const written = variables.get(PRIORITY);
    if (written !== undefined) {
      group.priority = Math.trunc(Number(numberOf(written) ?? sourceText(written)));
      if (Number.isNaN(group.priority)) {
        throw new ParseError(`${PRIORITY} must be a whole number.`, { position: positionOf(variables, PRIORITY) });
      }
    }
    group.variables.push(written === undefined ? variables : withoutKey(variables, PRIORITY));
  }

  /** A listed host. Any name for this machine gives the listed localhost, or else the implicit one. */
  find(name: string): HostNode | undefined {
    const host = this.hosts.get(name);
    if (host || !isLocalhost(name)) return host;
    return (this.localhost ??= this.implicitLocalhost(name));
  }

  private implicitLocalhost(name: string): HostNode {
    const [python] = pythonCandidates(this.settings);
    const variables: Dict = new Map(python ? [['ansible_python_interpreter', python]] : []);
    return { name, groups: new Set(), variables: [variables.set('ansible_connection', 'local')], implicit: true };
  }

  /** The hosts of a group and of its descendants. */
  members(group: Group): Set<HostNode> {
    const members = new Set<HostNode>();
    for (const { hosts } of reach([group], 'children')) {
      for (const host of hosts) if (!host.implicit || group !== this.all) members.add(host);
    }
    return members;
  }

  /** Puts groups with no parent under `all`, and keeps in `ungrouped` just the hosts with no other group. */
  settle(groups: Iterable<Group> = this.groups.values(), hosts: Iterable<HostNode> = this.hosts.values()): void {
    for (const group of groups) if (group !== this.all && group.parents.size === 0) this.addChild(this.all, group);
    for (const host of hosts) {
      if ([...host.groups].some((group) => group !== this.all && group !== this.ungrouped)) {
        host.groups.delete(this.ungrouped);
        this.ungrouped.hosts.delete(host);
      } else if (!host.implicit) {
        this.join(host, this.ungrouped);
      }
    }
  }

  private noteLocalhost(host: HostNode): void {
    if (!this.localhost) this.localhost = host;
    else
      this.warn(
        `A duplicate localhost-like entry was found (${host.name}). First found localhost was ${this.localhost.name}`,
      );
  }

  private checkedName(name: string): string {
    const safe = safeGroupName(name);
    const rule = this.settings.transformInvalidGroupChars;
    if (safe !== name && (rule === 'never' || rule === 'always')) {
      const outcome = rule === 'never' ? 'but not replaced' : 'and automatically replaced';
      this.warn(`Invalid characters were found in group names ${outcome}: only letters, digits and _ are safe.`);
    }
    return rule === 'always' || rule === 'silently' ? safe : name;
  }
}
