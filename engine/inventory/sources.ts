import { readdirSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { builtinName } from '../module/catalog.js';
import { INSTALL_HINT } from '../python/ansible-core.js';
import { ParseError, PlayError } from '../values/errors.js';
import { isExecutable, isFolder, readLocalFile, statOf } from '../values/local-files.js';
import { type Dict, isDict, typeName } from '../values/model.js';
import { positionOf } from '../values/positions.js';
import { toText } from '../values/python.js';
import { compileRegex } from '../values/regex.js';
import { isSecretName } from '../values/secrets.js';
import type { Source } from '../values/source.js';
import { parseAddress } from './addresses.js';
import { FatalSourceError } from './host-graph.js';
import { readIni } from './ini.js';
import type { Reading } from './reader.js';
import { readTree } from './tree.js';

type Kind = 'host_list' | 'script' | 'yaml' | 'ini' | 'toml';

/** The default source, whose absence is not worth a warning. */
const USUAL_SOURCE = '/etc/ansible/hosts';

export function isHostList(source: string): boolean {
  return source.includes(',') && !statOf(source);
}

/** The folder in which a source's `group_vars` and `host_vars` would be. */
export function rootOf(source: string): string[] {
  if (isHostList(source)) return [];
  return [isFolder(source) ? source : dirname(source)];
}

function readHostList(list: string, { graph }: Reading): void {
  for (const entry of list.split(',').map((item) => item.trim())) {
    const { name, port } = parseAddress(entry) ?? { name: entry };
    if (name && !graph.hosts.has(name)) graph.addHost(name, graph.ungrouped, port);
  }
}

/** Whether text that has no telling name starts as YAML or JSON does. */
function startsAsYaml({ text }: Source): boolean {
  return /^(---|%YAML|\{|[^=[#;]+:(\s|$))/.test(/^[ \t]*([^#\s].*)/m.exec(text)?.[1] ?? '');
}

/** Which kind of source a file is, judged by its name and its first bytes. */
function kindOf(path: string, { files, settings }: Reading): Kind {
  const mayRun = settings.inventoryEnabled.map(builtinName).includes('script') && isExecutable(path);
  if (mayRun && isProgram(readLocalFile(path))) return 'script';
  const extension = extname(path).toLowerCase();
  if (extension === '.toml') return 'toml';
  const mayBeYaml = extension === '' || settings.yamlExtensions.includes(extension);
  return mayBeYaml && startsAsYaml(files.readSource(path)) ? 'yaml' : 'ini';
}

function requireEnabled({ settings }: Reading, ...names: string[]): void {
  if (settings.inventoryEnabled.some((enabled) => names.includes(builtinName(enabled)))) return;
  throw new PlayError('The setting enable_plugins leaves it out.');
}

async function readYaml(source: Source, reading: Reading): Promise<void> {
  const data = reading.files.parse(source) ?? new Map();
  if (!isDict(data)) throw new ParseError(`An inventory must be a mapping of groups, not a ${typeName(data)}.`);
  const plugin = data.get('plugin');
  if (typeof plugin !== 'string') {
    requireEnabled(reading, 'yaml');
    return readTree(data, reading.graph, reading.warn);
  }
  requireEnabled(reading, 'auto', builtinName(plugin));
  if (builtinName(plugin) === 'constructed') return (await import('./constructed.js')).readConstructed(data, reading);
  const python = reading.plugins?.python;
  if (python?.has('inventory', plugin)) {
    const { value } = (await python.send({ call: 'inventory', name: plugin, path: source.path }).reply()) as {
      value: Dict;
    };
    return void (await import('./list-format.js')).readListing(value, reading);
  }
  throw new FatalSourceError(`play does not have the inventory plugin '${plugin}'.`, {
    position: positionOf(data, 'plugin'),
    hint: python?.core
      ? "Install its collection with 'play install'."
      : `A plugin written in Python needs ansible-core. ${INSTALL_HINT}`,
  });
}

/** A plain inventory with a stray executable bit is not one. */
function isProgram(bytes: Buffer): boolean {
  return bytes.toString('latin1', 0, 2) === '#!' || bytes.subarray(0, 64).includes(0);
}

async function readAs(kind: Kind, path: string, reading: Reading): Promise<void> {
  const { files, graph, warn } = reading;
  graph.origin = new Map([
    ['inventory_file', path],
    ['inventory_dir', kind === 'host_list' ? 'None' : dirname(path)],
  ]);
  if (kind !== 'yaml') requireEnabled(reading, kind);
  if (kind === 'host_list') return readHostList(path, reading);
  if (kind === 'script') return (await import('./script.js')).readScript(path, reading);
  const source = files.readSource(path);
  if (kind === 'yaml') await readYaml(source, reading);
  else if (kind === 'ini') readIni(source, graph);
  else readTree((await import('./toml.js')).tomlGroups(source), graph, warn);
  if (source.secret) concealPasswords(reading);
}

/** A vaulted inventory also holds names and addresses, which output has to show. */
function concealPasswords({ graph, secrets }: Reading): void {
  for (const { variables } of [...graph.hosts.values(), ...graph.groups.values()]) {
    for (const [name, value] of variables.flatMap((dict) => [...dict])) {
      if (isSecretName(name) && !toText(name).endsWith('_file')) secrets.addVariables(value, true);
    }
  }
}

async function readFile(path: string, reading: Reading): Promise<boolean> {
  let kind: Kind | undefined;
  try {
    kind = isHostList(path) ? 'host_list' : kindOf(path, reading);
    await readAs(kind, path, reading);
    return true;
  } catch (error) {
    if (!(error instanceof PlayError) || error instanceof FatalSourceError) throw error;
    const cause = `${error.message} ${error.hint ?? ''}`.trim();
    reading.warn(`Failed to parse inventory${kind ? ` with '${kind}' plugin` : ''}: ${cause}`, error.position);
    return false;
  }
}

function isIgnored(name: string, { settings }: Reading): boolean {
  return (
    /^\.|^(host_vars|group_vars|vars_plugins)$/.test(name) ||
    settings.inventoryIgnoreExtensions.some((ending) => name.endsWith(ending)) ||
    settings.inventoryIgnorePatterns.some((pattern) => compileRegex(pattern).search(name))
  );
}

async function readFolder(folder: string, reading: Reading): Promise<boolean> {
  let parsed = false;
  for (const name of readdirSync(folder).sort()) {
    if (!isIgnored(name, reading) && (await readSource(join(folder, name), reading))) parsed = true;
  }
  return parsed;
}

/** Reads a host list, a file or a folder of them, and says whether any could be read. A failure is a warning. */
export async function readSource(source: string, reading: Reading): Promise<boolean> {
  const stat = statOf(source);
  if (stat || isHostList(source)) {
    if (await (stat?.isDirectory() ? readFolder : readFile)(source, reading)) return true;
  } else if (source === USUAL_SOURCE) {
    return false;
  }
  if (reading.settings.inventoryAnyUnparsedIsFailed)
    throw new PlayError(`Completely failed to parse inventory source ${source}`);
  reading.warn(`Unable to parse ${source} as an inventory source`);
  return false;
}
