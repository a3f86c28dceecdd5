import { isDeepStrictEqual } from 'node:util';
import { DEFAULT_MANAGER } from '../kube/apply/ownership.js';
import type { Address, KubeClient } from '../kube/client/client.js';
import { unless } from '../kube/client/errors.js';
import type { Query } from '../kube/client/transport.js';
import { manifestOf } from '../kube/manifest.js';
import type { KubeObject } from '../kube/objects.js';
import { type Outcome, outcomeOf } from '../kube/outcome.js';
import type { ReleaseOptions } from '../kube/release/deploy.js';
import type { ReleaseStore } from '../kube/release/store.js';
import { waitUntilReady } from '../kube/wait/wait.js';
import type { JsonObject } from '../values/convert.js';
import { PlayError } from '../values/errors.js';
import { type Recorded, RESTORES, type Template, TEMPLATES, VARS } from './resources.js';

const WRITE = { fieldManager: DEFAULT_MANAGER };

/** The Template that keeps a release applied, if there is one that this user may see. */
export async function templateOf({ client, namespace, name }: ReleaseStore): Promise<Template | undefined> {
  return (await unless([403], client.get({ resource: TEMPLATES, namespace, name }))) as Template | undefined;
}

async function putSpec(client: KubeClient, address: Address, spec: JsonObject, query: Query): Promise<Outcome> {
  const live = await client.get(address);
  if (live && isDeepStrictEqual(live['spec'], spec)) return outcomeOf(live, live);
  if (live)
    return outcomeOf(live, await client.patch(address, 'json', [{ op: 'add', path: '/spec', value: spec }], query));
  const { apiVersion, kind } = address.resource;
  return outcomeOf(
    undefined,
    await client.create(address, { apiVersion, kind, metadata: { name: address.name! }, spec }, query),
  );
}

/** The Template comes last. */
async function putSpecs(store: ReleaseStore, { template, vars }: Recorded, query: Query): Promise<Outcome[]> {
  const { client, namespace } = store;
  const outcomes: Outcome[] = [];
  for (const [name, spec] of Object.entries(vars)) {
    outcomes.push(await putSpec(client, { resource: VARS, namespace, name }, spec, query));
  }
  return [...outcomes, await putSpec(client, { resource: TEMPLATES, namespace, name: store.name }, template, query)];
}

/** Holds the controller off, so that it never applies the old Vars to the new Template. */
async function suspend({ client, namespace, name }: ReleaseStore, revision: number): Promise<void> {
  const address = { resource: TEMPLATES, namespace, name };
  const { metadata } = (await client.patch(address, 'merge', { spec: { suspend: true } }, WRITE)) as Template;
  const annotations = { [RESTORES]: `${revision}/${metadata.generation + 1}` };
  await client.patch(address, 'merge', { metadata: { annotations } }, WRITE);
}

function waitForController(client: KubeClient, template: KubeObject, options: ReleaseOptions): Promise<void> {
  const outcome = outcomeOf(template, template);
  return waitUntilReady(client, [{ ...manifestOf(template), resource: TEMPLATES, outcome }], options);
}

/** Puts back the Template and Vars that a revision recorded, unsuspended. The controller then applies them. */
export async function restoreInputs(
  store: ReleaseStore,
  recorded: Recorded,
  revision: number,
  options: ReleaseOptions,
): Promise<Outcome[]> {
  if (options.recreate || options.forceConflicts || options.pruneKinds) {
    throw new PlayError('--recreate, --force-conflicts and --prune-kinds do not apply to the release of a Template.');
  }
  // A refusal then comes before the first write.
  const preview = await putSpecs(store, recorded, { ...WRITE, dryRun: 'All' });
  if (options.check) return preview;
  if (preview.at(-1)!.before) await suspend(store, revision);
  const written = await putSpecs(store, recorded, WRITE);
  if (options.wait) await waitForController(store.client, written.at(-1)!.after!, options);
  return preview;
}
