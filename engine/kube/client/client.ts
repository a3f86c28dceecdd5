import { setMaxListeners } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Json, JsonObject } from '../../values/convert.js';
import { PlayError } from '../../values/errors.js';
import { groupOf, type KubeObject, objectsAt, parseJsonIfValid, textAt } from '../objects.js';
import { apiPath, type Catalog, fetchCatalog, findResource, type Resource, unknownKind } from './discovery.js';
import { type ConnectionOptions, resolveEndpoint } from './endpoint.js';
import { hasStatus, unless } from './errors.js';
import { type Machine, thisMachine } from './machine.js';
import { type Query, type Request, Transport } from './transport.js';

/** One object or, with no name, a collection. With no namespace, a namespaced collection spans them all. */
export interface Address {
  readonly resource: Resource;
  readonly namespace?: string;
  readonly name?: string;
  readonly subresource?: string;
}

export interface Listing {
  readonly items: KubeObject[];
  readonly resourceVersion: string;
  /** The token for the next page. */
  readonly next?: string;
}

export interface ClientOptions {
  readonly signal?: AbortSignal;
  /** Receives the server's warnings, such as that of a deprecated version. */
  readonly warn?: (message: string) => void;
}

const PATCH_TYPES = {
  apply: 'application/apply-patch+yaml',
  merge: 'application/merge-patch+json',
  strategic: 'application/strategic-merge-patch+json',
  json: 'application/json-patch+json',
} as const;

export type PatchType = keyof typeof PATCH_TYPES;

const PAGE = 500;
/** The pauses grow, to under 3 seconds in all. */
const [MOST_LOOKS, LOOK_PAUSE_MS] = [11, 50];
export const METADATA_ONLY = 'application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json';

function segment(name: string): string {
  // An empty name would address the whole collection.
  if (/^\.{0,2}$|[/%]/.test(name)) throw new PlayError(`'${name}' cannot be the name of a Kubernetes object.`);
  return encodeURIComponent(name);
}

export function pathOf({ resource, namespace, name, subresource }: Address): string {
  const parts = [apiPath(resource.apiVersion)];
  if (resource.namespaced && namespace) parts.push('namespaces', segment(namespace));
  parts.push(resource.plural);
  if (name !== undefined) parts.push(segment(name));
  return [...parts, ...(subresource ? [subresource] : [])].join('/');
}

export function addressOf(resource: Resource, { metadata: { namespace, name } }: KubeObject): Address {
  return { resource, namespace, name };
}

const memories = new WeakMap<Transport, Map<string, Promise<unknown>>>();

/** The Kubernetes API in plain JSON. It is cheap to make: connections and caches belong to its transport. */
export class KubeClient {
  constructor(
    readonly transport: Transport,
    readonly options: ClientOptions = {},
  ) {
    if (options.signal) setMaxListeners(0, options.signal);
  }

  /** The context's namespace, or `default`. */
  get namespace(): string {
    return this.transport.endpoint.namespace || 'default';
  }

  /** A client whose requests also end when `signal` does. */
  until(signal: AbortSignal): KubeClient {
    const signals = this.options.signal ? [this.options.signal, signal] : [signal];
    return new KubeClient(this.transport, { ...this.options, signal: AbortSignal.any(signals) });
  }

  /** Loads something once for all clients of this transport. A failure is not kept. */
  remember<T>(key: string, load: (client: KubeClient) => Promise<T>, { fresh = false } = {}): Promise<T> {
    const { root } = this.transport;
    const memory = memories.get(root) ?? new Map<string, Promise<unknown>>();
    memories.set(root, memory);
    if (fresh || !memory.has(key)) {
      // Others may come to wait for it, so one caller's signal must not end it.
      const loading = load(new KubeClient(root));
      memory.set(key, loading);
      loading.catch(() => memory.delete(key));
    }
    return memory.get(key) as Promise<T>;
  }

  /** Drops all that `remember` has loaded, which a long-running process may outlive. */
  forget(): void {
    memories.delete(this.transport.root);
  }

  async send(request: Request): Promise<{ status: number; text: string }> {
    const response = await this.transport.send({ signal: this.options.signal, ...request });
    for (const warning of response.warnings) this.options.warn?.(warning);
    return response;
  }

  async json<T extends Json = JsonObject>(request: Request): Promise<T> {
    const answer = parseJsonIfValid((await this.send(request)).text);
    if (answer !== undefined) return answer as T;
    throw new PlayError(`${this.transport.endpoint.server} did not answer with JSON. Is it a Kubernetes API server?`);
  }

  stream(request: Request): Promise<IncomingMessage> {
    return this.transport.stream({ signal: this.options.signal, ...request });
  }

  catalog(options?: { fresh?: boolean }): Promise<Catalog> {
    const load = (client: KubeClient): Promise<Catalog> =>
      fetchCatalog((path, accept) => client.json({ path, accept }));
    return this.remember('catalog', load, options);
  }

