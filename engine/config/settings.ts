import { dirname } from 'node:path';
import { EXIT, messageOf, PlayError, type Warn } from '../values/errors.js';
import type { Position } from '../values/source.js';
import { type ConfigEntry, findConfigFile, readConfigFile } from './config-file.js';
import { type Setting, type Surroundings, unquote } from './kinds.js';
import { HOME, TABLE } from './table.js';

type Intersection<Union> = (Union extends unknown ? (part: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;
type Declared = Intersection<(typeof TABLE)[keyof typeof TABLE]>;

/** A setting that the user gave. */
interface Given<T> {
  readonly value: T;
  /** The environment variable, or the `section.key`, that gave it. */
  readonly spelling: string;
  /** Its place in `ansible.cfg`, if it came from there. */
  readonly position?: Position;
}

/** What `ansible.cfg` and `ANSIBLE_*` decide. `table.ts` describes each one. */
export type Settings = {
  readonly [Key in keyof Declared]: Declared[Key] extends Setting<infer T> ? T : never;
} & {
  readonly configFile: string | undefined;
  /** What the user gave for a setting, which need not be in the table. */
  given<T>(setting: Setting<T>): Given<T> | undefined;
};

export interface SettingsOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  warn?: Warn;
  /** Reads no `ansible.cfg`. */
  withoutFile?: boolean;
}

export function declaredSettings(): [keyof Declared, Setting<unknown>][] {
  return Object.values(TABLE).flatMap((group) => Object.entries(group) as [keyof Declared, Setting<unknown>][]);
}

function findGiven<T>(
  setting: Setting<T>,
  entries: Map<string, ConfigEntry>,
  around: Surroundings,
): Given<T> | undefined {
  const variable = setting.env.findLast((name) => around.env[name] !== undefined);
  const spelling = variable ?? setting.ini.findLast((key) => entries.has(key));
  if (spelling === undefined) return undefined;
  const entry = variable === undefined ? entries.get(spelling) : undefined;
  const position = entry?.position;
  try {
    const value = entry
      ? setting.read(unquote(entry.text), { ...around, base: dirname(entry.position.source.path) })
      : setting.read(around.env[spelling]!, around);
    return { value, spelling, position };
  } catch (error) {
    throw new PlayError(`Invalid value for the setting ${spelling}: ${messageOf(error)}`, {
      position,
      exitCode: EXIT.badOptions,
    });
  }
}

/** Reads the settings. The environment outranks `ansible.cfg`. */
export function loadSettings({
  cwd = process.cwd(),
  env = process.env,
  warn = () => {},
  withoutFile = false,
}: SettingsOptions = {}): Settings {
  const around = { base: cwd, cwd, env: { ...env } };
  const configFile = withoutFile ? undefined : findConfigFile(around, warn);
  const entries = configFile === undefined ? new Map<string, ConfigEntry>() : readConfigFile(configFile);
  const given: Settings['given'] = (setting) => findGiven(setting, entries, around);
  const settings: Record<string, unknown> = { configFile, given };
  for (const [key, setting] of declaredSettings()) {
    const fallback = setting.fallback?.replace(HOME, () => String(settings['home']));
    settings[key] = given(setting)?.value ?? (fallback === undefined ? undefined : setting.read(fallback, around));
  }
  return settings as Settings;
}

/** Ansible's defaults for the settings that play leaves unset. */
const ANSIBLE_DEFAULTS: Readonly<Record<string, string | number>> = {
  DEFAULT_FORKS: 5,
  DEFAULT_BECOME_FLAGS: '',
  CACHE_PLUGIN_PREFIX: 'ansible_facts',
  ssh_args: '-C -o ControlMaster=auto -o ControlPersist=60s',
  ssh_executable: 'ssh',
};

type SettingValue = string | number | boolean | readonly string[] | null;

/** A setting by Ansible's name for it, such as `DEFAULT_FORKS`, with where it came from. Undefined if it is unknown. */
export function settingByName(settings: Settings, name: string): { value: SettingValue; origin: string } | undefined {
  if (name === 'CONFIG_FILE') return { value: settings.configFile ?? null, origin: '' };
  const found = declaredSettings().find(([, setting]) => setting.name === name);
  if (!found) return undefined;
  const given = settings.given(found[1]);
  const origin = given ? (given.position?.source.path ?? `env: ${given.spelling}`) : 'default';
  return { value: settings[found[0]] ?? ANSIBLE_DEFAULTS[name] ?? null, origin };
}
