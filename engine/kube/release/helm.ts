import { gunzipSync } from 'node:zlib';
import type { JsonObject } from '../../values/convert.js';
import { PlayError } from '../../values/errors.js';
import { inspect, resolveItems } from '../apply/inspect.js';
import { addressOfItem, type Item, settle } from '../apply/item.js';
import { moveFields } from '../apply/ownership.js';
import { applyItems } from '../apply/pipeline.js';
import { parseManifests } from '../manifest.js';
import { MARK } from '../marks.js';
import { at, describeObject, type KubeObject, objectsAt, textAt } from '../objects.js';
import { shape } from '../shape.js';
import { mapHooks, unmappedEvents } from '../sources/hooks.js';
import { applyOptions } from './deploy.js';
import { withLock } from './lock.js';
import { liveMembers, membershipLabels, readPast } from './members.js';
import { BACKUP_OF, type ReleaseStore } from './store.js';

const HELM_MANAGER = 'helm';
const MANAGED_BY = 'app.kubernetes.io/managed-by';
const ADOPTED = 'adopted from Helm';

export interface HelmOptions {
  readonly check: boolean;
  /** Receives the preview, line by line, before anything is written. */
  readonly say: (line: string) => void;
}

function decodeRecord(record: KubeObject): JsonObject {
  const encoded = Buffer.from(textAt(record, 'data', 'release') ?? '', 'base64').toString();
  try {
    return JSON.parse(gunzipSync(Buffer.from(encoded, 'base64')).toString()) as JsonObject;
  } catch {
    throw new PlayError(`Helm's record ${record.metadata.name} cannot be read.`);
  }
}

function oldestFirst(records: readonly KubeObject[]): KubeObject[] {
  const version = ({ metadata }: KubeObject): number => Number(metadata.labels?.['version']);
  return records.toSorted((a, b) => version(a) - version(b));
}

function deployedRecord(records: readonly KubeObject[], { name, namespace }: ReleaseStore): KubeObject {
  const latest = oldestFirst(records).at(-1);
  if (!latest)
    throw new PlayError(`Helm has no release '${name}' in ${namespace}.`, { hint: "See 'helm list -A', and give -n." });
  const status = latest.metadata.labels?.['status'];
  if (status === 'deployed') return latest;
  throw new PlayError(`The Helm release '${name}' is ${status}, not deployed.`, {
    hint: "Mend it first, as with 'helm rollback'.",
  });
}

/** A copy of Helm's record that Helm does not see. */
function backupOf({ metadata, data, type }: KubeObject, store: ReleaseStore): KubeObject {
  const { name, labels, annotations } = metadata;
  return {
    apiVersion: 'v1',
    kind: 'Secret',
    type: 'play/helm-backup',
    metadata: {
      name: `play.backup.${name}`,
      labels: { [BACKUP_OF]: store.name },
      annotations: {
        'play/format': '1',
        'play/original': JSON.stringify({ type, metadata: { name, labels, annotations } }),
      },
    },
    data: data!,
  };
}

function originalOf({ metadata, data }: KubeObject): KubeObject {
  return {
    apiVersion: 'v1',
    kind: 'Secret',
    ...JSON.parse(metadata.annotations!['play/original']!),
    data,
  } as KubeObject;
}

/** Changes only an object's labels, annotations and field owners, so no pod restarts. */
async function handOver(store: ReleaseStore, item: Item, to: 'play' | 'helm'): Promise<void> {
  const onlyFor = (owner: string, entries: Record<string, string>): JsonObject =>
    Object.fromEntries(Object.entries(entries).map(([key, value]) => [key, owner === to ? value : null]));
  const isDeclared = to === 'play' && item.object.metadata.labels?.[MANAGED_BY] !== undefined;
  const metadata = {
    labels: {
      ...onlyFor('play', membershipLabels(store)),
      ...(isDeclared ? {} : onlyFor('helm', { [MANAGED_BY]: 'Helm' })),
    },
    annotations: onlyFor('helm', {
      'meta.helm.sh/release-name': store.name,
      'meta.helm.sh/release-namespace': store.namespace,
    }),
  };
  const [giver, taker] = to === 'play' ? [HELM_MANAGER, store.manager] : [store.manager, HELM_MANAGER];
  await store.client.patch(addressOfItem(item), 'merge', { metadata }, { fieldManager: giver });
  await moveFields(store.client, addressOfItem(item), [giver], taker);
}

