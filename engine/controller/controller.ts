import { once } from 'node:events';
import { KubeClient } from '../kube/client/client.js';
import type { Transport } from '../kube/client/transport.js';
import { Lease, type LeaseTerms, uniqueHolder } from '../kube/lease.js';
import { PlayError } from '../values/errors.js';
import { backOff } from './backoff.js';
import { Loop, type LoopOptions } from './loop.js';
import { CONTROLLER, TEMPLATES, VARS } from './resources.js';
import { textOf } from './stall.js';

/** How long the applies under way get to finish at a shutdown. */
const GRACE_MS = 10_000;
/** A leader that cannot renew stops this far into its lease, well before another may take it. */
const SAFE_SHARE = 2 / 3;

export interface ControllerOptions extends LoopOptions {
  /** Where the Lease is. */
  readonly namespace: string;
  readonly leaseSeconds: number;
}

/** Competes for the Lease, and runs the loop while it holds it. */
export class Controller {
  private readonly terms: LeaseTerms;
  private readonly stopping = new AbortController();
  /** Ends one campaign, and the leadership that follows it. */
  private term = new AbortController();
  private loop: Loop | undefined;
  private lastContact = 0;

  constructor(
    private readonly transport: Transport,
    private readonly options: ControllerOptions,
  ) {
    const seconds = options.leaseSeconds;
    this.terms = { subject: 'the lead', seconds, lookMs: (seconds * 1000) / 15, holder: uniqueHolder() };
  }

  /** It reaches the API server and, if it leads, is allowed to watch Templates. */
  get isReady(): boolean {
    const isInTouch = Date.now() - this.lastContact < this.options.leaseSeconds * 1000;
    return isInTouch && !this.stopping.signal.aborted && (this.loop?.seesTemplates ?? true);
  }

  /** Runs until `stop`. */
  async run(): Promise<void> {
    const { signal } = this.stopping;
    await this.requireCrds();
    for (let failures = 0; !signal.aborted;) {
      try {
        await this.serveTerm();
        failures = 0;
      } catch (error) {
        if (!signal.aborted) this.options.log(textOf(error));
        await backOff(++failures, signal);
      }
    }
  }

  stop(): void {
    this.stopping.abort();
    if (!this.loop) this.term.abort();
  }

  private async requireCrds(): Promise<void> {
    const client = new KubeClient(this.transport);
    for (const { apiVersion, kind } of [TEMPLATES, VARS]) {
      if (await client.findResource(apiVersion, kind)) continue;
      throw new PlayError(`The cluster has no kind '${kind}' in ${apiVersion}.`, {
        hint: 'Install it: play controller manifests --crds | kubectl apply -f -',
      });
    }
  }

  private async serveTerm(): Promise<void> {
    const { log, namespace } = this.options;
    const { signal } = (this.term = new AbortController());
    const lease = new Lease(new KubeClient(this.transport, { signal }), namespace, CONTROLLER, this.terms);
    let said = '';
    await lease.acquire((text) => {
      this.lastContact = Date.now();
      if (text !== said) log(`Standing by: ${(said = text)}.`);
    });
    if (!this.stopping.signal.aborted) await this.lead(lease);
    if (this.stopping.signal.aborted) await lease.release();
  }

  private async lead(lease: Lease): Promise<void> {
    const { term, stopping, options } = this;
    const loop = (this.loop = new Loop(this.transport, options));
    const resign = (error: unknown): void => {
      if (!term.signal.aborted) options.log(`No longer leading: ${textOf(error)}`);
      term.abort();
      loop.abort();
    };
    const late = new PlayError('The Lease could not be renewed in time.');
    const deadline = setTimeout(() => resign(late), options.leaseSeconds * 1000 * SAFE_SHARE);
    const onRenewal = (): void => {
      this.lastContact = Date.now();
      deadline.refresh();
    };
    onRenewal();
    options.log(`Leading, as ${this.terms.holder}.`);
    const keeping = lease.keep(term.signal, onRenewal).catch(resign);
    await once(stopping.signal, 'abort', { signal: term.signal }).catch(() => {});
    const grace = setTimeout(() => loop.abort(), GRACE_MS);
    await loop.close();
    term.abort();
    await keeping;
    for (const timer of [deadline, grace]) clearTimeout(timer);
    this.loop = undefined;
  }
}
