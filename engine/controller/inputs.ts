import type { KubeClient } from '../kube/client/client.js';
import { at, type KubeObject } from '../kube/objects.js';
import { SECRETS } from '../kube/release/store.js';
import { without } from '../kube/shape.js';
import type { Reliance } from './dependencies.js';
import type { Layer } from './render/job.js';
import { type Recorded, type Template, VARS, type VarsSpec } from './resources.js';
import { Stall } from './stall.js';

export interface Access {
  /** With the controller's own rights. */
  readonly own: KubeClient;
  /** As the Template's service account. */
  readonly tenant: KubeClient;
  readonly reliance: Reliance;
  readonly wake: () => void;
}

export interface Inputs {
  readonly layers: Layer[];
  /** It names Secrets, but holds none of their values. */
  readonly recorded: Recorded;
}

const generationOf = ({ metadata }: KubeObject): [number?] => [metadata.generation];
const versionOf = ({ metadata }: KubeObject): [string?] => [metadata.resourceVersion];

async function readVars({ own, reliance, wake }: Access, namespace: string, name: string): Promise<VarsSpec> {
  const address = { resource: VARS, namespace };
  const seen = await own.get({ ...address, name });
  reliance.add({ target: { transport: own.transport, address }, name, seen, essence: generationOf, wake });
  if (seen) return (seen['spec'] ?? {}) as VarsSpec;
  throw new Stall('VarsNotFound', `spec.vars names '${name}', but ${namespace} has no Vars of that name.`, 'never');
}

/** It is watched by name, so the account needs no right to any other Secret's. */
async function readSecret(
  { tenant, reliance, wake }: Access,
  namespace: string,
  name: string,
): Promise<Layer['secret']> {
  const address = { resource: SECRETS, namespace, name };
  const seen = await tenant.get(address);
  reliance.add({ target: { transport: tenant.transport, address }, name, seen, essence: versionOf, wake });
  if (!seen) throw new Stall('SecretNotFound', `A Vars names the Secret '${name}', which ${namespace} lacks.`, 'soon');
  const data = Object.entries((at(seen, 'data') ?? {}) as Record<string, string>);
  return Object.fromEntries(data.map(([key, encoded]) => [key, Buffer.from(encoded, 'base64').toString()]));
}

/** Reads a Template's Vars and their Secrets afresh, and has each watched from then on. */
export async function readInputs({ metadata: { namespace }, spec }: Template, access: Access): Promise<Inputs> {
  const recorded: Recorded = { template: without(spec, ['suspend']), vars: {} };
  const layers: Layer[] = [];
  for (const name of spec.vars ?? []) {
    const { values = {}, secretRef } = (recorded.vars[name] = await readVars(access, namespace, name));
    layers.push({ values, secret: secretRef && (await readSecret(access, namespace, secretRef.name)) });
  }
  return { layers, recorded };
}
