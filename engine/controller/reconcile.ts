import { appliedBy } from '../kube/apply/fields.js';
import type { Report } from '../kube/apply/pipeline.js';
import { addressOf, KubeClient } from '../kube/client/client.js';
import { unless } from '../kube/client/errors.js';
import type { Transport } from '../kube/client/transport.js';
import { MARK } from '../kube/marks.js';
import type { KubeObject } from '../kube/objects.js';
import { describeOutcome, isChange } from '../kube/outcome.js';
import { deployRelease, type Draft, type ReleaseOptions, removeRelease } from '../kube/release/deploy.js';
import { ReleaseStore } from '../kube/release/store.js';
import { PlayError } from '../values/errors.js';
import type { Essence, Reliance } from './dependencies.js';
import { readInputs } from './inputs.js';
import type { Retry, Turn } from './queue.js';
import { MOST_BYTES, secretsIn } from './render/job.js';
import { Rendered } from './render/rendered.js';
import type { Renderer } from './render/renderer.js';
import {
  CONTROLLER,
  FINALIZER,
  hasFinalizer,
  recordedIn,
  RESTORES,
  sourceOf,
  type Template,
  TEMPLATES,
} from './resources.js';
import { Stall, textOf } from './stall.js';
import { Reporter } from './status.js';

const ACCOUNTS = { apiVersion: 'v1', kind: 'ServiceAccount', plural: 'serviceaccounts', namespaced: true };
/** Tenants can write their own revisions. A real one holds the objects, and the values twice. */
const MOST_REVISION_BYTES = 4 * MOST_BYTES;
const MOST_WARNINGS = 10;
const OPTIONS: ReleaseOptions = { timeout: 300, takesFields: true, skipsPatterns: true, lockHolder: CONTROLLER };

/** What the loop gives one turn. */
export interface Surroundings {
  readonly transport: Transport;
  readonly renderer: Renderer;
  readonly turn: Turn;
  readonly reliance: Reliance;
  readonly log: (line: string) => void;
  readonly onChange: () => void;
  readonly onDrift: () => void;
}

/** Whoever changes or removes one of our fields takes it out of our entry, so the metadata shows all drift. */
function heldBy(manager: string): Essence {
  return (object) => [object.metadata.deletionTimestamp, appliedBy(object, manager)];
}

/** Names may be made from values, so they are left out where some of those are secret. */
function summaryOf({ outcomes }: Report, withNames: boolean): string {
  const changes = outcomes.filter(isChange);
  if (withNames && changes.length > 0) return changes.map(describeOutcome).join(', ');
  return `${changes.length} of ${outcomes.length} objects changed`;
}

/** The revision that `play release rollback` restored, until that generation has been dealt with. */
function restoredBy({ metadata, status }: Template): number | undefined {
  const [revision, generation] = metadata.annotations?.[RESTORES]?.split('/').map(Number) ?? [];
  const isDue = generation === metadata.generation && generation !== status?.observedGeneration;
  return isDue && Number.isSafeInteger(revision) ? revision : undefined;
}

/** Brings one Template's release in line with it, once. */
export class Reconciliation {
  private readonly own: KubeClient;
  private readonly store: ReleaseStore;
  private readonly reporter: Reporter;
  private readonly warnings = new Set<string>();
  private announcement: Promise<void> | undefined;

  constructor(
    private readonly template: Template,
    private readonly around: Surroundings,
  ) {
    const { name, namespace } = template.metadata;
    const { signal } = around.turn;
    const account = around.transport.actingAs(`system:serviceaccount:${namespace}:${template.spec.serviceAccountName}`);
    const warn = (text: string): unknown => this.warnings.size < MOST_WARNINGS && this.warnings.add(text);
    this.own = new KubeClient(around.transport, { signal });
    this.store = new ReleaseStore(new KubeClient(account, { signal, warn }), namespace, name, MOST_REVISION_BYTES);
    this.reporter = new Reporter(this.own, template, around.log);
  }

  async run(): Promise<Retry> {
    const { metadata, spec } = this.template;
    try {
      if (metadata.deletionTimestamp) await this.remove();
      else if (!spec.suspend) await this.apply();
      else await this.reporter.conclude({ ready: 'Unknown', reason: 'Suspended', message: 'spec.suspend is set.' });
      return 'never';
    } catch (error) {
      this.around.turn.signal.throwIfAborted();
      const otherwise = metadata.deletionTimestamp ? 'RemovalFailed' : 'ApplyFailed';
      const { reason, message, retry } = error instanceof Stall ? error : new Stall(otherwise, textOf(error), 'soon');
      await this.reporter.conclude({ ready: 'False', reason, message });
      return retry;
    }
  }

  private async apply(): Promise<void> {
    const { template, around, own, store } = this;
    const { renderer, reliance, turn } = around;
    if (!(await this.hasAccount())) throw new Stall('ServiceAccountNotFound', `${this.noAccount()}.`, 'soon');
    const { layers, recorded } = await readInputs(template, {
      own,
      tenant: store.client,
      reliance,
      wake: around.onChange,
    });
    const release = { name: store.name, namespace: store.namespace };
    const job = { release, spec: template.spec, layers, limits: renderer.limits };
    const rendered = new Rendered(renderer, job, await turn.dispensable(renderer.render(job, turn.signal)));
    if (turn.isSuperseded) return;
    if (!hasFinalizer(template)) await this.claim();
    const { manifests, expansion } = rendered;
    const source = sourceOf(recorded);
    const draft = { manifests, source, values: expansion.values, tracksSource: true, restores: restoredBy(template) };
    const report = await this.deploy(draft, rendered);
    await this.watchObjects(report);
    await this.tell(report, rendered, secretsIn(job).length === 0);
    await this.conclude(report);
  }

