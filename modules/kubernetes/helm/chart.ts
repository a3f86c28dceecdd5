import {
  arg,
  type ArgumentsOf,
  type Dict,
  type Host,
  isDict,
  isInteger,
  PlayError,
  type Task,
  type Value,
} from '../../../engine/module/index.js';
import { dumpJson } from '../../../engine/values/json.js';
import { mergeDicts } from '../../../engine/values/merge.js';
import { toText } from '../../../engine/values/python.js';
import { decodeText } from '../../../engine/values/text.js';
import { parseYaml } from '../../../engine/values/yaml.js';
import type { Flags } from './program.js';
import { parseSettings, type Setting, withSetting } from './settings.js';

/** In the order in which Helm applies them. */
const SETTING_TYPES = ['json', 'raw', 'string', 'file'] as const;

export const chartArgs = {
  chart_ref: arg.path("`repository/chart`, a URL, or a chart's folder or archive on the task's host."),
  chart_repo_url: arg.str('The repository to take the chart from.'),
  chart_version: arg.str("The chart's version. By default the latest."),
  plain_http: arg.bool('Reach an OCI registry without TLS.', { default: false }),
  update_repo_cache: arg.bool('Run `helm repo update` first.', { default: false }),
  dependency_update: arg.bool("Fetch the chart's dependencies first.", { default: false, aliases: ['dep_up'] }),
  disable_hook: arg.bool("Leave out the chart's hooks.", { default: false }),
  values_files: arg.list(arg.str(''), "Files of values on the task's host. Later ones win.", { default: [] }),
  release_values: arg.dict('Values, which beat those of the files.', { default: {}, aliases: ['values'] }),
  set_values: arg.list(
    arg.options(
      {
        value: arg.str('`key=value`, as for `--set`.', { required: true }),
        value_type: arg.choice(SETTING_TYPES, 'How to read the value. With `file` it is a path.', { default: 'raw' }),
      },
      '',
    ),
    'Single values, which beat all others.',
    { default: [] },
  ),
};

export type ChartArgs = ArgumentsOf<typeof chartArgs>;

export function chartFlags(args: ChartArgs): Flags {
  return { repo: args.chart_repo_url, version: args.chart_version, 'plain-http': args.plain_http };
}

async function readText(host: Host, path: string): Promise<string> {
  const content = await host.readFile(path);
  if (content) return decodeText(content);
  throw new PlayError(`The values file ${path} does not exist on ${host.name}.`);
}

/** The files' values that a setting such as `list[1]=x` changes a part of: Helm would replace the list whole. */
async function indexedValues(host: Host, { values_files: files, set_values: given }: ChartArgs): Promise<Dict> {
  const paths = given.flatMap(({ value, value_type: type }) => parseSettings(value, type)).map(({ path }) => path);
  const keys = paths.filter((path) => path.some((step) => typeof step === 'number')).map(([key]) => key);
  if (keys.length === 0) return new Map();
  const local = files.filter((path) => !path.includes('://'));
  const parsed = await Promise.all(
    local.map(async (path) => parseYaml({ path, text: await readText(host, path), secret: true })),
  );
  return new Map([...mergeDicts(parsed.filter(isDict))].filter(([key]) => keys.includes(toText(key))));
}

/** `release_values` with `set_values` applied here, since Helm takes those only on its command line. */
export async function givenValues(host: Host, args: ChartArgs): Promise<Dict> {
  let values = mergeDicts([await indexedValues(host, args), args.release_values]);
  for (const type of SETTING_TYPES) {
    const entries = args.set_values.filter((entry) => entry.value_type === type);
    for (const { path, value } of entries.flatMap((entry) => parseSettings(entry.value, type))) {
      values = withSetting(values, { path, value: type === 'file' ? await readText(host, toText(value)) : value });
    }
  }
  return values;
}

function valueAt(root: Value | undefined, [step, ...rest]: Setting['path']): Value | undefined {
  if (step === undefined) return root;
  return valueAt(isDict(root) ? root.get(step) : Array.isArray(root) ? root[step as number] : undefined, rest);
}

/** A file's numbers reach a chart as floats, which print as 1e+06, so those of `set_values` are also set by flag. */
function integerSettings({ set_values: given }: ChartArgs, values: Dict, { templates }: Task): string[] {
  const step = (part: string | number): string =>
    typeof part === 'number' ? `[${part}]` : `.${part.replace(/\W/g, '\\$&')}`;
  return given
    .flatMap(({ value, value_type: type }) => (type === 'raw' ? parseSettings(value, type) : []))
    .flatMap(({ path, value }): Setting | Setting[] =>
      Array.isArray(value) ? value.map((item, index) => ({ path: [...path, index], value: item })) : { path, value },
    )
    .filter(({ path, value }) => isInteger(value) && valueAt(values, path) === value)
    .map(({ path, value }) => `${path.map(step).join('').slice(1)}=${toText(value)}`)
    .filter((setting) => templates.services.secrets.mask(setting) === setting);
}

/** The flags and the input that hand Helm its values. */
export function valuesInput(
  args: ChartArgs,
  values: Dict,
  task: Task,
): { values: string[]; set: string[]; stdin: string } {
  const stdin = dumpJson(values, { ensureAscii: false });
  return { values: [...args.values_files, '-'], set: integerSettings(args, values, task), stdin };
}
