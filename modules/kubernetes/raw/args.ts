import { PRECIOUS_KINDS } from '../../../engine/kube/apply/refusals.js';
import { DEFAULT_HISTORY } from '../../../engine/kube/release/deploy.js';
import { arg, type ArgumentsOf } from '../../../engine/module/index.js';
import { connectionArgs } from '../parts/connection.js';

export const SOURCES = ['definition', 'src', 'template', 'script', 'exec', 'chart'] as const;

const chart = {
  name: arg.str("A chart's folder or archive, or a name or URL that `helm pull` takes.", { required: true }),
  repo: arg.str("The URL of the chart's repository."),
  version: arg.str("The chart's version."),
  release_name: arg.str("What the chart sees as `.Release.Name`. By default `release`, or else the chart's name."),
  skip_hooks: arg.list(arg.str(''), 'Hook events to do without, such as `pre-delete`.'),
  empty_lookup: arg.bool('Let `lookup` find nothing, in place of refusing it.', { default: false }),
};

const patch = {
  kind: arg.str('The kind of the objects to change.', { required: true }),
  name: arg.str('Only the object of this name.'),
  namespace: arg.str('Only objects in this namespace.'),
  merge: arg.dict('A merge patch: mappings merge, lists are replaced, and null removes.'),
  json: arg.list(arg.dict(''), 'JSON Patch operations.'),
};

export const rawArgs = {
  definition: arg.raw('An object, a list of objects, or YAML text.', { aliases: ['resource_definition', 'inline'] }),
  src: arg.raw('A file, folder or glob on the controller, or a list of them. Never templated.'),
  template: arg.raw("A template file, or a list of them. It sees the task's variables, `values` and `k8s_cluster`."),
  script: arg.str(
    'A TypeScript or JavaScript module whose default export turns `{ values, vars, cluster }` into objects.',
  ),
  exec: arg.raw('A program and its arguments, run on the controller. It reads `{ values }` and prints YAML or JSON.'),
  chart: arg.options(chart, "A Helm chart, rendered by the controller's `helm`."),
  api_version: arg.str('With `kind` and `name`, the one object to create if it is absent, or to delete.', {
    default: 'v1',
    aliases: ['api', 'version'],
  }),
  kind: arg.str("That object's kind."),
  name: arg.str("That object's name."),

  values: arg.dict('Input for a template, script, program or chart.'),
  schema: arg.raw('A JSON Schema for `values`, or the path of one. Its defaults are filled in.'),
  sandbox: arg.bool('Run the script in QuickJS, with no files, network, clock or randomness.', { default: false }),
  sandbox_timeout: arg.float('Seconds that a sandboxed script may run.', { default: 10 }),
  namespace: arg.str("For namespaced objects that name none, and for the release. By default, the context's."),
  labels: arg.dict('Labels for every object. Selectors and pod templates are left alone.'),
  annotations: arg.dict('Annotations for every object.'),
  patches: arg.list(
    arg.options(patch, '', { constraints: { requiredOneOf: [['merge', 'json']] } }),
    'Changes to the objects of any source, made in order.',
  ),
  state: arg.choice(['present', 'absent'], 'Whether the objects, or the release, should exist.', {
    default: 'present',
  }),

  field_manager: arg.str('Who owns the fields, in place of `play`. For a task that sets a few fields of an object.'),
  force_conflicts: arg.bool('Take fields that a controller or another release holds.', { default: false }),
  recreate: arg.bool('Delete an object and create it again if it cannot be changed in place.', { default: false }),
  restart_on_change: arg.bool('Restart a workload when a ConfigMap or Secret of the set that it uses changes.', {
    default: false,
  }),

  release: arg.str('Own the set under this name: prune what leaves it, keep its history, allow rollback.'),
  prune_kinds: arg.list(arg.choice(PRECIOUS_KINDS, ''), 'Kinds that hold data and may be pruned all the same.'),
  history_limit: arg.int('How many revisions to keep.', { default: DEFAULT_HISTORY }),
  rollback_on_failure: arg.bool('Wait, and restore the last good revision if this one fails.', { default: false }),

  wait: arg.bool('Wait until the objects are ready, or gone.', { default: false }),
  wait_until: arg.unevaluated('An expression over `resource`, or a list of them, to wait for on each object.'),
  wait_timeout: arg.float('Seconds to wait, for each phase and at the end.', { default: 300 }),
  ...connectionArgs,
};

export type RawArgs = ArgumentsOf<typeof rawArgs>;
