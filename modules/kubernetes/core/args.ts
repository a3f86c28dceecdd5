import { arg } from '../../../engine/module/index.js';

export const kindArgs = {
  api_version: arg.str("The kind's API version.", { default: 'v1', aliases: ['api', 'version'] }),
  kind: arg.str('The kind, or its plural or short name.'),
  name: arg.str("The object's name."),
  namespace: arg.str("The object's namespace."),
};

export const definitionArgs = {
  resource_definition: arg.raw('An object, a list of them, or YAML text. Its fields beat the other arguments.', {
    aliases: ['definition', 'inline'],
  }),
  src: arg.path("A YAML file on the task's host, or a URL. On this machine it is also looked for in files/."),
  remote_src: arg.bool('With `false`, `src` is on the controller even if the task runs on another host.'),
};

export const labelArgs = {
  label_selectors: arg.list(arg.str(''), 'Only objects whose labels meet all of these, such as `app=web`.'),
};

export const selectorArgs = {
  ...labelArgs,
  field_selectors: arg.list(
    arg.str(''),
    'Only objects whose fields meet all of these, such as `status.phase=Running`.',
  ),
};

export const hiddenArgs = {
  hidden_fields: arg.list(
    arg.str(''),
    'Fields to leave out of the result and the diff, such as `metadata.managedFields`.',
  ),
};

export const sleepArgs = {
  wait_sleep: arg.int('Seconds between looks, for a user who may not watch.', { default: 5 }),
};

export const waitArgs = {
  wait: arg.bool('Wait until Deployments, DaemonSets, StatefulSets and Pods are ready.', { default: false }),
  wait_timeout: arg.int('Seconds to wait.', { default: 120 }),
  ...sleepArgs,
  wait_condition: arg.options(
    {
      type: arg.str('Its type, such as `Complete`.'),
      status: arg.choice(['True', 'False', 'Unknown'], 'Its status.', { default: 'True' }),
      reason: arg.str('Its reason.'),
    },
    'With `wait`, a condition to wait for in place of readiness.',
  ),
};

export const writeArgs = {
  force: arg.bool('Replace an existing object instead of patching it.', { default: false }),
  apply: arg.bool('Also remove the fields that the last `apply` set and this one does not.', { default: false }),
};

export const podArgs = {
  namespace: arg.str("The pod's namespace.", { required: true }),
  pod: arg.str("The pod's name.", { required: true }),
};
