import type { KubeClient } from '../client/client.js';
import { type Catalog, findResource, type Resource } from '../client/discovery.js';

/** In kubernetes.core a bare version, such as the default `v1`, matches that version of any group. */
export function kindInCatalog(catalog: Catalog, apiVersion: string, kind: string): Resource | undefined {
  const resources = catalog.resources.filter((resource) => resource.apiVersion.endsWith(`/${apiVersion}`));
  return findResource(catalog, apiVersion, kind) ?? findResource({ ...catalog, resources }, undefined, kind);
}

export async function findKind(client: KubeClient, apiVersion: string, kind: string): Promise<Resource | undefined> {
  const find = (catalog: Catalog): Resource | undefined => kindInCatalog(catalog, apiVersion, kind);
  return find(await client.catalogWith((catalog) => (find(catalog) ? [] : [apiVersion])));
}
