import { type Additions, type PlayHead, type Role, roleTitle } from '../playbook/tree.js';
import type { Layer } from '../values/layer.js';
import { JoinedLayer } from './layers.js';
import { exported } from './role-layers.js';

/** The hosts of a play that is running. */
export interface Cast {
  readonly name: string;
  readonly all: string[];
  readonly batch: readonly string[];
  /** For `add_host`: lists a host among the play's, though it takes no part in it. */
  add(host: string): void;
  /** Those of `hosts` that have not failed or left. */
  remaining(hosts: readonly string[]): string[];
}

/** The variables that a play gives to all of its tasks. They grow as public roles are included. */
export class PlayVariables {
  private readonly defaults: JoinedLayer;
  private readonly vars: JoinedLayer;
  private readonly dependencies = new Set<Role>();
  private absorbed = 0;
  /** Set for the length of a batch. */
  cast: Cast | undefined;
  prompted: Layer | undefined;

  constructor(
    readonly head: PlayHead,
    readonly roles: Additions['roles'],
    merge: boolean,
  ) {
    this.defaults = new JoinedLayer('role defaults', merge);
    this.vars = new JoinedLayer('role vars', merge);
  }

  private addDependencies(role: Role): void {
    for (const { role: dependency } of role.dependencies) {
      if (this.dependencies.has(dependency)) continue;
      this.dependencies.add(dependency);
      this.addDependencies(dependency);
    }
  }

  private absorb(): void {
    for (; this.absorbed < this.roles.length; this.absorbed++) {
      const { call, exposed } = this.roles[this.absorbed]!;
      this.addDependencies(call.role);
      if (!exposed) continue;
      this.defaults.add(exported(call.role, 'defaults'));
      this.vars.add(exported(call.role, 'vars'));
    }
  }

  exposed(): { defaults: Layer; vars: Layer } {
    this.absorb();
    return { defaults: this.defaults, vars: this.vars };
  }

  roleNames(which: 'listed' | 'dependencies'): string[] {
    this.absorb();
    return which === 'listed'
      ? this.roles.map(({ call }) => roleTitle(call.role))
      : [...this.dependencies].map(roleTitle);
  }
}
