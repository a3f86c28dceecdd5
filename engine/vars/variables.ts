import type { Inventory } from '../inventory/inventory.js';
import type { Additions, Enclosure, PlayHead } from '../playbook/tree.js';
import type { Project } from '../project.js';
import type { TemplateServices } from '../template/context.js';
import { resolve } from '../template/index.js';
import type { Layer } from '../values/layer.js';
import { type Dict, LazyDict, type Value } from '../values/model.js';
import { FactCache } from './fact-cache.js';
import { HostState } from './host-state.js';
import type { Viewpoint } from './magic.js';
import { PlayVariables } from './play-variables.js';
import { roleLayers } from './role-layers.js';
import { VariableScope, type World } from './scope.js';
import { readVarsFiles } from './vars-files.js';

export interface VariablesOptions {
  /** `ansible_check_mode` and the other variables that describe the run. */
  readonly constants: Dict;
  readonly connectionDefault?: World['connectionDefault'];
}

/** Every variable of a run, by Ansible's order of precedence. */
export class Variables implements World {
  readonly inventory: Inventory;
  readonly services: TemplateServices;
  readonly hostvars: Dict;
  readonly connectionDefault: World['connectionDefault'];
  playbookFolder = process.cwd();
  /** For a host that another slice runs: a layer that refuses to guess what that run has learnt. */
  elsewhere: ((host: string) => Layer | undefined) | undefined;
  private readonly strongest: readonly Layer[];
  private readonly states = new Map<string, HostState>();
  private readonly learnt = new Set<Value>();
  private readonly views = new Map<Value, Dict>();
  private readonly cache: FactCache | undefined;

  constructor({ inventory, services, extraVars }: Project, { constants, connectionDefault }: VariablesOptions) {
    [this.inventory, this.services] = [inventory, services];
    this.connectionDefault = connectionDefault ?? (() => undefined);
    this.strongest = [
      { label: 'extra vars', variables: extraVars },
      { label: 'set by play', variables: constants },
    ];
    const { settings, warn } = services;
    this.cache = FactCache.open(settings, warn);
    this.hostvars = new LazyDict(
      () => inventory.hostNames(),
      (host) => this.views.get(host) ?? this.view(host),
    );
  }

  private view(host: Value): Dict | undefined {
    if (typeof host !== 'string' || !this.inventory.hasHost(host)) return undefined;
    const view = this.assemble(
      { host, play: undefined, enclosure: undefined },
      [],
      [this.elsewhere?.(host) ?? []].flat(),
    ).asDict();
    this.views.set(host, view);
    return view;
  }

  /** To be called when the inventory changes, or the playbook whose `group_vars` apply. */
  refresh(playbookFolder = this.playbookFolder): void {
    this.playbookFolder = playbookFolder;
    this.views.clear();
  }

  of(host: string): HostState {
    let state = this.states.get(host);
    if (!state) this.states.set(host, (state = new HostState(host, this.services.settings, this.cache, this.learnt)));
    return state;
  }

  /** Whether this run has given a variable of this name to any host. */
  hasLearnt(name: string): boolean {
    return this.learnt.has(name);
  }

  forPlay(head: PlayHead, roles: Additions['roles']): PlayVariables {
    return new PlayVariables(head, roles, this.services.settings.hashBehaviour === 'merge');
  }

  private assemble(
    viewpoint: Viewpoint,
    files: readonly Layer[],
    locals: readonly Layer[],
    namingFiles = false,
  ): VariableScope {
    const { host, play, enclosure } = viewpoint;
    const state = host === undefined ? undefined : this.of(host);
    const exposed = play?.exposed();
    const role = roleLayers(enclosure?.role);
    const learnt = state ? [state.included, state.assigned] : [];
    const layers = [
      // Ansible names vars files without these, so there they only stand in for what nothing else sets.
      namingFiles ? learnt : [],
      state?.unknownFacts ?? [],
      exposed?.defaults ?? [],
      role.defaults,
      host === undefined ? [] : this.inventory.layers(host, play?.head.folder ?? this.playbookFolder),
      state?.facts ?? [],
      play?.head.vars ?? [],
      play?.prompted ?? [],
      files,
      exposed?.vars ?? [],
      role.vars,
      enclosure?.vars ?? [],
      namingFiles ? [] : learnt,
      role.params,
      enclosure?.params ?? [],
      locals,
    ];
    return new VariableScope(this, viewpoint, ([] as Layer[]).concat(...layers, this.strongest));
  }

  /** `locals` are the loop variables of the blocks around the task. */
  async scope(viewpoint: Viewpoint, locals: readonly Layer[] = []): Promise<VariableScope> {
    const { host, play } = viewpoint;
    if (!play || play.head.varsFiles.length === 0) return this.assemble(viewpoint, [], locals);
    const outsideTasks = { host, play, enclosure: undefined };
    const strict = host !== undefined && this.of(host).gathered;
    const files = await readVarsFiles(
      play.head.varsFiles,
      (earlier) => this.assemble(outsideTasks, earlier, [], true).context,
      strict,
    );
    return this.assemble(viewpoint, files, locals);
  }

  /** Evaluates with what is known of a play without a host. */
  evaluator(play: PlayVariables): (value: Value, enclosure?: Enclosure) => Promise<Value> {
    return async (value, enclosure) => {
      if (value === null || typeof value !== 'object') return value;
      return resolve(value, (await this.scope({ host: undefined, play, enclosure })).context);
    };
  }
}
