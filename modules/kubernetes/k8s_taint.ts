import { hasStatus } from '../../engine/kube/client/errors.js';
import { isObject, objectsAt } from '../../engine/kube/objects.js';
import {
  arg,
  type ArgumentsOf,
  defineModule,
  type Json,
  type JsonObject,
  PlayError,
  type Result,
  toJs,
  toValue,
} from '../../engine/module/index.js';
import { connectionArgs } from './parts/connection.js';
import { explained, planVisit, type Visit } from './core/cluster.js';
import { nodeAddress, requireNode } from './core/nodes.js';

const taintArgs = {
  name: arg.str("The node's name.", { required: true }),
  state: arg.choice(['present', 'absent'], 'Whether it should have the taints.', { default: 'present' }),
  taints: arg.list(
    arg.options(
      {
        key: arg.str('Its key.'),
        value: arg.str('Its value.'),
        effect: arg.choice(['NoSchedule', 'NoExecute', 'PreferNoSchedule'], 'Its effect. Needed to add it.'),
      },
      '',
    ),
    'The taints.',
    { required: true },
  ),
  replace: arg.bool('Remove all other taints.', { default: false }),
  ...connectionArgs,
};

type Args = ArgumentsOf<typeof taintArgs>;

const MOST_TRIES = 5;
const FREE_FORM = ['labels', 'annotations', 'capacity', 'allocatable', 'fieldsV1'];

/** kubernetes.core gives this one result under the Python client's names. */
function snakeCased(value: Json): Json {
  if (Array.isArray(value)) return value.map(snakeCased);
  if (!isObject(value)) return value;
  const entries = Object.entries(value).map(([key, item]) => [
    key.replace(/(?<=[a-z])[A-Z]/g, '_$&').toLowerCase(),
    FREE_FORM.includes(key) ? item : snakeCased(item),
  ]);
  return Object.fromEntries(entries) as JsonObject;
}

function matches(taint: JsonObject, given: JsonObject): boolean {
  return taint['key'] === given['key'] && (!given['effect'] || taint['effect'] === given['effect']);
}

/** `undefined` if the node's taints are already right. */
function newTaints(current: readonly JsonObject[], { state, replace, taints }: Args): JsonObject[] | undefined {
  const given = toJs(toValue(taints)) as JsonObject[];
  const others = current.filter((taint) => !given.some((entry) => matches(taint, entry)));
  if (state === 'absent') return others.length < current.length ? others : undefined;
  const isThere = (entry: JsonObject): boolean =>
    current.some((taint) => matches(taint, entry) && (taint['value'] ?? '') === (entry['value'] ?? ''));
  if (given.every(isThere) && !(replace && others.length > 0)) return undefined;
  return replace ? given : [...others, ...given];
}

async function setTaints(visit: Visit, args: Args, tries = 1): Promise<Result> {
  const { client, task } = visit;
  const node = await requireNode(client, args.name);
  const taints = newTaints(objectsAt(node, 'spec', 'taints'), args);
  const shown = (object: Json): Json => (args.state === 'present' ? snakeCased(object) : {});
  if (!taints) return { changed: false, result: shown(node) };
  if (task.check) return { changed: true, result: {} };
  // The list is replaced whole, and controllers write to it too.
  const patch = { metadata: { resourceVersion: node.metadata.resourceVersion! }, spec: { taints } };
  try {
    return { changed: true, result: shown(await client.patch(nodeAddress(args.name), 'merge', patch)) };
  } catch (error) {
    if (hasStatus(error, 409) && tries < MOST_TRIES) return setTaints(visit, args, tries + 1);
    throw error;
  }
}

export default defineModule({
  name: 'kubernetes.core.k8s_taint',
  summary: "Add or remove a node's taints.",
  args: taintArgs,
  groups: ['k8s'],
  examples: [{ name: 'node-1', taints: [{ key: 'gpu', value: 'true', effect: 'NoSchedule' }] }],
  plan(args, host, task) {
    if (args.state === 'present' && args.taints.some(({ key, effect }) => !key || !effect)) {
      throw new PlayError("Each taint to add needs 'key' and 'effect'.");
    }
    return planVisit(args, host, task, (visit) => explained('patch node', setTaints(visit, args)));
  },
});
