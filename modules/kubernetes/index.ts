import type { ModuleTable } from '../../engine/module/index.js';

export const kubernetes: ModuleTable = {
  'kubernetes.core.helm': () => import('./helm.js'),
  'kubernetes.core.helm_info': () => import('./helm_info.js'),
  'kubernetes.core.helm_repository': () => import('./helm_repository.js'),
  'kubernetes.core.helm_template': () => import('./helm_template.js'),
  'kubernetes.core.k8s': () => import('./k8s.js'),
  'kubernetes.core.k8s_cluster_info': () => import('./k8s_cluster_info.js'),
  'kubernetes.core.k8s_cp': () => import('./k8s_cp.js'),
  'kubernetes.core.k8s_drain': () => import('./k8s_drain.js'),
  'kubernetes.core.k8s_exec': () => import('./k8s_exec.js'),
  'kubernetes.core.k8s_info': () => import('./k8s_info.js'),
  'kubernetes.core.k8s_json_patch': () => import('./k8s_json_patch.js'),
  'kubernetes.core.k8s_log': () => import('./k8s_log.js'),
  'kubernetes.core.k8s_rollback': () => import('./k8s_rollback.js'),
  'kubernetes.core.k8s_scale': () => import('./k8s_scale.js'),
  'kubernetes.core.k8s_service': () => import('./k8s_service.js'),
  'kubernetes.core.k8s_taint': () => import('./k8s_taint.js'),
  'operator_sdk.util.k8s_status': () => import('./k8s_status.js'),
  'play.builtin.k8s_port_forward': () => import('./k8s_port_forward.js'),
  'play.builtin.k8s_raw': () => import('./k8s_raw.js'),
};
