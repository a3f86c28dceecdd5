import {
  type DataObject,
  type Dict,
  isDict,
  type JsonObject,
  TaskFailure,
  type Value,
} from '../../../engine/module/index.js';
import { parseJson } from '../../../engine/values/json.js';
import { parseJsonIfValid } from '../../../engine/kube/objects.js';
import type { Helm } from './program.js';

export const STATES = ['deployed', 'failed', 'pending', 'uninstalled', 'uninstalling'] as const;

export interface ReleaseName {
  readonly release_name: string;
  readonly release_namespace: string;
}

export type Status = DataObject & { chart: string; app_version: string; status: string; values: Dict };

/** What `helm get` prints of a release. */
export function getPart(helm: Helm, release: ReleaseName, part: string, flags = {}): Promise<string> {
  return helm.text({
    verb: `get ${part}`,
    flags: { namespace: release.release_namespace, ...flags },
    operands: [release.release_name],
  });
}

export function listIn(text: string): JsonObject[] {
  const list = parseJsonIfValid(text);
  if (Array.isArray(list)) return list as JsonObject[];
  throw new TaskFailure('helm did not print the JSON list that was asked for. Is it Helm 3 or later?');
}

/** `undefined` unless the release is in one of the states. */
export async function statusOf(
  helm: Helm,
  release: ReleaseName,
  states: readonly string[],
  { allValues = false } = {},
): Promise<Status | undefined> {
  const { release_name: name, release_namespace: namespace } = release;
  const filter = `^${name.replace(/[^\w-]/g, '\\$&')}$`;
  const flags = { namespace, output: 'json', filter, ...Object.fromEntries(states.map((state) => [state, true])) };
  const entry = listIn(await helm.text({ verb: 'list', flags })).at(-1);
  if (!entry) return undefined;
  const text = await getPart(helm, release, 'values', { output: 'json', all: allValues });
  const parsed: Value = parseJson({ path: '<helm get values>', text, secret: true });
  const values = isDict(parsed) ? parsed : new Map();
  return { ...entry, values, release_values: values } as unknown as Status;
}
