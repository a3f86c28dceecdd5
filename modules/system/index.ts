import type { ModuleTable } from '../../engine/module/index.js';

export const system: ModuleTable = {
  'ansible.builtin.ping': () => import('./ping.js'),
  'ansible.builtin.setup': () => import('./setup.js'),
  'ansible.builtin.gather_facts': () => import('./gather-facts.js'),
  'ansible.builtin.user': () => import('./user.js'),
  'ansible.builtin.group': () => import('./group.js'),
  'ansible.builtin.service': () => import('./service.js'),
  'ansible.builtin.systemd_service': () => import('./systemd-service.js'),
  'ansible.builtin.systemd': () => import('./systemd-service.js'),
  'ansible.builtin.sysvinit': () => import('./sysvinit.js'),
};
