import type { Role, RoleUse } from '../playbook/tree.js';
import type { Layer } from '../values/layer.js';

interface RoleLayers {
  readonly defaults: readonly Layer[];
  readonly vars: readonly Layer[];
  readonly params: readonly Layer[];
}

const NONE: RoleLayers = { defaults: [], vars: [], params: [] };
const cache = new WeakMap<RoleUse, RoleLayers>();
const inherited = { defaults: new WeakMap<Role, Layer[]>(), vars: new WeakMap<Role, Layer[]>() };

/** Keeps the strongest place of each layer, so that diamonds of dependencies do not multiply. */
export function distinct(layers: readonly Layer[]): Layer[] {
  return [...new Set(layers.toReversed())].reverse();
}

function ofDependencies(role: Role, part: 'defaults' | 'vars'): Layer[] {
  let layers = inherited[part].get(role);
  layers ??= distinct(role.dependencies.flatMap((dependency) => exported(dependency.role, part)));
  inherited[part].set(role, layers);
  return layers;
}

/** What a role shows to the rest of the play: its dependencies' files and then its own. */
export function exported(role: Role, part: 'defaults' | 'vars'): Layer[] {
  return [...ofDependencies(role, part), ...role[part]];
}

/** What the tasks of a role see because of it and of the roles that led to it, weakest first. */
export function roleLayers(use: RoleUse | undefined): RoleLayers {
  if (!use) return NONE;
  let layers = cache.get(use);
  if (!layers) {
    const { role, parent } = use;
    const outer = roleLayers(parent);
    const chain: RoleUse[] = [];
    for (let link: RoleUse | undefined = use; link; link = link.parent) chain.unshift(link);
    layers = {
      defaults: distinct([
        ...outer.defaults,
        ...ofDependencies(role, 'defaults'),
        ...chain.flatMap((link) => link.role.defaults),
      ]),
      vars: distinct([...outer.vars, ...exported(role, 'vars'), ...(use.vars ? [use.vars] : [])]),
      params: use.params ? [...outer.params, use.params] : outer.params,
    };
    cache.set(use, layers);
  }
  return layers;
}
