import { lines } from '../../../engine/module/programs.js';
import type { Collector } from './collector.js';
import { distribution } from './distribution.js';
import { platform } from './platform.js';
import type { Probe, Survey } from './survey.js';

/** The first that exists is the host's. */
const PACKAGE_MANAGERS: readonly (readonly [path: string, name: string])[] = [
  ['/usr/bin/dnf5', 'dnf5'],
  ['/usr/bin/dnf', 'dnf'],
  ['/usr/bin/yum', 'dnf'],
  ['/usr/bin/zypper', 'zypper'],
  ['/usr/bin/apt-get', 'apt'],
  ['/usr/bin/pacman', 'pacman'],
  ['/sbin/apk', 'apk'],
  ['/usr/bin/emerge', 'portage'],
  ['/usr/bin/xbps-install', 'xbps'],
  ['/bin/opkg', 'opkg'],
  ['/usr/sbin/pkg', 'pkgng'],
  ['/opt/homebrew/bin/brew', 'homebrew'],
  ['/usr/local/bin/brew', 'homebrew'],
  ['/opt/local/bin/port', 'macports'],
];

export function isPackageManager(name: string | undefined): boolean {
  return PACKAGE_MANAGERS.some(([, known]) => known === name);
}

export const packageManager: Collector = {
  names: ['pkg_mgr'],
  minimal: true,
  needs: [distribution],
  paths: [...PACKAGE_MANAGERS.map(([path]) => path), '/run/ostree-booted'],
  facts(found, { known }) {
    if (known.os_family === 'Debian') return { pkg_mgr: 'apt' };
    if (known.os_family === 'RedHat' && found.has('/run/ostree-booted')) return { pkg_mgr: 'atomic_container' };
    return { pkg_mgr: PACKAGE_MANAGERS.find(([path]) => found.has(path))?.[1] ?? 'unknown' };
  },
};

const INIT_NAMES = new Map([
  ['procd', 'openwrt_init'],
  ['runit-init', 'runit'],
  ['svscan', 'svc'],
  ['openrc-init', 'openrc'],
]);

export const initProbe: Probe = {
  paths: ['/run/systemd/system', '/sbin/openrc', '/etc/init.d'],
  script: `section init; read -r name </proc/1/comm && printf %s "$name"
    has systemctl && section systemctl && [ /sbin/init -ef /lib/systemd/systemd ] && section 'systemd is init'`,
};

export function isSystemdRunning(found: Survey): boolean {
  return found.has('systemctl') && found.has('/run/systemd/system');
}

export function serviceManagerOf(found: Survey): string {
  const { system } = found.identity;
  if (system !== 'Linux') return system === 'Darwin' ? 'launchd' : 'bsdinit';
  const first = found.text('init');
  // A shell as process 1, as in a container, says nothing of how services are managed.
  if (first && first !== 'init' && !first.endsWith('sh')) return INIT_NAMES.get(first) ?? first;
  if (isSystemdRunning(found)) return 'systemd';
  if (found.has('/sbin/openrc')) return 'openrc';
  if (found.has('systemd is init')) return 'systemd';
  return found.has('/etc/init.d') ? 'sysvinit' : 'service';
}

export const serviceManager: Collector = {
  names: ['service_mgr'],
  minimal: true,
  needs: [platform, distribution],
  shares: [initProbe],
  facts: (found) => ({ service_mgr: serviceManagerOf(found) }),
};

export const systemd: Collector = {
  names: ['systemd'],
  script: '[ -d /run/systemd/system ] && section systemd && systemctl --version',
  facts(found) {
    const [banner, features] = lines(found.text('systemd'));
    return banner ? { systemd: { version: Number(/\d+/.exec(banner)?.[0]), features } } : {};
  },
};
