import { assignments, words } from '../parts/text.js';
import type { Collector, Facts } from './collector.js';

const SELINUX = '/sys/fs/selinux';

export const selinux: Collector = {
  names: ['selinux'],
  minimal: true,
  files: [`${SELINUX}/enforce`, `${SELINUX}/policyvers`, '/etc/selinux/config'],
  facts(found) {
    const enforce = found.value(`${SELINUX}/enforce`);
    const config = assignments(found.text('/etc/selinux/config'));
    const enabled = {
      status: 'enabled',
      policyvers: Number(found.value(`${SELINUX}/policyvers`) ?? 0),
      config_mode: config.SELINUX ?? 'unknown',
      mode: enforce === '1' ? 'enforcing' : 'permissive',
      type: config.SELINUXTYPE ?? 'unknown',
    };
    return { selinux_python_present: true, selinux: enforce === undefined ? { status: 'disabled' } : enabled };
  },
};

export const apparmor: Collector = {
  names: ['apparmor'],
  minimal: true,
  paths: ['/sys/kernel/security/apparmor'],
  facts: (found) => ({ apparmor: { status: found.has('/sys/kernel/security/apparmor') ? 'enabled' : 'disabled' } }),
};

export const fips: Collector = {
  names: ['fips'],
  minimal: true,
  files: ['/proc/sys/crypto/fips_enabled'],
  facts: (found) => ({ fips: found.value('/proc/sys/crypto/fips_enabled') === '1' }),
};

export const capabilities: Collector = {
  names: ['caps', 'system_capabilities', 'system_capabilities_enforced'],
  minimal: true,
  script: 'has capsh && section caps && capsh --print',
  facts(found) {
    const current = /^Current:(.*)/m.exec(found.text('caps'))?.[1]!.trim();
    if (current === undefined) return { system_capabilities_enforced: 'N/A', system_capabilities: 'N/A' };
    if (current === '=ep') return { system_capabilities_enforced: 'False', system_capabilities: [] };
    const held = (current.split('=')[1] ?? '').split(',').map((name) => name.trim());
    return { system_capabilities_enforced: 'True', system_capabilities: held };
  },
};

const KEY_TYPES = ['dsa', 'rsa', 'ecdsa', 'ed25519'];

export const hostKeys: Collector = {
  names: ['ssh_pub_keys', 'ssh_host_pub_keys', ...KEY_TYPES.map((type) => `ssh_host_key_${type}_public`)],
  minimal: true,
  files: ['/etc/ssh/ssh_host_*_key.pub'],
  facts(found) {
    const facts: Facts = {};
    for (const type of KEY_TYPES) {
      const [keyType, key] = words(found.text(`/etc/ssh/ssh_host_${type}_key.pub`));
      facts[`ssh_host_key_${type}_public`] = key;
      facts[`ssh_host_key_${type}_public_keytype`] = keyType;
    }
    return facts;
  },
};
