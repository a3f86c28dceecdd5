import { KubeClient } from '../kube/client/client.js';
import type { Transport } from '../kube/client/transport.js';
import type { KubeObject } from '../kube/objects.js';
import type { SandboxLimits } from '../kube/sources/sandbox.js';
import { Dependencies, type Reliance } from './dependencies.js';
import { Queue, type Retry, type Turn } from './queue.js';
import { Reconciliation } from './reconcile.js';
import { Renderer } from './render/renderer.js';
import { hasFinalizer, type Template, TEMPLATES } from './resources.js';
import { textOf } from './stall.js';
import { Watch } from './watch.js';

/** The cluster's kinds and schemas are read again after a failure, which they may have caused, but only so often. */
const FORGET_MS = 30_000;

export interface LoopOptions {
  /** By default, all. */
  readonly watchNamespaces?: readonly string[];
  readonly limits: SandboxLimits;
  readonly log: (line: string) => void;
}

/** The controller's own writes, to the status and the finalizer, are no news. */
function isNews(before: KubeObject | undefined, after: KubeObject | undefined): boolean {
  if (!before || !after) return before !== after;
  const fields = ['uid', 'generation', 'deletionTimestamp'];
  const differs = fields.some((field) => before.metadata[field] !== after.metadata[field]);
  return differs || (hasFinalizer(before) && !hasFinalizer(after));
}

/** Keeps every Template applied, from when it is made until it is closed. */
export class Loop {
  private readonly queue = new Queue((key, turn) => this.takeTurn(key, turn));
  private readonly dependencies = new Dependencies();
  private readonly renderer: Renderer;
  private readonly watches: Watch[];
  private forgotAt = Date.now();

  constructor(
    private readonly transport: Transport,
    private readonly options: LoopOptions,
  ) {
    this.renderer = new Renderer(options.limits);
    this.watches = [...new Set(options.watchNamespaces ?? [undefined])].map((name) => this.watchTemplates(name));
  }

  get seesTemplates(): boolean {
    return this.watches.every(({ refusal, changedAt }) => !refusal && changedAt >= 0);
  }

  /** Ends once the turns under way have. */
  async close(): Promise<void> {
    for (const watch of this.watches) watch.close();
    await this.queue.close();
    this.dependencies.close();
    this.renderer.close();
  }

  /** Cuts those turns short. */
  abort(): void {
    this.queue.abort();
  }

  private watchTemplates(namespace: string | undefined): Watch {
    const known = new Map<string, KubeObject>();
    const look = (key: string): void => {
      const [before, after] = [known.get(key), watch.objects.get(key)];
      if (after) known.set(key, after);
      else known.delete(key);
      if (isNews(before, after)) this.queue.changed(key.slice(key.indexOf('/') + 1));
    };
    const watch: Watch = new Watch(
      { transport: this.transport, address: { resource: TEMPLATES, namespace } },
      {
        onChange: (key) => new Set(key ? [key] : [...known.keys(), ...watch.objects.keys()]).forEach(look),
        onRefusal: () => this.options.log(watch.refusal ? textOf(watch.refusal) : 'Watching Templates again.'),
      },
    );
    return watch;
  }

  private async takeTurn(key: string, turn: Turn): Promise<Retry> {
    const retry = await this.dependencies
      .during(key, (reliance) => this.reconcile(key, turn, reliance))
      .catch((error: unknown): Retry => {
        if (!turn.signal.aborted) this.options.log(`${key}: ${textOf(error)}`);
        return 'soon';
      });
    if (retry === 'gone') this.dependencies.forget(key);
    if (retry === 'soon' && Date.now() - this.forgotAt > FORGET_MS) {
      this.forgotAt = Date.now();
      new KubeClient(this.transport).forget();
    }
    return retry;
  }

  /** Watches only say when to look. What is acted on is read afresh, so it is never older than our own last write. */
  private async reconcile(key: string, turn: Turn, reliance: Reliance): Promise<Retry> {
    const { transport, renderer, queue } = this;
    const [namespace, name] = key.split('/');
    const template = await new KubeClient(transport, { signal: turn.signal }).get({
      resource: TEMPLATES,
      namespace,
      name,
    });
    if (!template) return 'gone';
    const wakers = wakersOf(queue, key);
    return new Reconciliation(template as Template, {
      transport,
      renderer,
      turn,
      reliance,
      log: this.options.log,
      ...wakers,
    }).run();
  }
}

/** These outlive the turn, so they are made where they can hold on to nothing of it. */
function wakersOf(queue: Queue, key: string): { onChange: () => void; onDrift: () => void } {
  return { onChange: () => queue.changed(key), onDrift: () => queue.drifted(key) };
}