async function itemsOfRecord(store: ReleaseStore, record: JsonObject, { say }: HelmOptions): Promise<Item[]> {
  const texts = [record, ...objectsAt(record, 'hooks')].map((part) => textAt(part, 'manifest') ?? '');
  const manifests = texts.flatMap((text) => parseManifests({ path: `<Helm release ${store.name}>`, text }));
  const dropped = unmappedEvents(manifests);
  if (dropped.length > 0) say(`  play will not run its hooks for: ${dropped.join(', ')}`);
  return resolveItems(store.client, await shape(mapHooks(manifests, dropped)), { namespace: store.namespace });
}

function previewLine({ object, live, outcome }: Item): string {
  const state = outcome?.action === 'configured' ? ': differs from the chart, and the next apply puts it back' : '';
  return `  ${describeObject(object)}${live ? state : ': missing, and the next apply creates it'}`;
}

/** Takes over a live Helm release as revision 1. Helm's records are removed last, so it can be run again if cut short. */
export async function adoptHelmRelease(store: ReleaseStore, options: HelmOptions): Promise<void> {
  const [records, history] = await Promise.all([
    store.secretsLabelled(`owner=helm,name=${store.name}`),
    store.history(),
  ]);
  if (history.some(({ description }) => description !== ADOPTED) || (history.length > 0 && records.length === 0)) {
    throw new PlayError(`play already has a release '${store.name}' in ${store.namespace}.`);
  }
  const record = decodeRecord(deployedRecord(records, store));
  const [name = '', version = ''] = ['name', 'version'].map((field) => textAt(record, 'chart', 'metadata', field));
  options.say(`Helm release ${store.namespace}/${store.name}, chart ${name} ${version}:`);
  const all = await itemsOfRecord(store, record, options);
  const content = {
    source: { chart: { name, version } },
    values: (at(record, 'config') ?? {}) as JsonObject,
    objects: all.map(({ object }) => object),
    kept: [],
  };
  const items = all.filter(({ object }) => !object.metadata.annotations?.[MARK.hook]);
  const preview = applyOptions(store, { check: true, forceConflicts: true, keepOthersFields: true, timeout: 0 });
  await inspect(store.client, items, preview);
  await applyItems(store.client, items, preview);
  for (const item of items) options.say(previewLine(item));
  if (options.check) return;
  await withLock(store, { progress: options.say }, async (locked) => {
    await settle(records.map((original) => locked.put(backupOf(original, locked))));
    await settle(items.filter(({ live }) => live).map((item) => handOver(locked, item, 'play')));
    await locked.write(1, 'deployed', ADOPTED, content);
    for (const { metadata } of oldestFirst(records)) await locked.client.delete(locked.secret(metadata.name));
  });
}

/** Gives an adopted release back: Helm gets its records as they were, and the objects as they are. */
export async function returnToHelm(store: ReleaseStore, { check, say }: HelmOptions): Promise<void> {
  const backups = await store.helmBackups();
  if (backups.length === 0)
    throw new PlayError(`There is no backup of a Helm release '${store.name}' in ${store.namespace}.`);
  const giveBack = async (held: ReleaseStore): Promise<void> => {
    const past = await readPast(held);
    const members = await liveMembers(held, past);
    for (const { object } of members) say(`  ${describeObject(object)}`);
    if (past.history.some(({ number }) => number > 1))
      say("Helm's record is from before play's later revisions: run 'helm upgrade' next.");
    if (check) return;
    await settle(backups.map((backup) => held.put(originalOf(backup))));
    await settle(members.map((item) => handOver(held, item, 'helm')));
    await held.eraseAll(past.history);
  };
  await (check ? giveBack(store) : withLock(store, { progress: say }, giveBack));
}
