import type { ModuleTable } from '../../engine/module/index.js';

export const kubernetes: ModuleTable = {
  'play.builtin.k8s_raw': () => import('./k8s_raw.js'),
};
