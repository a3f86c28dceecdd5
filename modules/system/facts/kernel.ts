import { type Dict, Float } from '../../../engine/module/index.js';
import { lines } from '../../../engine/module/programs.js';
import { assignments, words } from '../parts/text.js';
import type { Collector } from './collector.js';

export const commandLine: Collector = {
  names: ['cmdline'],
  minimal: true,
  files: ['/proc/cmdline'],
  facts(found) {
    if (!found.has('/proc/cmdline')) return {};
    const [last, every]: [Dict, Dict] = [new Map(), new Map()];
    for (const word of found.text('/proc/cmdline').match(/(?:"[^"]*"|\S)+/g) ?? []) {
      const [name = '', ...rest] = word.replaceAll('"', '').split('=');
      const value = rest.length === 0 || rest.join('=');
      const earlier = every.get(name);
      last.set(name, value);
      every.set(name, earlier === undefined || value === true ? value : [earlier, value].flat());
    }
    return { cmdline: last, proc_cmdline: every };
  },
};

export const loadAverage: Collector = {
  names: ['loadavg'],
  files: ['/proc/loadavg'],
  facts(found) {
    const [one, five, fifteen] = words(found.text('/proc/loadavg')).map((text) => new Float(Number(text)));
    return one ? { loadavg: { '1m': one, '5m': five, '15m': fifteen } } : {};
  },
};

export const chroot: Collector = {
  names: ['chroot', 'is_chroot'],
  script: `if [ "$debian_chroot" ] || { [ -e /proc/1/root/. ] && ! [ / -ef /proc/1/root/. ]; }; then section chroot; fi`,
  facts: (found) => ({ is_chroot: found.has('chroot') }),
};

export const iscsi: Collector = {
  names: ['iscsi'],
  files: ['/etc/iscsi/initiatorname.iscsi'],
  facts: (found) => ({ iscsi_iqn: assignments(found.text('/etc/iscsi/initiatorname.iscsi')).InitiatorName ?? '' }),
};

export const nvme: Collector = {
  names: ['nvme'],
  files: ['/etc/nvme/hostnqn'],
  facts: (found) => ({ hostnqn: lines(found.text('/etc/nvme/hostnqn')).find((line) => line.startsWith('nqn.')) ?? '' }),
};

export const fibreChannel: Collector = {
  names: ['fibre_channel_wwn'],
  files: ['/sys/class/fc_host/*/port_name'],
  facts: (found) => ({
    fibre_channel_wwn: found
      .list('/sys/class/fc_host')
      .map((name) => found.value(`/sys/class/fc_host/${name}/port_name`)?.slice('0x'.length)),
  }),
};
