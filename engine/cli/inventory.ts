import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { Listing } from '../inventory/listing.js';
import { openProject, type Project } from '../project.js';
import { inert, print } from '../report/print.js';
import { EXIT, PlayError } from '../values/errors.js';
import { dumpJson, withTextKeys } from '../values/json.js';
import type { Dict } from '../values/model.js';
import { didYouMean } from '../values/suggest.js';
import { newCommand, type ProjectFlags, projectOptionsOf, withProjectOptions, withVerbosity } from './options.js';

interface Flags extends ProjectFlags {
  list?: boolean;
  host?: string;
  graph?: boolean;
  yaml?: boolean;
  toml?: boolean;
  vars?: boolean;
  export?: boolean;
  output?: string;
}

function misuse(message: string, hint?: string): PlayError {
  return new PlayError(message, { hint, exitCode: EXIT.badOptions });
}

function checkFlags(flags: Flags): void {
  const actions = [flags.list, flags.host, flags.graph].filter(Boolean).length;
  if (actions === 0)
    throw misuse('No action selected, at least one of --host, --graph or --list needs to be specified.');
  if (actions > 1)
    throw misuse('Conflicting options used, only one of --host, --graph or --list can be used at the same time.');
  if (flags.toml) throw misuse('play does not write TOML inventories.', 'Use --yaml, or JSON.');
}

async function dump(data: Dict, { yaml }: Flags): Promise<string> {
  if (yaml) return (await import('../values/yaml-dump.js')).dumpYaml(data, { mayAlias: () => true });
  return dumpJson(withTextKeys(data), { indent: 4, sortKeys: true, ensureAscii: false });
}

async function describe({ inventory }: Project, listing: Listing, flags: Flags, groupName: string): Promise<string> {
  if (flags.graph) {
    const { groups } = inventory.graph;
    const group = groups.get(groupName);
    if (!group)
      throw misuse('Pattern must be valid group name when using --graph', didYouMean(groupName, groups.keys()));
    return inert([...listing.outline(group, Boolean(flags.vars))].join('\n'));
  }
  if (flags.host === undefined) {
    const hosts = inventory.match('all', { limited: true });
    return dump(flags.yaml ? listing.tree(hosts) : listing.flat(hosts), flags);
  }
  const [host, another] = inventory.match(flags.host);
  if (host !== undefined && another === undefined) return dump(listing.hostVariables(host), flags);
  throw misuse('You must pass a single valid host to --host parameter', didYouMean(flags.host, inventory.hostNames()));
}

export function command(): Command {
  const inventory = newCommand('inventory')
    .description('Show the hosts, groups and variables of an inventory.')
    .argument('[group]', 'the group at which --graph starts')
    .option('--list', 'print every group and host, as JSON')
    .option('--host <host>', "print one host's variables")
    .option('--graph', 'draw the groups as a tree')
    .option('-y, --yaml', 'print YAML, not JSON')
    .option('--toml', 'not supported')
    .option('--vars', 'add variables to --graph')
    .option('--export', 'keep group variables on their groups')
    .option('--output <file>', 'write to this file')
    .option('--flush-cache', 'accepted: play keeps no inventory cache');
  return withVerbosity(withProjectOptions(inventory, { playbookDir: true }));
}

export async function main(argv: string[]): Promise<number> {
  const parsed = command().parse(argv, { from: 'user' });
  const flags = parsed.opts<Flags>();
  checkFlags(flags);
  const project = await openProject(projectOptionsOf(flags));
  const playbookDir = flags.playbookDir === undefined ? project.settings.playbookDir : resolve(flags.playbookDir);
  const listing = new Listing(project, { exported: flags.export ?? project.settings.inventoryExport, playbookDir });
  const text = await describe(project, listing, flags, parsed.args[0] ?? 'all');
  if (flags.output === undefined) print(text.endsWith('\n') ? text : `${text}\n`);
  else writeFileSync(flags.output, text);
  return EXIT.ok;
}
