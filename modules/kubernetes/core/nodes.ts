import type { Address, KubeClient } from '../../../engine/kube/client/client.js';
import type { KubeObject } from '../../../engine/kube/objects.js';
import { TaskFailure } from '../../../engine/module/index.js';
import { explained } from './cluster.js';

export function nodeAddress(name: string): Address {
  return { resource: { apiVersion: 'v1', kind: 'Node', plural: 'nodes', namespaced: false }, name };
}

export async function requireNode(client: KubeClient, name: string): Promise<KubeObject> {
  const node = await explained('retrieve node', client.get(nodeAddress(name)));
  if (node) return node;
  throw new TaskFailure(`Node '${name}' has not been found.`);
}
