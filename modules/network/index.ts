import type { ModuleTable } from '../../engine/module/index.js';

export const network: ModuleTable = {
  'ansible.builtin.get_url': () => import('./get_url.js'),
  'ansible.builtin.git': () => import('./git.js'),
  'ansible.builtin.subversion': () => import('./subversion.js'),
  'ansible.builtin.uri': () => import('./uri.js'),
  'ansible.builtin.wait_for': () => import('./wait_for.js'),
  'ansible.builtin.wait_for_connection': () => import('./wait_for_connection.js'),
};
