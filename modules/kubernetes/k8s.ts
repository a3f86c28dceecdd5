import { hashedName, isConfig } from '../../engine/kube/compat/config-name.js';
import { findKind } from '../../engine/kube/compat/kinds.js';
import { manifestOf } from '../../engine/kube/manifest.js';
import { type KubeObject, referenceTo } from '../../engine/kube/objects.js';
import { withMetadata } from '../../engine/kube/shape.js';
import { arg, type ArgumentsOf, defineModule, PlayError, type Result, TaskFailure } from '../../engine/module/index.js';
import { connectionArgs } from './parts/connection.js';
import { definitionArgs, hiddenArgs, kindArgs, labelArgs, waitArgs, writeArgs } from './core/args.js';
import {
  combined,
  explained,
  findObjects,
  lacksNamespace,
  namespaceRequired,
  planVisit,
  requireKind,
  selectorQuery,
  type Visit,
} from './core/cluster.js';
import { judged } from './core/failure.js';
import { Lookahead } from './core/lookahead.js';
import { loadDefinitions } from './core/sources.js';
import { ensureState } from './core/states.js';

const k8sArgs = {
  state: arg.choice(['present', 'absent', 'patched'], 'With `patched`, an object that does not exist is not created.', {
    default: 'present',
  }),
  ...kindArgs,
  ...definitionArgs,
  template: arg.raw('A template on the controller, a mapping of `path` and delimiters, or a list of either.'),
  generate_name: arg.str('The start of a name that the server completes.'),
  append_hash: arg.bool("End each ConfigMap's and Secret's name with a hash of its content.", { default: false }),
  ...labelArgs,
  ...writeArgs,
  merge_type: arg.list(
    arg.choice(['merge', 'strategic-merge'], ''),
    'The kinds of patch to try. By default strategic-merge, then merge.',
  ),
  server_side_apply: arg.options(
    {
      field_manager: arg.str('Who owns the fields.', { required: true }),
      force_conflicts: arg.bool('Take fields that another manager owns.', { default: false }),
    },
    'With `apply`, let the server merge.',
  ),
  validate: arg.options(
    {
      fail_on_error: arg.bool('Fail, where it would otherwise warn.'),
      strict: arg.bool('Count unknown fields as errors.', { default: true }),
      version: arg.str("A Kubernetes version. If it is not the cluster's, a warning says that the cluster's is used."),
    },
    "Check the objects against the cluster's schemas first.",
  ),
  delete_all: arg.bool('With `state: absent` and no name or definition, delete all objects of the kind.', {
    default: false,
    aliases: ['all'],
  }),
  delete_options: arg.options(
    {
      gracePeriodSeconds: arg.int('Seconds that a pod gets to end.'),
      propagationPolicy: arg.choice(['Foreground', 'Background', 'Orphan'], 'What happens to dependants.'),
      preconditions: arg.options(
        { resourceVersion: arg.str('The version it must have.'), uid: arg.str('The id it must have.') },
        'Delete only if these hold.',
      ),
    },
    'How to delete.',
  ),
  continue_on_error: arg.bool("Go on to the next object after a failure, and note it in that one's `error`.", {
    default: false,
  }),
  ...waitArgs,
  ...hiddenArgs,
  ...connectionArgs,
};

export type Args = ArgumentsOf<typeof k8sArgs>;

async function everyObject({ client }: Visit, args: Args): Promise<KubeObject[]> {
  if (!args.kind) throw new PlayError("'kind' option is required to specify the resource type.");
  const address = { resource: await requireKind(client, args.api_version, args.kind), namespace: args.namespace };
  if (lacksNamespace(address)) throw namespaceRequired('delete object', address.resource);
  return (await explained('retrieve requested object', findObjects(client, address, selectorQuery(args)))).map(
    referenceTo,
  );
}

export function finallyNamed(object: KubeObject, args: Args): KubeObject {
  const isHashed = args.append_hash && isConfig(object) && 'name' in object.metadata;
  return isHashed ? withMetadata(object, { name: hashedName(object) }) : object;
}

async function objectsOf(visit: Visit, args: Args): Promise<KubeObject[]> {
  const isNamed = [args.name, args.src, args.template, args.resource_definition].some(Boolean);
  if (args.state === 'absent' && args.delete_all && !isNamed) return everyObject(visit, args);
  const objects = await loadDefinitions(args, visit.host, visit.task);
  return objects.map((object) => finallyNamed(object, args));
}

async function validate(
  { client, task }: Visit,
  objects: readonly KubeObject[],
  options: NonNullable<Args['validate']>,
): Promise<void> {
  const { fetchSchema } = await import('../../engine/kube/schema/openapi.js');
  const { validateKind } = await import('../../engine/kube/schema/validate.js');
  const { FACTS } = await import('../../engine/kube/facts.js');
  if (options.version) {
    const { major, minor } = await FACTS.version(client);
    const isSame = `${options.version.replace(/^v/, '')}.`.startsWith(`${major}.${minor}.`);
    if (!isSame) task.warn(`Validating against the cluster's version, ${major}.${minor}, not ${options.version}.`);
  }
  const messages: string[] = [];
  for (const object of objects) {
    const resource = await findKind(client, object.apiVersion, object.kind);
    const [problems] = await validateKind([manifestOf(object)], resource && (await fetchSchema(client, resource)));
    messages.push(
      ...problems!
        .map(({ message }) => message)
        .filter((text) => options.strict || !text.endsWith('is not a known field.')),
    );
  }
  if (options.fail_on_error && messages.length > 0) throw new TaskFailure(messages.join('\n'));
  for (const message of messages) task.warn(message);
}

function noted(error: unknown, visit: Visit): Result {
  if (!(error instanceof TaskFailure) || visit.task.signal.aborted) throw error;
  const { reason, ...done } = error.result;
  return { changed: false, result: {}, ...done, error: { msg: error.message, reason } };
}

export default defineModule({
  name: 'kubernetes.core.k8s',
  summary: 'Create, patch or delete Kubernetes objects, one at a time and in order.',
  notes: ['A field that leaves the definition stays in the cluster, unless `apply` or `force` is set.'],
  args: k8sArgs,
  groups: ['k8s'],
  exclusive: [
    ['resource_definition', 'src'],
    ['merge_type', 'apply'],
    ['template', 'resource_definition'],
    ['template', 'src'],
    ['name', 'generate_name'],
  ],
  examples: [
    { kind: 'Namespace', name: 'shop' },
    { template: 'app.yml.j2', namespace: 'shop', apply: true, wait: true },
  ],
  plan: (args, host, task) =>
    planVisit(args, host, task, async (visit) => {
      const objects = await objectsOf(visit, args);
      if (args.validate) await validate(visit, objects, args.validate);
      const results: Result[] = [];
      const ahead = await Lookahead.over(visit, objects, args);
      for (const [index, object] of objects.entries()) {
        const done = judged(task, async () => ensureState(visit, object, args, await ahead.glimpse(index)));
        results.push(await (args.continue_on_error ? done.catch((error: unknown) => noted(error, visit)) : done));
        ahead.learn(results[index]!);
      }
      return combined(results);
    }),
});
