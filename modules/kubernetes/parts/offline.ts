import { isSelected } from '../../../engine/kube/compat/selectors.js';
import { FACTS } from '../../../engine/kube/facts.js';
import type { Manifest } from '../../../engine/kube/manifest.js';
import { at } from '../../../engine/kube/objects.js';
import { order } from '../../../engine/kube/order.js';
import { withMetadata } from '../../../engine/kube/shape.js';
import type { LazyValues } from '../../../engine/kube/sources/script.js';
import { arg, type ModuleDefinition, toJs } from '../../../engine/module/index.js';
import { resolve } from '../../../engine/template/index.js';
import { connectionArgs } from './connection.js';
import { type FetchSource, isUrl, loadManifests, type Reading } from '../core/sources.js';
import { type Args, finallyNamed } from '../k8s.js';
import type { RawArgs } from '../raw/args.js';
import { renderTask } from '../raw/sources.js';

/** A task's surroundings when there is no cluster and no host. */
export interface Offline extends Reading {
  readonly signal: AbortSignal;
  /** Whether the task runs on the controller. */
  readonly isLocal: () => Promise<boolean>;
  /** Stops at something that only a run can give. */
  readonly unknown: (what: string) => never;
}

/** A variable named `k8s_cluster` stands in for the cluster's facts. A chart falls back on Helm's own assumptions. */
async function clusterFactsOf({ chart }: RawArgs, { templates, unknown }: Offline): Promise<LazyValues> {
  const given = toJs(await resolve(templates.scope.get('k8s_cluster') ?? null, templates));
  return {
    names: () => Object.keys(FACTS),
    get: (name) => at(given, name) ?? (chart ? undefined : unknown(`'k8s_cluster.${name}'`)),
  };
}

async function rawObjects(args: RawArgs, offline: Offline): Promise<Manifest[]> {
  const { templates, writtenArgs: written, signal } = offline;
  const { namespace } = args;
  const cluster = await clusterFactsOf(args, offline);
  const around = {
    templates,
    written,
    signal,
    cluster,
    namespace: namespace || 'default',
    isUpgrade: () => Promise.resolve(false),
  };
  return order((await renderTask(args, around)).manifests)
    .flat(2)
    .map(({ object, locate }) => ({
      locate,
      object: namespace && !object.metadata.namespace ? withMetadata(object, { namespace }) : object,
    }));
}

async function coreObjects(args: Args, offline: Offline): Promise<Manifest[]> {
  const fetch: FetchSource = async (src, isRemote) => {
    const isElsewhere = isUrl(src) || (isRemote !== false && !(await offline.isLocal()));
    return isElsewhere ? offline.unknown(`the content of ${src}, which is not on the controller`) : undefined;
  };
  return (await loadManifests(args, fetch, offline))
    .filter(({ object }) => isSelected(object, args.label_selectors ?? []))
    .map(({ object, locate }) => ({ object: finallyNamed(object, args), locate }));
}

/** The module's declaration, with the arguments that have no say in its objects left unevaluated. */
export function offlineDeclaration(module: ModuleDefinition): ModuleDefinition {
  const unused = Object.entries(module.args).filter(([name]) => name in connectionArgs || name.startsWith('wait'));
  const relaxed = unused.map(([name, { aliases }]) => [name, arg.unevaluated('', { aliases })] as const);
  return { ...module, args: { ...module.args, ...Object.fromEntries(relaxed) } };
}

/** The objects that a task would apply, in order. Even those of cluster-wide kinds get the task's namespace. */
export function objectsOffline(
  module: ModuleDefinition,
  args: Record<string, unknown>,
  offline: Offline,
): Promise<Manifest[]> {
  if (args['state'] !== 'present') return Promise.resolve([]);
  return module.name.endsWith('k8s_raw') ? rawObjects(args as RawArgs, offline) : coreObjects(args as Args, offline);
}
