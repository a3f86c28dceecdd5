import type { ModuleTable } from '../../engine/module/index.js';

export const control: ModuleTable = {
  'ansible.builtin.add_host': () => import('./add_host.js'),
  'ansible.builtin.assert': () => import('./assert.js'),
  'ansible.builtin.debug': () => import('./debug.js'),
  'ansible.builtin.fail': () => import('./fail.js'),
  'ansible.builtin.group_by': () => import('./group_by.js'),
  'ansible.builtin.include_vars': () => import('./include_vars.js'),
  'ansible.builtin.pause': () => import('./pause.js'),
  'ansible.builtin.set_fact': () => import('./set_fact.js'),
  'ansible.builtin.set_stats': () => import('./set_stats.js'),
  'ansible.builtin.validate_argument_spec': () => import('./validate_argument_spec.js'),
};
