import type { Manifest } from '../../engine/kube/manifest.js';
import { at, isObject } from '../../engine/kube/objects.js';
import { order } from '../../engine/kube/order.js';
import { withMetadata } from '../../engine/kube/shape.js';
import type { LazyValues } from '../../engine/kube/sources/script.js';
import { arg, type Host, type ModuleDefinition, type Task, toJs } from '../../engine/module/index.js';
import { resolve } from '../../engine/template/index.js';
import { connectionArgs } from './connection.js';
import type { RawArgs } from './k8s_raw-args.js';
import { renderTask } from './k8s_raw-sources.js';

/** A task's surroundings when there is no cluster and no host. */
export interface Offline extends Pick<Task, 'templates' | 'writtenArgs' | 'position' | 'signal'> {
  /** The controller, if the task runs there. */
  localHost(): Promise<Host | undefined>;
  /** Stops at something that only a run can give. */
  readonly unknown: (what: string) => never;
}

/** A variable named `k8s_cluster` stands in for the cluster's facts. A chart falls back on Helm's own assumptions. */
async function clusterFactsOf({ chart }: RawArgs, { templates, unknown }: Offline): Promise<LazyValues> {
  const given = toJs(await resolve(templates.scope.get('k8s_cluster') ?? null, templates));
  return {
    names: () => (isObject(given) ? Object.keys(given) : unknown("'k8s_cluster'")),
    get: (name) => at(given, name) ?? (chart ? undefined : unknown(`'k8s_cluster.${name}'`)),
  };
}

async function rawObjects(args: RawArgs, offline: Offline): Promise<Manifest[]> {
  const { templates, writtenArgs: written, signal } = offline;
  const { namespace } = args;
  const cluster = await clusterFactsOf(args, offline);
  const around = { templates, written, signal, cluster, namespace: namespace || 'default', isUpgrade: () => Promise.resolve(false) };
  return order((await renderTask(args, around)).manifests)
    .flat(2)
    .map(({ object, locate }) => ({ locate, object: namespace && !object.metadata.namespace ? withMetadata(object, { namespace }) : object }));
}

const RENDERERS = new Map<string, (args: never, offline: Offline) => Promise<Manifest[]>>([['play.builtin.k8s_raw', rawObjects]]);

/** The module's declaration, with the arguments that have no say in its objects left unevaluated. */
export function offlineDeclaration(module: ModuleDefinition): ModuleDefinition {
  const unused = Object.entries(module.args).filter(([name]) => name in connectionArgs || /^wait/.test(name));
  const relaxed = unused.map(([name, { aliases }]) => [name, arg.unevaluated('', { aliases })] as const);
  return { ...module, args: { ...module.args, ...Object.fromEntries(relaxed) } };
}

/** The objects that a task would apply, in order. Even those of cluster-wide kinds get the task's namespace. */
export function objectsOffline(module: ModuleDefinition, args: Record<string, unknown>, offline: Offline): Promise<Manifest[]> {
  return args['state'] === 'present' ? RENDERERS.get(module.name)!(args as never, offline) : Promise.resolve([]);
}
