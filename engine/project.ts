import { dirname, resolve } from 'node:path';
import { userPath } from './config/kinds.js';
import { loadKeyring, vaultIdsOf, type VaultOptions } from './config/passwords.js';
import { loadSettings, type Settings } from './config/settings.js';
import { refuseUnsupported } from './config/unsupported.js';
import { Inventory } from './inventory/inventory.js';
import { Extensions } from './plugins/extensions.js';
import type { TemplateServices } from './template/context.js';
import { type DataObject, toDict } from './values/convert.js';
import { EXIT, PlayError, type Warn } from './values/errors.js';
import { parseKeyValues } from './values/key-value.js';
import type { Layer } from './values/layer.js';
import { mergeDicts } from './values/merge.js';
import { type Dict, isDict, type Value } from './values/model.js';
import { DiskFiles, type ProjectFiles } from './values/project-files.js';
import { trustStrings } from './values/project-text.js';
import { Secrets } from './values/secrets.js';
import { describePosition } from './values/source.js';

export interface ProjectOptions extends VaultOptions {
  /** Files, folders, scripts and comma-separated lists of hosts. The default is the `inventory` setting. */
  inventory?: readonly string[];
  limit?: string;
  /** Texts as `-e` takes them, or an object, whose strings are data and never templates. */
  extraVars?: readonly string[] | DataObject;
  playbookDir?: string;
  /** The plugins beside these serve the inventory too. */
  playbooks?: readonly string[];
  /** The default is what `ansible.cfg` and the environment give. */
  settings?: Settings;
  warn?: Warn;
  /** Stops the run and the commands that it has started. */
  signal?: AbortSignal;
}

/** All that a run reads before its playbook. */
export interface Project {
  readonly settings: Settings;
  readonly files: ProjectFiles;
  readonly secrets: Secrets;
  readonly extensions: Extensions;
  readonly inventory: Inventory;
  readonly extraVars: Dict;
  /** `extraVars` as they were given, with their positions, lowest precedence first. */
  readonly extraVarLayers: readonly Layer[];
  /** The folder that stands for the playbook's in a command that has none. */
  readonly playbookDir: string;
  /** Its `warn` gives each warning once. */
  readonly services: TemplateServices;
}

function once(warn: Warn | undefined): Warn {
  const given = new Set<string>();
  return (message, position) => {
    const key = message + (position ? describePosition(position) : '');
    if (!given.has(key)) warn?.(message, position);
    given.add(key);
  };
}

function parseExtraVars(text: string, files: DiskFiles): Value {
  if (text.startsWith('@')) return files.load(userPath(text.slice(1)));
  if (/^[./]/.test(text)) {
    throw new PlayError(`Please prepend extra_vars filename '${text}' with '@'`, { exitCode: EXIT.badOptions });
  }
  const source = { path: "<CLI option '-e'>", text };
  if (/^[[{]/.test(text)) return files.parse(source);
  const { pairs, rest } = parseKeyValues(text, { position: { source, offset: 0 } });
  return trustStrings(rest ? pairs.set('_raw_params', rest) : pairs);
}

function readExtraVars(given: ProjectOptions['extraVars'] = [], files: DiskFiles): Dict[] {
  if (!Array.isArray(given)) return [toDict(given as DataObject)];
  return given.filter(Boolean).map((text: string) => {
    const variables = parseExtraVars(text, files);
    if (isDict(variables)) return variables;
    throw new PlayError(`Invalid extra vars data supplied. '${text}' could not be made into a dictionary`, {
      exitCode: EXIT.badOptions,
    });
  });
}

/** Reads the settings, the vault passwords, the extra variables and the inventory. */
export async function openProject(options: ProjectOptions = {}, secrets = new Secrets()): Promise<Project> {
  const warn = once(options.warn);
  const settings = options.settings ?? loadSettings({ warn });
  refuseUnsupported(settings);
  const keyring = await loadKeyring(vaultIdsOf(options, settings), { settings, prompt: options.prompt }, warn);
  const files = new DiskFiles({ keyring, secrets, warn, duplicateKeys: settings.duplicateDictKey });
  const given = readExtraVars(options.extraVars, files);
  const extraVars = given.length === 1 ? given[0]! : mergeDicts(given, settings.hashBehaviour === 'merge');
  const sources = options.inventory?.length ? options.inventory : settings.inventory;
  const playbookDir = userPath(options.playbookDir ?? settings.playbookDir ?? '.');
  const homes = options.playbooks?.map((path) => dirname(resolve(path))) ?? [playbookDir];
  const extensions = await Extensions.open(
    { settings, warn, vault: { keyring, secrets }, signal: options.signal },
    homes,
  );
  const inventory = await Inventory.open({
    plugins: extensions,
    sources,
    limit: options.limit,
    settings,
    files,
    secrets,
    extraVars,
    warn,
  });
  return {
    settings,
    files,
    secrets,
    inventory,
    extraVars,
    extraVarLayers: given.map((variables) => ({ label: 'extra vars', variables })),
    playbookDir,
    extensions,
    services: {
      settings,
      files,
      secrets,
      warn,
      plugins: extensions,
      matchHosts: (pattern) => inventory.match(pattern),
    },
  };
}
