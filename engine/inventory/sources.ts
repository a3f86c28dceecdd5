import { readdirSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import { ParseError, PlayError } from '../values/errors.js';
import { isExecutable, readLocalFile, statOf } from '../values/local-files.js';
import { type Dict, isDict, typeName } from '../values/model.js';
import { positionOf } from '../values/positions.js';
import { toText } from '../values/python.js';
import { compileRegex } from '../values/regex.js';
import type { Source } from '../values/source.js';
import { parseAddress } from './addresses.js';
import { readIni } from './ini.js';
import type { Reading } from './reader.js';
import { readTree } from './tree.js';

/** A source that is sound but that play cannot read. Going on without it would act on the wrong hosts. */
class UnsupportedSource extends PlayError {}

export function shortPluginName(name: string): string {
  return name.replace(/^ansible\.(builtin|legacy)\./, '');
}

export function isHostList(source: string): boolean {
  return source.includes(',') && !statOf(source);
}

/** The folder in which a source's `group_vars` and `host_vars` would be. */
export function rootOf(source: string): string[] {
  if (isHostList(source)) return [];
  return [statOf(source)?.isDirectory() ? source : dirname(source)];
}

function readHostList(list: string, { graph }: Reading): void {
  for (const entry of list.split(',').map((item) => item.trim())) {
    const { name, port } = parseAddress(entry) ?? { name: entry };
    if (name && !graph.hosts.has(name)) graph.addHost(name, graph.ungrouped, port);
  }
}

async function readPluginFile(config: Dict, reading: Reading): Promise<void> {
  const name = toText(config.get('plugin')!);
  if (shortPluginName(name) === 'constructed')
    return (await import('./constructed.js')).readConstructed(config, reading);
  throw new UnsupportedSource(`play does not have the inventory plugin '${name}'.`, {
    position: positionOf(config, 'plugin'),
    hint: `Save its hosts with 'ansible-inventory -i FILE --list --yaml --export', or wrap that command in a script.`,
  });
}

/** Whether text that has no telling name starts as YAML or JSON does. */
function startsAsYaml({ text }: Source): boolean {
  return /^(---|\{|[^\s=[]+:(\s|$))/.test(/^[ \t]*([^#\s].*)/m.exec(text)?.[1] ?? '');
}

/** Which kind of source a file is, and how to read it. */
function chooseReader(path: string, reading: Reading): { kind: string; read: () => Promise<void> | void } {
  const { files, graph, settings, warn } = reading;
  const enabled = settings.inventoryEnabled.map(shortPluginName);
  if (enabled.includes('script') && isExecutable(path) && isProgram(readLocalFile(path))) {
    return { kind: 'script', read: async () => (await import('./script.js')).readScript(path, reading) };
  }
  const source = files.readSource(path);
  const extension = extname(path);
  if (extension === '.toml') {
    return { kind: 'toml', read: async () => readTree((await import('./toml.js')).tomlGroups(source), graph, warn) };
  }
  const mayBeYaml = extension === '' || settings.yamlExtensions.includes(extension);
  if (!mayBeYaml || !startsAsYaml(source)) return { kind: 'ini', read: () => readIni(source, graph) };
  const data = files.parse(source) ?? new Map();
  if (!isDict(data)) throw new ParseError(`An inventory must be a mapping of groups, not a ${typeName(data)}.`);
  const plugin = data.get('plugin');
  if (typeof plugin === 'string')
    return {
      kind: enabled.includes('auto') ? 'auto' : shortPluginName(plugin),
      read: () => readPluginFile(data, reading),
    };
  return { kind: 'yaml', read: () => readTree(data, graph, warn) };
}

/** A plain inventory with a stray executable bit is not one. */
function isProgram(bytes: Buffer): boolean {
  return bytes.toString('latin1', 0, 2) === '#!' || bytes.subarray(0, 64).includes(0);
}

async function readOne(source: string, reading: Reading): Promise<void> {
  const listed = isHostList(source);
  reading.graph.origin = new Map([
    ['inventory_file', source],
    ['inventory_dir', listed ? null : dirname(source)],
  ]);
  const { kind, read } = listed
    ? { kind: 'host_list', read: () => readHostList(source, reading) }
    : chooseReader(source, reading);
  if (!reading.settings.inventoryEnabled.map(shortPluginName).includes(kind)) {
    throw new PlayError(`It needs the '${kind}' plugin, which the setting enable_plugins leaves out.`);
  }
  await read();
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
  try {
    if (stat?.isDirectory()) {
      if (await readFolder(source, reading)) return true;
    } else if (stat || isHostList(source)) {
      await readOne(source, reading);
      return true;
    } else if (source === resolve('/etc/ansible/hosts')) {
      return false;
    }
  } catch (error) {
    if (!(error instanceof PlayError) || error instanceof UnsupportedSource || stat?.isDirectory()) throw error;
    reading.warn(`Failed to parse inventory: ${error.message} ${error.hint ?? ''}`.trim(), error.position);
  }
  if (reading.settings.inventoryAnyUnparsedIsFailed)
    throw new PlayError(`Completely failed to parse inventory source ${source}`);
  reading.warn(`Unable to parse ${source} as an inventory source`);
  return false;
}
