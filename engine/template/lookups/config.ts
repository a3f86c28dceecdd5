import { describeSetting, PLUGIN_OPTIONS, settingByName } from '../../config/by-name.js';
import { toValue } from '../../values/convert.js';
import { PlayError } from '../../values/errors.js';
import type { Value } from '../../values/model.js';
import { requireText } from '../../values/python-strings.js';
import type { Evaluation, Family, Lookup } from '../library.js';
import { flag, type Options, text } from './options.js';

type Found = { readonly value: Value; readonly origin: string } | undefined;

function pluginOf(options: Options): string | undefined {
  const [type, name] = [text(options, 'plugin_type', ''), text(options, 'plugin_name', '')];
  if (!type && !name) return undefined;
  if (!type || !name) throw new PlayError('Both plugin_type and plugin_name are required.');
  const plugin = `${type} ${name.replace(/^ansible\.(builtin|legacy)\./, '')}`;
  if (plugin in PLUGIN_OPTIONS) return plugin;
  const hint = `It knows: ${Object.keys(PLUGIN_OPTIONS).join(', ')}.`;
  throw new PlayError(`play does not know the settings of the ${type} plugin '${name}'.`, { hint });
}

function find(name: string, plugin: string | undefined, evaluation: Evaluation): Found {
  const { settings } = evaluation.context.services;
  const options = plugin === undefined ? undefined : PLUGIN_OPTIONS[plugin]!;
  if (options && !Object.hasOwn(options, name)) return undefined;
  const [setting, ...variables] = options?.[name] ?? [];
  for (const variable of variables) {
    const value = evaluation.findVariable(variable) ?? null;
    if (value !== null) return { value, origin: `var: ${variable}` };
  }
  const found = setting ? describeSetting(settings, setting) : settingByName(settings, name);
  return found && { ...found, value: toValue(found.value) };
}

function readSetting(name: string, options: Options, evaluation: Evaluation): Value[] {
  const plugin = pluginOf(options);
  const found = find(name, plugin, evaluation);
  if (found) return [flag(options, 'show_origin', false) ? [found.value, found.origin] : found.value];
  const policy = text(options, 'on_missing', 'error').toLowerCase();
  const message = `play has no setting named '${name}'${plugin ? ` for the plugin '${plugin}'` : ''}`;
  if (policy === 'warn') evaluation.context.services.warn(message);
  else if (policy !== 'skip') throw new PlayError(message);
  return [];
}

export const CONFIG_LOOKUPS: Family<Lookup> = {
  config: {
    summary: "Settings, by Ansible's names for them.",
    options: ['on_missing', 'plugin_name', 'plugin_type', 'show_origin'],
    run: (terms, options, evaluation) => terms.flatMap((term) => readSetting(requireText(term), options, evaluation)),
  },
};