  /** Whether a definition in one of these groups has yet to appear in discovery, which follows a moment behind. */
  private async isBehind({ resources }: Catalog, groups: readonly string[]): Promise<boolean> {
    const resource = resources.find(({ kind }) => kind === 'CustomResourceDefinition');
    const listing =
      resource && groups.some((group) => group.includes('.'))
        ? await unless([403], this.list({ resource }, {}, METADATA_ONLY))
        : undefined;
    const served = new Set(resources.map(({ plural, apiVersion }) => `${plural}.${groupOf(apiVersion)}`));
    return (listing?.items ?? []).some(
      ({ metadata: { name } }) => groups.includes(name.slice(name.indexOf('.') + 1)) && !served.has(name),
    );
  }

  /** The catalog, looked at again while it lacks kinds of these `apiVersion`s, since an earlier task may have added them. */
  async catalogWith(lacking: (catalog: Catalog) => readonly string[]): Promise<Catalog> {
    let catalog = await this.catalog();
    for (let looks = 0; lacking(catalog).length > 0 && looks < MOST_LOOKS; looks++) {
      if (looks > 0 && !(await this.isBehind(catalog, lacking(catalog).map(groupOf)))) break;
      await sleep(looks * LOOK_PAUSE_MS, undefined, { signal: this.options.signal });
      catalog = await this.catalog({ fresh: true });
    }
    return catalog;
  }

  async findResource(apiVersion: string | undefined, kind: string): Promise<Resource | undefined> {
    const find = (catalog: Catalog): Resource | undefined => findResource(catalog, apiVersion, kind);
    return find(await this.catalogWith((catalog) => (find(catalog) ? [] : [apiVersion ?? ''])));
  }

  async resource(apiVersion: string | undefined, kind: string): Promise<Resource> {
    const found = await this.findResource(apiVersion, kind);
    if (!found) throw unknownKind(await this.catalog(), apiVersion, kind);
    return found;
  }

  get(address: Address): Promise<KubeObject | undefined> {
    return unless([404], this.json<KubeObject>({ path: pathOf(address) }));
  }

  async page(address: Address, query: Query = {}, accept?: string): Promise<Listing> {
    const answer = await this.json({ path: pathOf(address), query: { limit: PAGE, ...query }, accept });
    const { apiVersion, kind } = address.resource;
    return {
      // The items of built-in kinds do not say what they are.
      items: objectsAt(answer, 'items').map((item) => ({ apiVersion, kind, ...item }) as KubeObject),
      resourceVersion: textAt(answer, 'metadata', 'resourceVersion') ?? '',
      next: textAt(answer, 'metadata', 'continue') || undefined,
    };
  }

  /** Every page. `query` takes `labelSelector` and `fieldSelector`. */
  async list(address: Address, query: Query = {}, accept?: string): Promise<Listing> {
    const pages = [await this.page(address, query, accept)];
    try {
      for (let next = pages[0]!.next; next; next = pages.at(-1)!.next) {
        pages.push(await this.page(address, { ...query, continue: next }, accept));
      }
    } catch (error) {
      // The snapshot expired between pages; one unpaged request cannot.
      if (hasStatus(error, 410)) return this.page(address, { ...query, limit: undefined }, accept);
      throw error;
    }
    return { items: pages.flatMap((page) => page.items), resourceVersion: pages[0]!.resourceVersion };
  }

  /** Posts to the collection, or to the object's subresource if one is named. */
  create(address: Address, body: JsonObject, query?: Query): Promise<KubeObject> {
    const path = pathOf(address.subresource ? address : { ...address, name: undefined });
    return this.json({ method: 'POST', path, body, query });
  }

  replace(address: Address, body: JsonObject, query?: Query): Promise<KubeObject> {
    return this.json({ method: 'PUT', path: pathOf(address), body, query });
  }

  /** For `apply`, `query` needs `fieldManager`, and takes `force`. */
  patch(address: Address, type: PatchType, body: Json, query?: Query): Promise<KubeObject> {
    return this.json({ method: 'PATCH', path: pathOf(address), contentType: PATCH_TYPES[type], body, query });
  }

  /** Gives the object or a `Status`; `undefined` if it was not there. `options` are Kubernetes' DeleteOptions. */
  delete(address: Address & { name: string }, options: JsonObject = {}): Promise<JsonObject | undefined> {
    return unless([404], this.json({ method: 'DELETE', path: pathOf(address), body: options }));
  }
}

/** A client for commands and the library. Close its `transport` when done. */
export async function connect(options: ConnectionOptions = {}, machine: Machine = thisMachine()): Promise<KubeClient> {
  return new KubeClient(new Transport(await resolveEndpoint(machine, options), machine));
}
