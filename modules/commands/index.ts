import type { ModuleTable } from '../../engine/module/index.js';

export const commands: ModuleTable = {
  'ansible.builtin.async_status': () => import('./async_status.js'),
  'ansible.builtin.command': () => import('./command.js'),
  'ansible.builtin.expect': () => import('./expect.js'),
  'ansible.builtin.raw': () => import('./raw.js'),
  'ansible.builtin.script': () => import('./script.js'),
  'ansible.builtin.shell': () => import('./shell.js'),
};
