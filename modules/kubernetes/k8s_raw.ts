import type { ApplyOptions } from '../../engine/kube/apply/item.js';
import { DEFAULT_MANAGER } from '../../engine/kube/apply/ownership.js';
import { applySet, deleteSet, type Report } from '../../engine/kube/apply/pipeline.js';
import { digestOf } from '../../engine/kube/apply/restart.js';
import type { KubeClient } from '../../engine/kube/client/client.js';
import { unless } from '../../engine/kube/client/errors.js';
import { MARK } from '../../engine/kube/marks.js';
import { type KubeObject, textAt } from '../../engine/kube/objects.js';
import { describeOutcome, diffOf, isChange, type Outcome } from '../../engine/kube/outcome.js';
import { deployRelease, type Draft, removeRelease } from '../../engine/kube/release/deploy.js';
import { ReleaseStore } from '../../engine/kube/release/store.js';
import { without } from '../../engine/kube/shape.js';
import {
  defineModule,
  type Diff,
  type Host,
  PlayError,
  type Result,
  type Task,
  TaskFailure,
  toJs,
  toValue,
  Unreachable,
} from '../../engine/module/index.js';
import { clusterClient } from './parts/connection.js';
import { type RawArgs, rawArgs, SOURCES } from './raw/args.js';
import { Claims } from './raw/claims.js';
import { clusterFacts, waitCondition } from './raw/inputs.js';
import { renderTask } from './raw/sources.js';
import { registerSecrets } from './parts/secrets.js';

const METHODS: Readonly<Record<string, string>> = { created: 'create', deleted: 'delete', pruned: 'delete' };

/** Two hosts may each have a cluster of their own at one address, or reach one cluster at two. */
function clusterIdentity(client: KubeClient, host: Host): Promise<string> | string {
  const { server } = client.transport.endpoint;
  if (host.isLocal) return server;
  return client.remember('identity', async (shared) => {
    const system = await unless([403, 404], shared.json({ path: '/api/v1/namespaces/kube-system' }));
    return textAt(system, 'metadata', 'uid') ?? `${host.target} ${server}`;
  });
}

function refuseMisuse(args: RawArgs): void {
  const refuse = (isWrong: unknown, message: string): void => {
    if (isWrong) throw new PlayError(message);
  };
  const isRemoval = args.state === 'absent';
  const hasSource = [...SOURCES, 'kind' as const].some((name) => args[name] !== undefined);
  refuse(!hasSource && !(isRemoval && args.release), `k8s_raw needs one of ${SOURCES.join(', ')}, or kind and name.`);
  refuse(args.sandbox && !args.script, "'sandbox' applies only to 'script'.");
  refuse(args.rollback_on_failure && !args.release, "'rollback_on_failure' needs 'release'.");
  refuse(args.wait_until !== undefined && isRemoval, "'wait_until' has no resource to look at under 'state: absent'.");
  refuse(args.history_limit < 1, "'history_limit' must be at least 1.");
}

function optionsOf(args: RawArgs, task: Task, namespace: string, claims: Claims): ApplyOptions {
  return {
    namespace,
    manager: args.field_manager ?? DEFAULT_MANAGER,
    check: task.check,
    forceConflicts: args.force_conflicts,
    recreate: args.recreate,
    createOnly: args.kind !== undefined,
    keepOthersFields: args.field_manager !== undefined,
    wait: args.wait || args.rollback_on_failure,
    waitUntil: args.wait_until === undefined ? undefined : waitCondition(args.wait_until, task.templates),
    timeout: args.wait_timeout,
    earlier: claims.earlier,
    progress: (text) => task.progress(text),
  };
}

function carryOut(
  args: RawArgs,
  task: Task,
  client: KubeClient,
  draft: Draft | undefined,
  claims: Claims,
): Promise<Report> {
  const options = optionsOf(args, task, args.namespace || client.namespace, claims);
  if (args.release !== undefined) {
    const store = new ReleaseStore(client, options.namespace, args.release);
    const name = `${store.namespace}/${store.name}`;
    const { prune_kinds: pruneKinds, history_limit: historyLimit, rollback_on_failure: rollbackOnFailure } = args;
    const releasing = { ...options, pruneKinds, historyLimit, rollbackOnFailure };
    const claimant = { task: task.position, host: task.inventoryHostname };
    if (draft)
      return deployRelease(store, draft, {
        ...releasing,
        claim: (items) => claims.deployRelease(name, items, claimant),
      });
    claims.removeRelease(name);
    return removeRelease(store, releasing);
  }
  const { manifests } = draft!;
  if (args.state === 'absent')
    return deleteSet(client, manifests, { ...options, claim: (items) => claims.delete(items, options.manager) });
  const hook = manifests.find(({ object }) => object.metadata.annotations?.[MARK.hook]);
  if (hook)
    throw new PlayError(
      `${hook.object.kind} ${hook.object.metadata.name} is a hook, which runs once for each revision, so the task needs 'release'.`,
    );
  return applySet(client, manifests, {
    ...options,
    claim: (items) => options.createOnly || claims.apply(items, options.manager, task.position),
  });
}

function shown(object: KubeObject): KubeObject {
  return { ...object, metadata: without(object.metadata, ['managedFields']) };
}

