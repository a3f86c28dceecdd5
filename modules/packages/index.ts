import type { ModuleTable } from '../../engine/module/index.js';

export const packages: ModuleTable = {
  'ansible.builtin.apt': () => import('./apt.js'),
  'ansible.builtin.apt_key': () => import('./apt_key.js'),
  'ansible.builtin.apt_repository': () => import('./apt_repository.js'),
  'ansible.builtin.deb822_repository': () => import('./deb822_repository.js'),
  'ansible.builtin.debconf': () => import('./debconf.js'),
  'ansible.builtin.dnf': () => import('./dnf.js'),
  'ansible.builtin.dnf5': () => import('./dnf.js'),
  'ansible.builtin.dpkg_selections': () => import('./dpkg_selections.js'),
  'ansible.builtin.package': () => import('./package.js'),
  'ansible.builtin.package_facts': () => import('./package_facts.js'),
  'ansible.builtin.pip': () => import('./pip.js'),
  'ansible.builtin.rpm_key': () => import('./rpm_key.js'),
  'ansible.builtin.yum': () => import('./dnf.js'),
  'ansible.builtin.yum_repository': () => import('./yum_repository.js'),
  'community.general.apk': () => import('./apk.js'),
  'community.general.pacman': () => import('./pacman.js'),
};
