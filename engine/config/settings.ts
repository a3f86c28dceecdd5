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
  /** That, or else the setting's default. */
  valueFor<T>(setting: Setting<T>): T | undefined;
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
    // CI systems export a variable that has no value as an empty one.
    if (!entry && around.env[spelling] === '') return undefined;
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
  const valueFor: Settings['valueFor'] = (setting) => {
    const fallback = setting.fallback?.replace(HOME, () => String(settings['home']));
    return given(setting)?.value ?? (fallback === undefined ? undefined : setting.read(fallback, around));
  };
  const settings: Record<string, unknown> = { configFile, given, valueFor };
  for (const [key, setting] of declaredSettings()) settings[key] = valueFor(setting);
  return settings as Settings;
}