function resultOf({ outcomes, revision, recorded }: Report, args: RawArgs): Result {
  // Converted once, since `objects` and `result` hold the same ones.
  const entries = outcomes.map((outcome) => ({ outcome, object: outcome.after && toValue(shown(outcome.after)) }));
  const results = entries
    .filter(({ outcome }) => outcome.action !== 'pruned')
    .map(({ outcome, object }) => ({
      changed: isChange(outcome),
      method: METHODS[outcome.action] ?? 'apply',
      result: object ?? {},
    }));
  const only = results.length === 1 ? results[0] : undefined;
  return {
    changed: Boolean(recorded) || outcomes.some(isChange),
    changes: outcomes.filter(isChange).map(describeOutcome),
    objects: entries.flatMap(({ object }) => (object ? [object] : [])),
    method: only?.method,
    result: only ? only.result : results.length > 0 ? { results } : {},
    release: args.release === undefined ? undefined : { name: args.release, revision },
  };
}

async function render(args: RawArgs, task: Task, client: KubeClient): Promise<Draft | undefined> {
  if (args.release !== undefined && args.state === 'absent') return undefined;
  const { templates, writtenArgs: written, signal } = task;
  const namespace = args.namespace || client.namespace;
  const isUpgrade = async (): Promise<boolean> => {
    const history = args.release ? await new ReleaseStore(client, namespace, args.release).history() : [];
    return history.some(({ status }) => status === 'deployed');
  };
  const draft = await renderTask(args, {
    templates,
    written,
    signal,
    namespace,
    isUpgrade,
    cluster: clusterFacts(client),
  });
  registerSecrets(
    task.templates,
    draft.manifests.map(({ object }) => object),
  );
  return draft;
}

/** Hosts that ask for the same thing on one cluster share the work. A host that asks again, as `until` does, does not. */
function sharedWork(task: Task, key: string, work: () => Promise<Report>): Promise<Report> {
  const rounds = task.shared(
    `k8s_raw ${key}`,
    () => ({ reports: [] as Promise<Report>[], asked: new Map<string, number>() }),
    { lifetime: 'task' },
  );
  const round = rounds.asked.get(task.inventoryHostname) ?? 0;
  rounds.asked.set(task.inventoryHostname, round + 1);
  return (rounds.reports[round] ??= work());
}

/** A loop plans many items at once, but in a check each must see the namespaces and kinds that those before promised. */
function inTurn(task: Task, work: () => Promise<Result>): Promise<Result> {
  const queue = task.shared(`k8s_raw turn ${task.inventoryHostname}`, () => ({ last: Promise.resolve({}) }), {
    lifetime: 'task',
  });
  return (queue.last = queue.last.then(work, work));
}

async function perform(args: RawArgs, host: Host, task: Task, diffs: Diff[]): Promise<Result> {
  const client = await clusterClient(args, host, task);
  // Discovery is on its way while the source is read. If it fails, it does so again where it is needed.
  client.catalog().catch(() => {});
  const [draft, cluster] = await Promise.all([render(args, task, client), clusterIdentity(client, host)]);
  const claims = task.shared(`k8s_raw claims ${cluster} ${task.check}`, () => new Claims());
  const work = async (): Promise<Report> => {
    let report: Report | undefined;
    try {
      return (report = await carryOut(args, task, client, draft, claims));
    } finally {
      if (!report || report.failure) claims.withdraw(task.position);
    }
  };
  const asked = toJs(toValue({ ...args, definition: undefined, values: undefined }));
  const key = digestOf([cluster, client.namespace, asked, JSON.stringify(draft?.manifests ?? [])]);
  // A condition may read the host's own variables.
  const report = await (args.wait_until === undefined ? sharedWork(task, key, work) : work());
  registerSecrets(
    task.templates,
    report.outcomes.flatMap(({ before, after }: Outcome) => [before, after]),
  );
  if (task.diff) diffs.push(...report.outcomes.filter(isChange).map(diffOf));
  const result = resultOf(report, args);
  if (report.failure === undefined) return result;
  throw asTaskFailure(report.failure, { ...result, objects: undefined, result: undefined });
}

/** A module's own failure, unlike a lost host, is one that `failed_when` and `until` can judge. */
function asTaskFailure(error: unknown, result?: Result): unknown {
  const isOwn = error instanceof PlayError && !(error instanceof Unreachable || error instanceof TaskFailure);
  return isOwn ? new TaskFailure(error.message, result, error) : error;
}

export default defineModule({
  name: 'play.builtin.k8s_raw',
  summary: 'Apply Kubernetes objects from YAML, a template, a script, a program or a Helm chart.',
  notes: [
    "Sources are read on the controller. The kubeconfig is that of the task's host, and the cluster is reached from there.",
    'Returns `objects` (the live objects), `changes` (one line for each), and `result` as kubernetes.core.k8s gives it.',
  ],
  args: rawArgs,
  groups: ['k8s'],
  exclusive: [
    [...SOURCES, 'kind'],
    ['release', 'field_manager'],
    ['release', 'kind'],
  ],
  requiredTogether: [['kind', 'name']],
  requiredBy: { prune_kinds: ['release'] },
  examples: [
    { kind: 'Namespace', name: 'shop' },
    { src: 'manifests/', namespace: 'shop', labels: { team: 'payments' } },
    { template: 'app.yml.njk', values: { replicas: 3 }, namespace: 'shop', release: 'shop', wait: true },
  ],
  async plan(args, host, task) {
    refuseMisuse(args);
    // The server computes the diff, so it is filled in as the work is done.
    const diff: Diff[] = [];
    const apply = (): Promise<Result> =>
      perform(args, host, task, diff).catch((error: unknown) => Promise.reject(asTaskFailure(error)));
    return task.check ? { result: await inTurn(task, apply), diff } : { apply, diff };
  },
});
