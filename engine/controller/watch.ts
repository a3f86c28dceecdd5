import { type Address, KubeClient } from '../kube/client/client.js';
import { type ApiError, hasStatus } from '../kube/client/errors.js';
import type { Query, Transport } from '../kube/client/transport.js';
import { follow } from '../kube/client/watch.js';
import type { KubeObject } from '../kube/objects.js';
import { backOff } from './backoff.js';

export interface WatchTarget {
  /** Says as whom. */
  readonly transport: Transport;
  /** A collection, or one object. */
  readonly address: Address;
  readonly query?: Query;
}

export interface WatchListener {
  /** With no key, any object may have changed. */
  onChange(key?: string): void;
  /** The server has begun to refuse the watch, or has ceased to. */
  onRefusal(): void;
}

/** The metadata of some objects, kept up to date until it is closed, whatever goes wrong meanwhile. */
export class Watch {
  /** By `keyOf`. */
  objects: ReadonlyMap<string, KubeObject> = new Map();
  /** The last news, on the clock of `performance.now`. */
  changedAt = -1;
  refusal: ApiError | undefined;
  /** Resolves once the first try has succeeded or failed. */
  readonly tried: Promise<void>;
  private readonly closing = new AbortController();

  constructor(
    private readonly target: WatchTarget,
    private readonly listener: WatchListener,
  ) {
    this.tried = new Promise((resolve) => void this.run(resolve));
  }

  close(): void {
    this.closing.abort();
  }

  private async run(onTried: () => void): Promise<void> {
    const { transport, address, query = {} } = this.target;
    const { signal } = this.closing;
    let failures = 0;
    const onWatching = (): void => {
      failures = 0;
      this.setRefusal(undefined);
      onTried();
    };
    while (!signal.aborted) {
      const client = new KubeClient(transport, { signal });
      await follow(client, address, query, (objects, key) => this.receive(objects, key), {
        metadataOnly: true,
        onWatching,
      }).catch((error: unknown) => {
        if (hasStatus(error, 403, 404, 405)) this.setRefusal(error);
      });
      onTried();
      await backOff(++failures, signal);
    }
  }

  private receive(objects: ReadonlyMap<string, KubeObject>, key: string | undefined): void {
    this.objects = objects;
    this.changedAt = performance.now();
    this.listener.onChange(key);
  }

  private setRefusal(refusal: ApiError | undefined): void {
    const isNews = !refusal !== !this.refusal;
    this.refusal = refusal;
    if (isNews) this.listener.onRefusal();
  }
}
