import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { at, type KubeObject, keyOf, numberAt, parseJsonIfValid, textAt } from '../objects.js';
import { type Address, type KubeClient, METADATA_ONLY, pathOf } from './client.js';
import { ApiError, hasStatus } from './errors.js';
import type { Query } from './transport.js';

/** The server ends each watch after this long. One that outlasts it is on a dead connection. */
const WATCH_SECONDS = 240;
const PAUSE_MS = 200;

/** The objects of a collection by `keyOf`, and the key that changed: none after a whole new listing. */
export type OnChange = (objects: ReadonlyMap<string, KubeObject>, changed?: string) => void;

export interface FollowOptions {
  /** The objects hold only their kind and metadata. */
  readonly metadataOnly?: boolean;
  /** Called each time that the server accepts the watch. */
  readonly onWatching?: () => void;
}

/** Keeps a copy of a collection: it lists, then watches, resumes after a break, and lists again if it fell behind. */
class Mirror {
  private objects = new Map<string, KubeObject>();
  private version: string | undefined;

  constructor(
    private readonly client: KubeClient,
    private readonly address: Address,
    private readonly query: Query,
    private readonly onChange: OnChange,
    private readonly options: FollowOptions,
  ) {}

  async run(): Promise<never> {
    for (;;) {
      if (this.version === undefined) await this.list();
      await this.watch().catch((error: unknown) => {
        if (!hasStatus(error, 410, 500, 504)) throw error;
        this.version = undefined;
      });
      await sleep(PAUSE_MS, undefined, { signal: this.client.options.signal });
    }
  }

  private async list(): Promise<void> {
    const accept = this.options.metadataOnly ? METADATA_ONLY : undefined;
    const { items, resourceVersion } = await this.client.list(this.address, this.query, accept);
    this.objects = new Map(items.map((item) => this.named(item)).map((item) => [keyOf(item), item]));
    this.version = resourceVersion;
    this.onChange(this.objects);
  }

  private async watch(): Promise<void> {
    const resume = { resourceVersion: this.version, allowWatchBookmarks: true, timeoutSeconds: WATCH_SECONDS };
    const input = await this.client.stream({
      path: pathOf(this.address),
      query: { ...this.query, watch: true, ...resume },
      accept: this.options.metadataOnly ? METADATA_ONLY.replace('List', '') : undefined,
    });
    this.options.onWatching?.();
    const timer = setTimeout(() => input.destroy(), (WATCH_SECONDS + 15) * 1000).unref();
    await new Promise<void>((resolve, reject) => {
      // A broken connection is only the end of this watch.
      const lines = createInterface({ input }).on('error', () => resolve());
      input.on('close', resolve);
      lines.on('line', (line) => {
        try {
          this.receive(line);
        } catch (error) {
          reject(error as Error);
        }
      });
    }).finally(() => {
      clearTimeout(timer);
      input.destroy();
    });
  }

  /** Metadata alone comes as a kind of its own. */
  private named(object: KubeObject): KubeObject {
    const { apiVersion, kind } = this.address.resource;
    return this.options.metadataOnly ? { apiVersion, kind, metadata: object.metadata } : object;
  }

  private receive(line: string): void {
    const event = parseJsonIfValid(line);
    if (event === undefined) return;
    const [type, object] = [textAt(event, 'type'), at(event, 'object') as KubeObject];
    if (type === 'ERROR') throw new ApiError(numberAt(object, 'code') ?? 500, JSON.stringify(object));
    this.version = object.metadata.resourceVersion;
    if (type === 'BOOKMARK') return;
    const key = keyOf(this.named(object));
    if (type === 'DELETED') this.objects.delete(key);
    else this.objects.set(key, this.named(object));
    this.onChange(this.objects, key);
  }
}

/**
 * Follows a collection, or one object if the address has a name, until the client's signal is aborted
 * (see `client.until`). Then it resolves.
 */
export async function follow(
  client: KubeClient,
  address: Address,
  query: Query,
  onChange: OnChange,
  options: FollowOptions = {},
): Promise<void> {
  const { name, ...collection } = address;
  const selected = name === undefined ? query : { ...query, fieldSelector: `metadata.name=${name}` };
  await new Mirror(client, collection, selected, onChange, options).run().catch((error: unknown) => {
    if (!client.options.signal?.aborted) throw error;
  });
}
