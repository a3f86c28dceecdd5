import { resolve } from 'node:path';
import { KubeClient } from '../../../engine/kube/client/client.js';
import { resolveEndpoint } from '../../../engine/kube/client/endpoint.js';
import { thisMachine } from '../../../engine/kube/client/machine.js';
import { Transport } from '../../../engine/kube/client/transport.js';
import { definitionsIn, parseDefinitions } from '../../../engine/kube/compat/definitions.js';
import { groupOf, textAt } from '../../../engine/kube/objects.js';
import { checkArguments, namesOf } from '../../../engine/module/check.js';
import {
  arg,
  type ArgumentSpec,
  type ArgumentsOf,
  type Data,
  type JsonObject,
  PlayError,
  toValue,
} from '../../../engine/module/index.js';
import { remember } from '../../../engine/support/maps.js';
import { runProgram } from '../../../engine/support/run-program.js';
import type { TemplateContext } from '../../../engine/template/context.js';
import type { Family, Lookup } from '../../../engine/template/library.js';
import { baseFolder, findFile } from '../../../engine/template/search.js';
import { expandHome, findProgram, isExecutable } from '../../../engine/values/local-files.js';
import type { Keywords } from '../../../engine/values/python-objects.js';
import { toText } from '../../../engine/values/python.js';
import { connectionArgs, connectionOptions } from './connection.js';
import { explained, findObjects, requireKind } from '../core/cluster.js';
import { registerSecrets } from './secrets.js';

const k8sOptions = {
  cluster_info: arg.choice(['version', 'api_groups'], ''),
  api_version: arg.str('', { default: 'v1' }),
  kind: arg.str(''),
  resource_name: arg.str(''),
  namespace: arg.str(''),
  label_selector: arg.str(''),
  field_selector: arg.str(''),
  resource_definition: arg.raw(''),
  src: arg.str(''),
  ...connectionArgs,
};

const kustomizeOptions = {
  dir: arg.str('', { default: '.' }),
  binary_path: arg.str(''),
  opt_dirs: arg.list(arg.str(''), '', { default: [] }),
  enable_helm: arg.bool('', { default: false }),
  environment: arg.dict('', { default: {} }),
};

type K8sOptions = ArgumentsOf<typeof k8sOptions>;

function defineLookup<S extends ArgumentSpec>(
  summary: string,
  args: S,
  find: (options: ArgumentsOf<S>, context: TemplateContext) => Promise<Data[]>,
): Lookup {
  const checked = (options: Keywords): ArgumentsOf<S> => {
    const { values, problems } = checkArguments({ args }, new Map(options));
    if (problems[0]) throw new PlayError(problems[0].message, { hint: problems[0].hint });
    return values as ArgumentsOf<S>;
  };
  return {
    summary,
    options: [...namesOf(args).keys()].map(toText),
    hasEffects: true,
    run: (_, options, evaluation) => evaluation.wait(() => find(checked(options), evaluation.context)).map(toValue),
  };
}

function namedObject(
  { src, resource_definition: definition }: K8sOptions,
  context: TemplateContext,
): JsonObject | undefined {
  if (!src) return definitionsIn(definition ?? null)[0];
  return parseDefinitions(src, context.services.files.readSource(findFile(src, 'files', context) ?? src).text)[0];
}

async function query(client: KubeClient, options: K8sOptions, context: TemplateContext): Promise<Data[]> {
  if (options.cluster_info === 'version') return [{ kubernetes: await client.json({ path: '/version' }) }];
  if (options.cluster_info === 'api_groups') {
    const { resources } = await client.catalog();
    return [[...new Set(resources.map(({ apiVersion }) => groupOf(apiVersion)))]];
  }
  const object = namedObject(options, context);
  const kind = textAt(object, 'kind') ?? options.kind;
  if (!kind)
    throw new PlayError(
      "Error: no Kind specified. Use the 'kind' parameter, or provide an object YAML configuration using the 'resource_definition' parameter.",
    );
  const address = {
    resource: await requireKind(client, textAt(object, 'apiVersion') ?? options.api_version, kind),
    name: textAt(object, 'metadata', 'name') ?? (options.resource_name || undefined),
    namespace: textAt(object, 'metadata', 'namespace') ?? options.namespace,
  };
  const selectors = { labelSelector: options.label_selector, fieldSelector: options.field_selector };
  const objects = await explained('retrieve requested object', findObjects(client, address, selectors));
  registerSecrets(context, objects);
  return objects;
}

/** A lookup has no end of run to close connections at. Idle ones do not keep the process alive. */
const transports = new WeakMap<object, Map<string, Transport>>();

async function lookUp(options: K8sOptions, context: TemplateContext): Promise<Data[]> {
  const { secrets, onlyCluster } = context.services;
  const machine = thisMachine();
  const chosen = onlyCluster ? { kubeconfig: onlyCluster } : connectionOptions(options, machine.environment);
  const endpoint = await resolveEndpoint(machine, chosen);
  const known = transports.get(secrets) ?? new Map<string, Transport>();
  transports.set(secrets, known);
  const transport = remember(
    known,
    JSON.stringify(endpoint),
    () => new Transport(endpoint, machine, (secret) => secrets.add(secret)),
  );
  return query(new KubeClient(transport), options, context);
}

async function kustomize(options: ArgumentsOf<typeof kustomizeOptions>, context: TemplateContext): Promise<Data[]> {
  const find = (name: string): string | undefined =>
    options.opt_dirs.map((folder) => resolve(folder, name)).find(isExecutable) ?? findProgram(name);
  const program = options.binary_path ? expandHome(options.binary_path) : (find('kustomize') ?? find('kubectl'));
  if (!program) throw new PlayError("Failed to find required executable 'kubectl' and 'kustomize' in paths");
  const verb = /kubectl[^/]*$/.test(program) ? 'kustomize' : 'build';
  const argv = [program, verb, ...(options.enable_helm ? ['--enable-helm'] : []), '--', expandHome(options.dir)];
  const env = Object.fromEntries([...options.environment].map((entry) => entry.map(toText))) as Record<string, string>;
  const { rc, stdout, stderr } = await runProgram(argv, { env, cwd: baseFolder(context) });
  if (rc !== 0) throw new PlayError(`kustomize command failed. exit code: ${rc}, error: ${stderr.trim()}`);
  if (stderr) context.services.warn(stderr.trim());
  return [stdout];
}

export const KUBERNETES_LOOKUPS: Family<Lookup> = {
  'kubernetes.core.k8s': defineLookup(
    'Kubernetes objects, or facts of the cluster, read from the controller.',
    k8sOptions,
    lookUp,
  ),
  'kubernetes.core.kustomize': defineLookup(
    'The YAML that kustomize or kubectl builds from a folder.',
    kustomizeOptions,
    kustomize,
  ),
};
