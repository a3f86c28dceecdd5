import {
  arg,
  type ArgumentsOf,
  type Dict,
  type Host,
  isDict,
  PlayError,
  type Task,
} from '../../../engine/module/index.js';
import { dumpJson } from '../../../engine/values/json.js';
import { mergeDicts } from '../../../engine/values/merge.js';
import { toText } from '../../../engine/values/python.js';
import { decodeText } from '../../../engine/values/text.js';
import { parseYaml } from '../../../engine/values/yaml.js';
import type { Flags } from './program.js';
import { parseSettings, withSetting } from './settings.js';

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

const LARGE_NUMBER =
  "reaches Helm as a number in a values file does, so a chart may print it in the form 1e+06. Give it 'value_type: string'.";

function isLarge(value: unknown): boolean {
  return (typeof value === 'number' || typeof value === 'bigint') && Math.abs(Number(value)) >= 1e6;
}

/** `release_values` with `set_values` applied here, since Helm takes those only on its command line. */
export async function givenValues(host: Host, args: ChartArgs, task: Task): Promise<Dict> {
  let values = mergeDicts([await indexedValues(host, args), args.release_values]);
  for (const type of SETTING_TYPES) {
    const entries = args.set_values.filter((entry) => entry.value_type === type);
    for (const { path, value } of entries.flatMap((entry) => parseSettings(entry.value, type))) {
      if (type === 'raw' && isLarge(value)) task.warn(`set_values: ${path.join('.')} ${LARGE_NUMBER}`);
      values = withSetting(values, { path, value: type === 'file' ? await readText(host, toText(value)) : value });
    }
  }
  return values;
}

/** The flag and the input that hand Helm its values. */
export function valuesInput({ values_files: files }: ChartArgs, values: Dict): { values: string[]; stdin: string } {
  return { values: [...files, '-'], stdin: dumpJson(values, { ensureAscii: false }) };
}
