import type { Duplex } from 'node:stream';
import { finished } from 'node:stream/promises';
import { type Argv, Unreachable } from '../../host/host.js';
import type { Channel, Transport } from '../../host/transport.js';
import { messageOf, PlayError } from '../../values/errors.js';
import type { KubeClient } from '../client/client.js';
import { unless } from '../client/errors.js';
import { type Container, containerNames, type PodProcess, startInPod } from './exec.js';
import { dialPod } from './forward.js';
import { PODS } from './socket.js';

const DEFAULT_CONTAINER = 'kubectl.kubernetes.io/default-container';

/** A pod as a host: each channel is one exec stream. */
export class PodTransport implements Transport {
  private readonly running = new Set<PodProcess>();
  private container: string | undefined;

  constructor(
    private readonly client: KubeClient,
    private readonly pod: Container,
  ) {
    this.container = pod.container;
  }

  async open(argv: Argv): Promise<Channel> {
    const started = await this.start(argv).catch((error: unknown) => {
      throw this.unreachable(error);
    });
    const { stdin, stdout, stderr, outcome } = started;
    this.running.add(started);
    const delivered = Promise.allSettled([finished(stdout), finished(stderr)]);
    const ended = Promise.all([outcome, delivered]).then(([rc]) => {
      this.running.delete(started);
      return rc instanceof PlayError ? this.unreachable(rc) : undefined;
    });
    const close = (): void => {
      started.close();
      for (const stream of [stdin, stdout, stderr]) stream.destroy();
    };
    return { stdin, stdout, stderr, ended, close };
  }

  async dial(address: string, port: number): Promise<Duplex> {
    const { namespace, name } = this.pod;
    if (/^(localhost|127\.0\.0\.1|::1)$/.test(address)) return dialPod(this.client, { namespace, name }, port);
    throw new PlayError(`From a pod, play can connect only to the pod's own ports, not to ${address}.`, {
      hint: 'Use localhost, or delegate the task to another host.',
    });
  }

  async close(): Promise<void> {
    for (const started of this.running) started.close();
    this.client.transport.close();
  }

  private async start(argv: Argv): Promise<PodProcess> {
    this.container ??= await this.defaultContainer();
    return startInPod(this.client, { ...this.pod, container: this.container }, argv);
  }

  /** As kubectl chooses. One who may not read the pod leaves the choice to the server. */
  private async defaultContainer(): Promise<string | undefined> {
    const found = await unless([403], this.client.get({ resource: PODS, ...this.pod }));
    return found && (found.metadata.annotations?.[DEFAULT_CONTAINER] ?? containerNames(found)[0]);
  }

  private unreachable(error: unknown): Unreachable {
    const { namespace, name } = this.pod;
    const hint = error instanceof PlayError ? error.hint : undefined;
    return new Unreachable(`Failed to connect to the pod ${namespace}/${name}: ${messageOf(error)}`, { hint });
  }
}
