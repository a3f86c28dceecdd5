import { ParseError } from '../values/errors.js';
import { type Dict, isDict, type Value } from '../values/model.js';
import { toText } from '../values/python.js';
import type { Group, HostNode } from './host-graph.js';
import type { Reading } from './reader.js';

export function mapping(value: Value, what: string): Dict {
  if (isDict(value)) return value;
  throw new ParseError(`${what} must be a JSON object.`);
}

function names(value: Value, what: string): string[] {
  if (Array.isArray(value)) return value.map(toText);
  throw new ParseError(`${what} must be a list of names.`);
}

/** A group is a list of hosts, or has `hosts`, `vars` and `children`, or is the variables of a host of its name. */
function readGroup(group: Group, body: Value, { graph }: Reading): HostNode[] {
  let parts: Dict = isDict(body) ? body : new Map([['hosts', body]]);
  if (!['hosts', 'vars', 'children'].some((key) => parts.has(key))) {
    parts = new Map<Value, Value>([
      ['hosts', [group.name]],
      ['vars', body],
    ]);
  }
  const hosts = names(parts.get('hosts') ?? [], `The hosts of '${group.name}'`).map((name) =>
    graph.addHost(name, group),
  );
  graph.addGroupVariables(group, mapping(parts.get('vars') ?? new Map(), `The vars of '${group.name}'`));
  for (const child of names(parts.get('children') ?? [], `The children of '${group.name}'`)) {
    graph.addChild(group, graph.addGroup(child));
  }
  return hosts;
}

/** Reads groups in the format of `--list`, and gives the hosts whose variables it does not hold. */
export function readListing(listing: Dict, reading: Reading): Set<HostNode> {
  const groups = [...listing].filter(([name]) => name !== '_meta');
  const hosts = new Set(
    groups.flatMap(([name, body]) => readGroup(reading.graph.addGroup(toText(name)), body, reading)),
  );
  const given = mapping(listing.get('_meta') ?? new Map(), '_meta').get('hostvars');
  if (given === undefined) return hosts;
  const hostvars = mapping(given, '_meta.hostvars');
  for (const { name, variables } of hosts)
    variables.push(mapping(hostvars.get(name) ?? new Map(), `The vars of ${name}`));
  return new Set();
}
