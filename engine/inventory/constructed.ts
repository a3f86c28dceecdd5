import { flag, isYes } from '../config/kinds.js';
import type { TemplateContext } from '../template/context.js';
import { checkCondition, evaluate, resolve } from '../template/index.js';
import { ParseError, PlayError } from '../values/errors.js';
import { mergeDicts } from '../values/merge.js';
import { type Dict, isDict, sourceText, typeName, type Value } from '../values/model.js';
import { keyPositionOf, positionOf } from '../values/positions.js';
import { toText } from '../values/python.js';
import { didYouMean } from '../values/suggest.js';
import { cachedFacts } from '../vars/host-state.js';
import { groupNamesOf, type HostNode, safeGroupName } from './host-graph.js';
import { LayerFinder } from './layers.js';
import type { Reading } from './reader.js';

const OPTIONS = 'plugin strict compose groups keyed_groups leading_separator use_extra_vars use_vars_plugins'.split(
  ' ',
);

function mappingAt(owner: Dict, key: string): Dict {
  const value = owner.get(key) ?? new Map();
  if (isDict(value)) return value;
  throw new ParseError(`'${key}' must be a mapping, not a ${typeName(value)}.`, { position: positionOf(owner, key) });
}

function isOn(owner: Dict, key: string, fallback: boolean): boolean {
  const value = owner.get(key) ?? fallback;
  return isYes(toText(value));
}

/** The ends of the names of the groups that a key's value stands for. */
function suffixesOf(key: Value, rule: Dict, separator: string): string[] {
  const fallback = rule.get('default_value') ?? undefined;
  const orFallback = (item: Value): string => toText(item === '' || item === null ? (fallback ?? item) : item);
  if (key === null || typeof key === 'string') return key || fallback !== undefined ? [orFallback(key)] : [];
  if (Array.isArray(key)) return key.map(orFallback);
  if (!isDict(key)) throw new ParseError(`A group's key must be text, a list or a mapping, not ${typeName(key)}.`);
  return [...key].map(([name, item]) => {
    const isBare = item === '' && fallback === undefined && !isOn(rule, 'trailing_separator', true);
    return isBare ? toText(name) : toText(name) + separator + orFallback(item);
  });
}

/** The `constructed` source: variables and groups worked out from those of the hosts that earlier sources gave. */
class Constructor {
  private readonly finder: LayerFinder;
  private readonly keyedRules: Dict[];

  constructor(
    private readonly config: Dict,
    private readonly reading: Reading,
  ) {
    this.finder = new LayerFinder(reading.graph, reading.files, reading.settings);
    const rules = config.get('keyed_groups') ?? [];
    if (!Array.isArray(rules) || !rules.every(isDict)) {
      throw new ParseError("'keyed_groups' must be a list of mappings.", {
        position: positionOf(config, 'keyed_groups'),
      });
    }
    this.keyedRules = rules;
  }

  async construct(host: HostNode): Promise<void> {
    const composed: Dict = new Map();
    const compose = mappingAt(this.config, 'compose');
    host.variables.push(composed);
    let context = this.contextOf(host);
    for (const name of compose.keys()) {
      const value = await this.attempt(compose, name, host, context);
      if (value !== undefined) composed.set(name, value);
    }
    context = this.contextOf(host);
    const conditions = mappingAt(this.config, 'groups');
    for (const [name, condition] of conditions) {
      const isMet = (): Promise<boolean> => checkCondition(condition, context, positionOf(conditions, name));
      if (await this.unlessLenient(host, isMet)) this.join(host, toText(name));
    }
    for (const rule of this.keyedRules) await this.joinKeyed(host, rule, context);
  }

  private async joinKeyed(host: HostNode, rule: Dict, context: TemplateContext): Promise<void> {
    const key = await this.attempt(rule, 'key', host, context);
    if (key === undefined) return;
    const prefix = toText(rule.get('prefix') ?? '');
    const separator = toText(rule.get('separator') ?? '_');
    const suffixes = suffixesOf(key, rule, separator);
    if (suffixes.length === 0 && !Array.isArray(key) && !isDict(key) && isOn(this.config, 'strict', false)) {
      throw new ParseError(`No key or key resulted empty for host ${host.name}.`, {
        position: positionOf(rule, 'key'),
      });
    }
    const parent = await this.unlessLenient(host, () => resolve(rule.get('parent_group') ?? '', context));
    if (parent === undefined) return;
    const start = prefix || isOn(this.config, 'leading_separator', true) ? prefix + separator : '';
    for (const suffix of suffixes) this.join(host, start + suffix, toText(parent));
  }

  private join(host: HostNode, name: string, parent = ''): void {
    const { graph } = this.reading;
    const group = graph.addGroup(safeGroupName(name));
    graph.join(host, group);
    if (parent) graph.addChild(graph.addGroup(safeGroupName(parent)), group);
  }

  private attempt(owner: Dict, key: Value, host: HostNode, context: TemplateContext): Promise<Value | undefined> {
    const written = owner.get(key) ?? null;
    return this.unlessLenient(host, () =>
      evaluate(sourceText(written) ?? toText(written), context, positionOf(owner, key)),
    );
  }

  /** An expression that fails is passed over, unless the source is `strict`. */
  private async unlessLenient(host: HostNode, work: () => Promise<Value>): Promise<Value | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof PlayError)) throw error;
      if (!isOn(this.config, 'strict', false)) return undefined;
      throw new ParseError(`Could not construct host ${host.name}: ${error.message}`, error);
    }
  }

  private contextOf(host: HostNode): TemplateContext {
    const { config, reading } = this;
    const roots = { inventory: isOn(config, 'use_vars_plugins', false) ? reading.roots : [], playbook: [] };
    const dicts = [...this.finder.layersOf(host, roots), ...cachedFacts(host.name, reading)].map(
      ({ variables }) => variables,
    );
    const byDefault = flag('INVENTORY_USE_EXTRA_VARS', undefined, '', { ini: 'inventory_plugins.use_extra_vars' });
    if (isOn(config, 'use_extra_vars', reading.settings.given(byDefault)?.value ?? false))
      dicts.push(reading.extraVars);
    const variables = mergeDicts(dicts, reading.settings.hashBehaviour === 'merge')
      .set('inventory_hostname', host.name)
      .set('inventory_hostname_short', host.name.split('.')[0]!)
      .set('group_names', groupNamesOf(host));
    const scope = { get: (name: string) => variables.get(name), names: () => [...variables.keys()].map(toText) };
    return { scope, searchPath: [process.cwd()], services: reading };
  }
}

export async function readConstructed(config: Dict, reading: Reading): Promise<void> {
  for (const key of config.keys()) {
    if (OPTIONS.includes(toText(key))) continue;
    const advice = didYouMean(toText(key), OPTIONS) ?? '';
    reading.warn(`The constructed plugin has no option '${toText(key)}'. ${advice}`.trim(), keyPositionOf(config, key));
  }
  const constructor = new Constructor(config, reading);
  for (const host of reading.graph.hosts.values()) await constructor.construct(host);
}
