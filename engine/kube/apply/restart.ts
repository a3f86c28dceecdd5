import { hash } from 'node:crypto';
import { type Json, toValue } from '../../values/convert.js';
import { dumpJson } from '../../values/json.js';
import { MARK } from '../marks.js';
import { at, isObject, keyOf, type KubeObject, textAt } from '../objects.js';
import { mergePatch } from '../shape.js';
import type { Item } from './item.js';

/** The fields through which a pod uses a ConfigMap or a Secret. */
const REFERENCES = new Map([
  ...['configMap', 'configMapRef', 'configMapKeyRef'].map((field) => [field, 'ConfigMap'] as const),
  ...['secret', 'secretRef', 'secretKeyRef'].map((field) => [field, 'Secret'] as const),
]);

/** The ConfigMaps and Secrets that a pod's spec names. */
export function configUsedBy(value: Json | undefined): { kind: string; name: string }[] {
  if (!isObject(value) && !Array.isArray(value)) return [];
  return Object.entries(value).flatMap(([field, child]) => {
    const kind = REFERENCES.get(field);
    const name = textAt(child, 'name') ?? textAt(child, 'secretName');
    return kind && name ? [{ kind, name }] : configUsedBy(child);
  });
}

/** Equal for equal data, whatever the order of its keys. */
export function digestOf(data: Json): string {
  return hash('sha256', dumpJson(toValue(data), { sortKeys: true }));
}

/** A Secret's own UID goes into the hash, so that those who can only read the workload cannot test guesses at it. */
function contentOf({ object, live, outcome }: Item): Json {
  const salt = object.kind === 'Secret' ? (outcome?.after ?? live)?.metadata.uid : undefined;
  return [object['data'] ?? null, object['binaryData'] ?? null, salt ?? null];
}

/** Puts a hash of the set's ConfigMaps and Secrets that a workload uses into its pod template, if it asks for that. */
export function stampRestarts(items: readonly Item[]): void {
  const workloads = items.filter(({ object }) => object.metadata.annotations?.[MARK.restart] === 'true');
  if (workloads.length === 0) return;
  const byKey = new Map(items.map((item) => [keyOf(item.object), item]));
  for (const item of workloads) {
    const named = configUsedBy(at(item.object, 'spec', 'template', 'spec'));
    const keys = new Set(named.map(({ kind, name }) => `${kind}/${item.object.metadata.namespace}/${name}`));
    const used = [...keys].sort().flatMap((key) => byKey.get(key) ?? []);
    if (used.length === 0) continue;
    const annotations = { [MARK.configHash]: digestOf(used.map(contentOf)).slice(0, 32) };
    item.object = mergePatch(item.object, { spec: { template: { metadata: { annotations } } } }) as KubeObject;
  }
}
