import type { ModuleTable } from '../../engine/module/index.js';

export const files: ModuleTable = {
  'ansible.builtin.assemble': () => import('./assemble.js'),
  'ansible.builtin.blockinfile': () => import('./blockinfile.js'),
  'ansible.builtin.copy': () => import('./copy.js'),
  'ansible.builtin.fetch': () => import('./fetch.js'),
  'ansible.builtin.file': () => import('./file.js'),
  'ansible.builtin.find': () => import('./find.js'),
  'ansible.builtin.lineinfile': () => import('./lineinfile.js'),
  'ansible.builtin.replace': () => import('./replace.js'),
  'ansible.builtin.slurp': () => import('./slurp.js'),
  'ansible.builtin.stat': () => import('./stat.js'),
  'ansible.builtin.tempfile': () => import('./tempfile.js'),
  'ansible.builtin.template': () => import('./template.js'),
  'ansible.builtin.unarchive': () => import('./unarchive.js'),
  'ansible.posix.acl': () => import('./acl.js'),
  'ansible.posix.synchronize': () => import('./synchronize.js'),
  'community.general.archive': () => import('./archive.js'),
  'community.general.ini_file': () => import('./ini_file.js'),
};
