import type { JsonObject } from '../values/convert.js';
import type { KubeClient } from './client/client.js';
import { ApiError, unless } from './client/errors.js';
import { at, objectsAt, textAt } from './objects.js';

export type ClusterVersion = { major: number; minor: number; git_version: string };

export type ClusterNode = {
  name: string;
  labels: Record<string, string>;
  ready: boolean;
  /** By type, such as `InternalIP`. */
  addresses: Record<string, string>;
  pod_cidrs: string[];
  allocatable: Record<string, string>;
};

/** What templates see as `k8s_cluster` and scripts as `cluster`. What the cluster will not tell is `undefined`. */
export type ClusterFacts = {
  version: ClusterVersion;
  /** Each `group/version`, and each `group/version/Kind`. */
  apis: string[];
  nodes: ClusterNode[] | undefined;
  service_cidr: string | undefined;
  pod_cidr: string | undefined;
  dns_domain: string | undefined;
};

function ask(client: KubeClient, path: string): Promise<JsonObject | undefined> {
  return unless([403, 404, 500, 503], client.json({ path }));
}

/** A setting in one of the YAML files that installers leave in kube-system. */
async function setting(client: KubeClient, configMap: string, name: string): Promise<string | undefined> {
  const data = at(await ask(client, `/api/v1/namespaces/kube-system/configmaps/${configMap}`), 'data') ?? {};
  return new RegExp(`^\\s*${name}: *["']?([^\\s"']+)`, 'm').exec(Object.values(data).join('\n'))?.[1];
}

async function version(client: KubeClient): Promise<ClusterVersion> {
  const answer = await client.json({ path: '/version' });
  const number = (field: string): number => parseInt(textAt(answer, field) ?? '', 10);
  return { major: number('major'), minor: number('minor'), git_version: textAt(answer, 'gitVersion') ?? '' };
}

async function apis(client: KubeClient): Promise<string[]> {
  const { resources } = await client.catalog({ fresh: true });
  return [...new Set(resources.flatMap(({ apiVersion, kind }) => [apiVersion, `${apiVersion}/${kind}`]))].sort();
}

async function nodes(client: KubeClient): Promise<ClusterNode[] | undefined> {
  const listing = await unless([403], client.list({ resource: await client.resource('v1', 'Node') }));
  return listing?.items.map((node) => ({
    name: node.metadata.name,
    labels: node.metadata.labels ?? {},
    ready: objectsAt(node, 'status', 'conditions').some(({ type, status }) => type === 'Ready' && status === 'True'),
    addresses: Object.fromEntries(
      objectsAt(node, 'status', 'addresses').map(({ type, address }) => [type as string, address as string]),
    ),
    pod_cidrs: (at(node, 'spec', 'podCIDRs') ?? []) as string[],
    allocatable: (at(node, 'status', 'allocatable') ?? {}) as Record<string, string>,
  }));
}

async function serviceCidr(client: KubeClient): Promise<string | undefined> {
  const known = textAt(await ask(client, '/apis/networking.k8s.io/v1/servicecidrs/kubernetes'), 'spec', 'cidrs', 0);
  if (known) return known;
  // Before 1.33, only the refusal of an address outside the range names it. Nothing is created or contacted.
  const probe = { metadata: { name: 'play-range-probe' }, spec: { clusterIP: '192.0.2.1', ports: [{ port: 1 }] } };
  const address = { resource: await client.resource('v1', 'Service'), namespace: client.namespace };
  const answer = await client.create(address, probe, { dryRun: 'All' }).catch((error: unknown) => error);
  const named = answer instanceof ApiError ? /valid IPs is (\S+\/\d+)/.exec(answer.message)?.[1] : undefined;
  return named ?? setting(client, 'kubeadm-config', 'serviceSubnet');
}

/** The nodes' own ranges are only slices, from which the whole cannot be told. */
async function podCidr(client: KubeClient): Promise<string | undefined> {
  return (await setting(client, 'kubeadm-config', 'podSubnet')) ?? setting(client, 'kube-proxy', 'clusterCIDR');
}

async function dnsDomain(client: KubeClient): Promise<string | undefined> {
  const corefile = textAt(await ask(client, '/api/v1/namespaces/kube-system/configmaps/coredns'), 'data', 'Corefile');
  const served = /^\s*kubernetes +([\w.-]*\w)/m.exec(corefile ?? '')?.[1];
  return served ?? setting(client, 'kubeadm-config', 'dnsDomain');
}

/** Each fact costs its own requests, so each is fetched only if it is used. */
export const FACTS: { [Name in keyof ClusterFacts]: (client: KubeClient) => Promise<ClusterFacts[Name]> } = {
  version,
  apis,
  nodes,
  service_cidr: serviceCidr,
  pod_cidr: podCidr,
  dns_domain: dnsDomain,
};
