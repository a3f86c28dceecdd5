import type { Json, JsonObject } from '../../values/convert.js';
import { PlayError } from '../../values/errors.js';
import { didYouMean } from '../../values/suggest.js';
import { at, groupOf, objectsAt, textAt } from '../objects.js';
import { unless } from './errors.js';

/** A kind of object, as the server serves it in one version. */
export interface Resource {
  readonly apiVersion: string;
  readonly kind: string;
  readonly plural: string;
  readonly namespaced: boolean;
  readonly singular?: string;
  readonly shortNames?: readonly string[];
  readonly categories?: readonly string[];
  readonly verbs?: readonly string[];
  readonly subresources?: readonly string[];
}

export interface Catalog {
  /** Each group's preferred version comes first. */
  readonly resources: readonly Resource[];
  /** The `apiVersion`s whose server does not answer. What they hold is unknown, not empty. */
  readonly unavailable: readonly string[];
}

type Fetch = (path: string, accept?: string) => Promise<Json>;

const AGGREGATED = ['v2', 'v2beta1']
  .map((version) => `application/json;g=apidiscovery.k8s.io;v=${version};as=APIGroupDiscoveryList`)
  .concat('application/json')
  .join(',');

export function apiPath(apiVersion: string): string {
  return `${apiVersion.includes('/') ? '/apis' : '/api'}/${apiVersion}`;
}

function namesOf(entry: JsonObject): Pick<Resource, 'shortNames' | 'categories' | 'verbs'> {
  const list = (name: string): string[] => (at(entry, name) ?? []) as string[];
  return { shortNames: list('shortNames'), categories: list('categories'), verbs: list('verbs') };
}

function fromAggregated(answer: Json): Catalog[] {
  return objectsAt(answer, 'items').flatMap((group) =>
    objectsAt(group, 'versions').map((version) => {
      const apiVersion = [textAt(group, 'metadata', 'name'), textAt(version, 'version')].filter(Boolean).join('/');
      if (version['freshness'] === 'Stale') return { resources: [], unavailable: [apiVersion] };
      const resources = objectsAt(version, 'resources').map((entry) => ({
        apiVersion,
        kind: textAt(entry, 'responseKind', 'kind') ?? '',
        plural: textAt(entry, 'resource')!,
        singular: textAt(entry, 'singularResource'),
        namespaced: entry['scope'] === 'Namespaced',
        subresources: objectsAt(entry, 'subresources').map((part) => textAt(part, 'subresource')!),
        ...namesOf(entry),
      }));
      return { resources, unavailable: [] };
    }),
  );
}

/** Servers before 1.27, and some proxies, answer for one version at a time. */
async function fromVersion(fetch: Fetch, apiVersion: string): Promise<Catalog> {
  const answer = await unless([403, 404, 503], fetch(apiPath(apiVersion)));
  if (!answer) return { resources: [], unavailable: [apiVersion] };
  const entries = objectsAt(answer, 'resources').map((entry) => ({ entry, path: textAt(entry, 'name')!.split('/') }));
  const resources = entries
    .filter(({ path }) => path.length === 1)
    .map(({ entry, path: [plural] }) => ({
      apiVersion,
      kind: textAt(entry, 'kind')!,
      plural: plural!,
      singular: textAt(entry, 'singularName'),
      namespaced: entry['namespaced'] === true,
      subresources: entries.flatMap(({ path }) => (path[0] === plural ? path.slice(1) : [])),
      ...namesOf(entry),
    }));
  return { resources, unavailable: [] };
}

async function discover(fetch: Fetch, root: string): Promise<Catalog[]> {
  const answer = await fetch(root, AGGREGATED);
  if (at(answer, 'kind') === 'APIGroupDiscoveryList') return fromAggregated(answer);
  const versions = objectsAt(answer, 'groups').flatMap((group) => objectsAt(group, 'versions'));
  const names = root === '/api' ? ['v1'] : versions.map((version) => textAt(version, 'groupVersion')!);
  return Promise.all(names.map((name) => fromVersion(fetch, name)));
}

export async function fetchCatalog(fetch: Fetch): Promise<Catalog> {
  const parts = (await Promise.all([discover(fetch, '/api'), discover(fetch, '/apis')])).flat();
  return {
    resources: parts.flatMap((part) => part.resources),
    unavailable: parts.flatMap((part) => part.unavailable),
  };
}

/** Finds a kind by its name, plural, singular or short name; in its preferred version if none is given. */
export function findResource(
  { resources }: Catalog,
  apiVersion: string | undefined,
  kind: string,
): Resource | undefined {
  const served = resources.filter((resource) => apiVersion === undefined || resource.apiVersion === apiVersion);
  return (
    served.find((resource) => resource.kind === kind) ??
    served.find(({ plural, singular, shortNames }) => [plural, singular, ...(shortNames ?? [])].includes(kind))
  );
}

/** Says why a kind was not found. */
export function unknownKind(
  { resources, unavailable }: Catalog,
  apiVersion: string | undefined,
  kind: string,
): PlayError {
  if (apiVersion && unavailable.includes(apiVersion)) {
    return new PlayError(`The cluster's API ${apiVersion} is registered but does not answer.`, {
      hint: `Look at its APIService: kubectl get apiservices | grep ${groupOf(apiVersion)}`,
    });
  }
  const elsewhere = resources.find((resource) => resource.kind === kind);
  const kinds = resources.map((resource) => resource.kind);
  return new PlayError(`The cluster has no kind '${kind}'${apiVersion ? ` in ${apiVersion}` : ''}.`, {
    hint: elsewhere
      ? `It serves ${kind} as ${elsewhere.apiVersion}.`
      : (didYouMean(kind, kinds) ?? 'If it is a custom resource, apply its CustomResourceDefinition with it or first.'),
  });
}
