import { spawn } from 'node:child_process';
import { buffer } from 'node:stream/consumers';
import { ParseError, PlayError } from '../values/errors.js';
import { parseJson } from '../values/json.js';
import { reasonOf } from '../values/local-files.js';
import { type Dict, isDict, type Value } from '../values/model.js';
import { toText } from '../values/python.js';
import { decodeText } from '../values/text.js';
import type { Group, HostNode } from './host-graph.js';
import type { Reading } from './reader.js';

/** How many `--host` calls run at once. */
const CALLS_AT_ONCE = 8;

async function call(path: string, args: string[], { warn }: Reading): Promise<Dict> {
  const child = spawn(path, args, { stdio: ['inherit', 'pipe', 'pipe'] });
  const [stdout, stderr, code] = await Promise.all([
    buffer(child.stdout),
    buffer(child.stderr),
    new Promise<number | null>((done, fail) => child.on('error', fail).on('close', done)),
  ]).catch((error: unknown) => {
    throw new PlayError(`Could not run the inventory script: ${reasonOf(error)}.`, { hint: 'Check its #! line.' });
  });
  const said = stderr.toString().trim();
  if (code !== 0) throw new PlayError(`Inventory script returned non-zero exit code ${code}. ${said}`.trim());
  if (said) warn(`${path}: ${said}`);
  // The output often holds credentials, so an error gives its place but does not quote it.
  const source = { path: `<output of ${path} ${args.join(' ')}>`, text: decodeText(stdout), secret: true };
  if (args[0] === '--host' && source.text.trim() === '') return new Map();
  return mapping(parseJson(source, { trusted: true }), 'Its output');
}

function mapping(value: Value, what: string): Dict {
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

/** Runs an inventory script with `--list`, and with `--host` for each host unless it gave `_meta.hostvars`. */
export async function readScript(path: string, reading: Reading): Promise<void> {
  const queue = readListing(await call(path, ['--list'], reading), reading).values();
  const work = async (): Promise<void> => {
    for (const host of queue) host.variables.push(await call(path, ['--host', host.name], reading));
  };
  await Promise.all(Array.from({ length: CALLS_AT_ONCE }, work));
}