  /** Puts the finalizer on before the first write, unless the release is a playbook's. */
  private async claim(): Promise<void> {
    const { store } = this;
    const latest = (await store.history()).at(-1);
    if (latest && !recordedIn((await store.read(latest)).source)) {
      const message = `No Template made the release '${store.name}'. Give the Template another name, or remove that release.`;
      throw new Stall('ReleaseTaken', message, 'soon');
    }
    if (!(await this.setFinalizer(true))) throw new PlayError('The Template was deleted meanwhile.');
  }

  private async deploy(draft: Draft, rendered: Rendered): Promise<Report> {
    const { turn } = this.around;
    const progress = (): void => this.beginWait();
    try {
      const report = await deployRelease(this.store, draft, { ...OPTIONS, progress });
      if (!report.failure) return report;
      // The lines after the first quote pods' logs, which may hold anything.
      if (report.failure instanceof Error) report.failure.message = report.failure.message.split('\n')[0]!;
      throw report.failure;
    } catch (error) {
      turn.signal.throwIfAborted();
      throw new Stall('ApplyFailed', await rendered.presentable(textOf(error), turn.signal), 'soon');
    } finally {
      await this.announcement;
    }
  }

  /** A retry keeps the failure in the status, rather than flickering. */
  private beginWait(): void {
    const { metadata, status } = this.template;
    this.around.turn.beginWait();
    const isRetry = status?.conditions?.some(({ reason }) => reason === 'ApplyFailed');
    if (isRetry && status?.observedGeneration === metadata.generation) return;
    const message = "Waiting for a phase, a hook, an object's deletion or the release's lock.";
    this.announcement ??= this.reporter.conclude({ ready: 'Unknown', reason: 'Waiting', message }).catch(() => {});
  }

  private async watchObjects({ outcomes }: Report): Promise<void> {
    const { client, manager } = this.store;
    const query = { labelSelector: `${MARK.releaseNamespace}=${this.store.namespace}` };
    const essence = heldBy(manager);
    for (const { after: seen } of outcomes) {
      if (!seen || seen.metadata.annotations?.[MARK.hook]) continue;
      const { name, namespace } = seen.metadata;
      const address = { resource: await client.resource(seen.apiVersion, seen.kind), namespace };
      const target = { transport: client.transport, address, query };
      this.around.reliance.add({ target, name, seen, essence, wake: this.around.onDrift });
    }
  }

  private async tell(report: Report, rendered: Rendered, withNames: boolean): Promise<void> {
    if (!report.recorded && !report.outcomes.some(isChange)) return;
    const text = `Revision ${report.revision}: ${summaryOf(report, withNames)}.`;
    await this.reporter.event('Normal', report.recorded ? 'Applied' : 'Repaired', text);
    await this.passOnWarnings((warning) => rendered.presentable(warning, this.around.turn.signal));
  }

  private async passOnWarnings(present: (text: string) => Promise<string> | string): Promise<void> {
    for (const warning of this.warnings) {
      await this.reporter.event('Warning', 'Warning', await present(warning.replace(" See 'prune_kinds'.", '')));
    }
  }

  private async conclude({ revision }: Report): Promise<void> {
    const refusal = await this.around.reliance.refusal(this.around.turn.signal);
    const applied = `Revision ${revision} is applied`;
    await this.reporter.conclude(
      refusal
        ? {
            ready: 'False',
            reason: 'CannotWatch',
            message: `${applied}, but changes go unseen: ${refusal.message}`,
            revision,
          }
        : { ready: 'True', reason: 'Applied', message: `${applied}.`, revision },
    );
  }

  /** With its account gone, as when the namespace is deleted, nobody can remove the objects, so nothing is held up. */
  private async remove(): Promise<void> {
    if (!hasFinalizer(this.template)) return;
    if (await this.hasAccount()) {
      const { outcomes } = await removeRelease(this.store, OPTIONS);
      await this.passOnWarnings(String);
      await this.reporter.event('Normal', 'Removed', `Deleted the release, with ${outcomes.length} of its objects.`);
    } else
      await this.reporter.event('Warning', 'Abandoned', `${this.noAccount()}, so the objects are left as they are.`);
    await this.setFinalizer(false);
  }

  private async hasAccount(): Promise<boolean> {
    const name = this.template.spec.serviceAccountName;
    return Boolean(await this.own.get({ resource: ACCOUNTS, namespace: this.store.namespace, name }));
  }

  private noAccount(): string {
    return `${this.store.namespace} has no service account '${this.template.spec.serviceAccountName}'`;
  }

  /** Says whether this Template is still there. */
  private async setFinalizer(isWanted: boolean): Promise<boolean> {
    const address = addressOf(TEMPLATES, this.template);
    let latest: KubeObject | undefined = this.template;
    while (latest && latest.metadata.uid === this.template.metadata.uid) {
      const { finalizers = [], resourceVersion } = (latest as Template).metadata;
      const others = finalizers.filter((finalizer) => finalizer !== FINALIZER);
      const metadata = { resourceVersion: resourceVersion!, finalizers: isWanted ? [...others, FINALIZER] : others };
      if (await unless([404, 409], this.own.patch(address, 'merge', { metadata }, { fieldManager: CONTROLLER })))
        return true;
      latest = await this.own.get(address);
    }
    return false;
  }
}
