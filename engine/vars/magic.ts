import { hash } from 'node:crypto';
import type { Inventory } from '../inventory/inventory.js';
import { type Enclosure, type RoleUse, roleTitle } from '../playbook/tree.js';
import type { Dict, Value } from '../values/model.js';
import type { PlayVariables } from './play-variables.js';

/** Where a variable is being asked for. `hostvars` has no play, and loading has no host. */
export interface Viewpoint {
  readonly host: string | undefined;
  readonly play: PlayVariables | undefined;
  readonly enclosure: Enclosure | undefined;
}

export interface MagicSource extends Viewpoint {
  readonly inventory: Inventory;
  readonly hostvars: Dict;
  readonly playbookFolder: string;
  readonly searchPath: readonly string[];
  asDict(): Dict;
}

function includers(use: RoleUse | undefined): RoleUse[] | undefined {
  const found: RoleUse[] = [];
  for (let link = use; link; link = link.parent) if (link.included && link.parent) found.push(link.parent);
  return found.length > 0 ? found : undefined;
}

function shortName(host: string): string {
  return /^[\d.]+$|:/.test(host) ? host : host.split('.')[0]!;
}

function uuid(seed: string): string {
  return hash('md5', seed).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

const batch = ({ play }: MagicSource): Value | undefined => play?.cast?.remaining(play.cast.batch);

/** Variables that the engine sets. */
export const MAGIC = new Map<string, (source: MagicSource) => Value | undefined>(
  Object.entries({
    inventory_hostname: ({ host }) => host,
    inventory_hostname_short: ({ host }) => host && shortName(host),
    group_names: ({ host, inventory }) => (host === undefined ? undefined : inventory.groupNames(host)),
    groups: ({ inventory }) => inventory.groups(),
    hostvars: ({ hostvars }) => hostvars,
    playbook_dir: ({ playbookFolder }) => playbookFolder,
    vars: (source) => source.play && source.asDict(),
    environment: ({ enclosure }) => enclosure?.environment.map(({ value }) => value),
    ansible_search_path: ({ enclosure, searchPath }) => enclosure && [...searchPath],

    ansible_play_name: ({ play }) => play?.cast?.name,
    ansible_play_hosts_all: ({ play }) => play?.cast?.all,
    ansible_play_hosts: ({ play }) => play?.cast?.remaining(play.cast.all),
    ansible_play_batch: batch,
    play_hosts: batch,

    role_names: ({ play }) => play?.roleNames('listed'),
    ansible_play_role_names: ({ play }) => play?.roleNames('listed'),
    ansible_dependent_role_names: ({ play }) => play?.roleNames('dependencies'),
    ansible_role_names: ({ play }) =>
      play && [...new Set([...play.roleNames('dependencies'), ...play.roleNames('listed')])],
    role_name: ({ enclosure }) => enclosure?.role?.role.name,
    role_path: ({ enclosure }) => enclosure?.role?.role.path,
    role_uuid: ({ enclosure }) => enclosure?.role && uuid(enclosure.role.identity),
    ansible_role_name: ({ enclosure }) => enclosure?.role && roleTitle(enclosure.role.role),
    ansible_collection_name: ({ enclosure }) => enclosure?.role && (enclosure.role.role.collection ?? null),
    ansible_parent_role_names: ({ enclosure }) => includers(enclosure?.role)?.map(({ role }) => roleTitle(role)),
    ansible_parent_role_paths: ({ enclosure }) => includers(enclosure?.role)?.map(({ role }) => role.path),
  } satisfies Record<string, (source: MagicSource) => Value | undefined>),
);
