import type { ModuleTable } from '../../engine/module/index.js';

export const files: ModuleTable = {
  'ansible.builtin.blockinfile': () => import('./blockinfile.js'),
  'ansible.builtin.copy': () => import('./copy.js'),
  'ansible.builtin.file': () => import('./file.js'),
  'ansible.builtin.lineinfile': () => import('./lineinfile.js'),
  'ansible.builtin.replace': () => import('./replace.js'),
  'ansible.builtin.stat': () => import('./stat.js'),
  'ansible.builtin.template': () => import('./template.js'),
};
