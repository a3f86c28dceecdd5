import { hashedName } from '../../kube/compat/config-name.js';
import { isObject } from '../../kube/objects.js';
import { toJs } from '../../values/convert.js';
import { defineFilter, type Family, type Filter } from '../library.js';

export const KUBERNETES_FILTERS: Family<Filter> = {
  'kubernetes.core.k8s_config_resource_name': defineFilter({
    summary: 'The name that `append_hash` gives a ConfigMap or a Secret.',
    run(input, _, evaluation) {
      const object = toJs(evaluation.settle(input));
      return hashedName(isObject(object) ? object : {});
    },
  }),
};
