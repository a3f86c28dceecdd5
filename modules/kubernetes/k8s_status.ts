import { isDeepStrictEqual } from 'node:util';
import { isObject, objectsAt } from '../../engine/kube/objects.js';
import { mergePatch, without } from '../../engine/kube/shape.js';
import { arg, defineModule, type JsonObject, PlayError, toJs } from '../../engine/module/index.js';
import { connectionArgs } from './parts/connection.js';
import { kindArgs } from './core/args.js';
import { explained, planVisit, requireKind, requireObject } from './core/cluster.js';

/** Conditions are matched by type, and keep their time of transition until their status changes. */
function mergedConditions(current: readonly JsonObject[], given: readonly JsonObject[]): JsonObject[] {
  const byType = new Map(current.map((condition) => [condition['type'], condition]));
  for (const condition of given) {
    const status =
      condition['status'] === true ? 'True' : condition['status'] === false ? 'False' : condition['status'];
    if (!condition['type'] || !status) throw new PlayError("Each condition needs 'type' and 'status'.");
    const old = byType.get(condition['type']);
    const kept = old?.['status'] === status ? old['lastTransitionTime'] : undefined;
    const lastTransitionTime = kept ?? new Date().toISOString().replace(/\.\d+/, '');
    byType.set(condition['type'], { lastTransitionTime, ...condition, status });
  }
  return [...byType.values()];
}

export default defineModule({
  name: 'operator_sdk.util.k8s_status',
  summary: 'Set the status of a Kubernetes object, as an operator does.',
  notes: ['Tested on a real API server, but not compared with the operator_sdk.util collection.'],
  args: {
    ...kindArgs,
    kind: arg.str(kindArgs.kind.description, { required: true }),
    name: arg.str(kindArgs.name.description, { required: true }),
    status: arg.dict('Fields to merge into the status.'),
    conditions: arg.list(
      arg.dict(''),
      'Conditions to set, each with `type`, `status` and perhaps `reason` and `message`.',
    ),
    replace: arg.bool('Replace the whole status.', { default: false, aliases: ['force'] }),
    replace_lists: arg.refused('Conditions are merged by type, and other lists are replaced.', { default: false }),
    ...connectionArgs,
  },
  groups: ['k8s'],
  examples: [
    { api_version: 'example.com/v1', kind: 'Shop', namespace: 'shop', name: 'main', status: { phase: 'Open' } },
  ],
  plan: (args, host, task) =>
    planVisit(args, host, task, async ({ client, writing }) => {
      const resource = await requireKind(client, args.api_version, args.kind);
      const address = { resource, name: args.name, namespace: args.namespace };
      const live = await requireObject(client, address);
      const given = toJs(args.status ?? new Map()) as JsonObject;
      const conditions = [...objectsAt(given, 'conditions'), ...(toJs(args.conditions ?? []) as JsonObject[])];
      const base = args.replace || !isObject(live['status']) ? {} : live['status'];
      const merged = conditions.length > 0 && {
        conditions: mergedConditions(objectsAt(base, 'conditions'), conditions),
      };
      const status = mergePatch(base, { ...without(given, ['conditions']), ...merged });
      if (isDeepStrictEqual(status, live['status'] ?? {})) return { changed: false, result: live };
      const request = client.replace({ ...address, subresource: 'status' }, { ...live, status }, writing);
      return { changed: true, result: await explained('replace status', request) };
    }),
});
