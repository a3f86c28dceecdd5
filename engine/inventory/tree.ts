import { ParseError, type Warn } from '../values/errors.js';
import { type Dict, isDict, typeName, type Value } from '../values/model.js';
import { keyPositionOf, positionOf } from '../values/positions.js';
import { isTruthy, toText } from '../values/python.js';
import { didYouMean } from '../values/suggest.js';
import { expandHosts } from './addresses.js';
import type { Group, HostGraph } from './host-graph.js';
import { at } from './reader.js';

const SECTIONS = ['hosts', 'children', 'vars'];

/** The mapping under a key. A lone name stands for a mapping of just that name, and nothing for an empty one. */
function sectionOf(owner: Dict, key: Value, group: Group): Dict {
  const value = owner.get(key) ?? new Map();
  if (isDict(value)) return value;
  if (typeof value === 'string') return new Map([[value, null]]);
  throw new ParseError(
    `Invalid "${toText(key)}" entry for "${group.name}" group, requires a dictionary, found a ${typeName(value)}.`,
    { position: positionOf(owner, key), hint: "Write each entry as 'name:', with no dash before it." },
  );
}

/** Adds the hosts of a mapping from names, which may have ranges, to variables. */
function readHostMapping(hosts: Dict, group: Group, graph: HostGraph): void {
  for (const [entry, variables] of hosts) {
    at(
      () => keyPositionOf(hosts, entry),
      () => {
        if (typeof entry !== 'string' || entry === '') {
          throw new ParseError(`Host pattern ${toText(entry)} must be a string.`, { hint: 'Put it in quotes.' });
        }
        if (isTruthy(variables) && !isDict(variables)) {
          throw new ParseError(`The variables of ${entry} must be a mapping, not a ${typeName(variables)}.`);
        }
        const { names, port } = expandHosts(entry);
        for (const name of names) {
          const host = graph.addHost(name, group, port);
          if (isDict(variables)) host.variables.push(variables);
        }
      },
    );
  }
}

function readGroup(owner: Dict, name: Value, graph: HostGraph, warn: Warn): Group | undefined {
  const body = owner.get(name) ?? new Map<Value, Value>();
  if (!isDict(body)) {
    warn(`Skipping '${toText(name)}' as this is not a valid group definition`, keyPositionOf(owner, name));
    return undefined;
  }
  if (typeof name !== 'string' || name === '') {
    const details = { position: keyPositionOf(owner, name), hint: 'Put it in quotes.' };
    throw new ParseError(`The group name ${toText(name)} must be a string.`, details);
  }
  const group = graph.addGroup(name);
  for (const key of body.keys()) {
    if (key === 'vars') graph.addGroupVariables(group, sectionOf(body, key, group));
    else if (key === 'hosts') readHostMapping(sectionOf(body, key, group), group, graph);
    else if (key === 'children') readChildren(sectionOf(body, key, group), group, graph, warn);
    else {
      const advice = didYouMean(toText(key), SECTIONS) ?? 'Only "vars", "children" and "hosts" are valid.';
      warn(`Skipping unexpected key (${toText(key)}) in group (${name}). ${advice}`, keyPositionOf(body, key));
    }
  }
  return group;
}

function readChildren(children: Dict, parent: Group, graph: HostGraph, warn: Warn): void {
  for (const name of children.keys()) {
    const child = readGroup(children, name, graph, warn);
    if (child)
      at(
        () => keyPositionOf(children, name),
        () => graph.addChild(parent, child),
      );
  }
}

/** Reads a YAML or JSON inventory: groups, each with `hosts`, `children` and `vars`. */
export function readTree(groups: Dict, graph: HostGraph, warn: Warn): void {
  for (const name of groups.keys()) readGroup(groups, name, graph, warn);
}
