import type { Settings } from '../config/settings.js';
import type { Warn } from '../values/errors.js';
import type { Layer } from '../values/layer.js';
import type { Dict, Value } from '../values/model.js';
import { FactCache } from './fact-cache.js';
import { assignAll, stronger } from './layers.js';

/** Names by which a host could otherwise choose where the next task runs, as whom, or with what program. */
export const STEERS_CONNECTION =
  /^ansible_(connection|host|port|user|pass(word)?|timeout|become|private_key.*|(ssh(?!_host_key_[a-z0-9]+_public)|become|sudo|su|doas|paramiko|winrm|psrp|kubectl|docker|local|shell|remote|async|scp|sftp)_.*|sudo|su|host_key_checking|executable|rsync_path|package_use|.*_interpreter|facts)$/;

/** The fact that `gather_facts` leaves as its mark. */
export const GATHERED = '_ansible_facts_gathered';

/** Names that lead to files on the controller, or say which host this is. */
const SET_BY_PROJECT = /^(inventory_(dir|file|hostname|hostname_short)|role_path|group_names)$/;

/** Whether a host may give a fact this name. */
export function isFactName(name: Value): name is string {
  return typeof name === 'string' && !STEERS_CONNECTION.test(name) && !SET_BY_PROJECT.test(name);
}

/** What a run has learnt of one host, or been told about it. */
export class HostState {
  private readonly top: Dict = new Map();
  /** As modules returned them, which is how they are cached. */
  private returned: Dict = new Map();
  readonly facts: Layer = { label: 'facts', variables: this.top };
  readonly included: Layer = { label: 'include_vars', variables: new Map() };
  readonly assigned: Layer = { label: 'set_fact or register', variables: new Map() };
  /** Variables whose value in a check may not be what a real run would give them. */
  readonly unpredicted = new Set<Value>();
  /** For `play render`: answers for the facts that a run would have gathered. */
  unknownFacts: Layer | undefined;
  private readonly merge: boolean;

  constructor(
    private readonly name: string,
    private readonly settings: Settings,
    private readonly cache: FactCache | undefined,
    /** The names that any host of the run has been given. */
    private readonly learnt: Set<Value>,
  ) {
    this.merge = settings.hashBehaviour === 'merge';
    this.top.set('ansible_facts', new Map());
    const cached = cache?.read(name);
    if (cached) this.learn(cached);
  }

  get gathered(): boolean {
    return this.returned.has(GATHERED) || this.returned.has('module_setup');
  }

  /** By `gather_facts`, which is all that `gathering = smart` counts: a `setup` task may have asked for only a few. */
  get gatheredInFull(): boolean {
    return this.returned.has(GATHERED);
  }

  private learn(facts: Dict): void {
    // A new mapping, since a variable may still hold the old one.
    const namespaced = new Map(this.top.get('ansible_facts') as Dict);
    for (const [name, fact] of facts) {
      if (!isFactName(name)) continue;
      const value = stronger(this.returned.get(name), fact, this.merge);
      this.returned.set(name, value);
      if (name.startsWith('_ansible_')) continue;
      namespaced.set(name === 'ansible_local' ? name : name.replace(/^ansible_/, ''), value);
      if (this.settings.injectFactsAsVars || name === 'ansible_local') this.top.set(name, value);
    }
    this.top.set('ansible_facts', namespaced);
  }

  addFacts(facts: Dict): void {
    this.learn(facts);
    for (const name of facts.keys()) this.learnt.add(name);
    this.cache?.write(this.name, this.returned);
  }

  clearFacts(): void {
    this.returned = new Map();
    this.top.clear();
    this.top.set('ansible_facts', new Map());
    this.cache?.remove(this.name);
  }

  include(variables: Dict): void {
    assignAll(this.included.variables, variables, this.merge);
    for (const name of variables.keys()) this.learnt.add(name);
  }

  assign(name: Value, value: Value, unpredicted = false): void {
    this.assigned.variables.set(name, value);
    this.learnt.add(name);
    if (unpredicted) this.unpredicted.add(name);
    else this.unpredicted.delete(name);
  }
}

/** The facts that earlier runs left for a host, if there is a cache. */
export function cachedFacts(host: string, { settings, warn }: { settings: Settings; warn: Warn }): Layer[] {
  const cache = FactCache.open(settings, warn);
  return cache ? [new HostState(host, settings, cache, new Set()).facts] : [];
}
