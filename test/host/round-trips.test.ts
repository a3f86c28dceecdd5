import { expect, test } from 'vitest';
import { commands } from '../../modules/commands/index.js';
import { files } from '../../modules/files/index.js';
import { network } from '../../modules/network/index.js';
import { packages } from '../../modules/packages/index.js';
import { system } from '../../modules/system/index.js';
import { countTrips, nameOf, tripsOf, usesIn } from '../bench/modules.js';
import { lacks } from '../support/needs.js';

const OTHER_NAMES = ['dnf5', 'gather_facts', 'systemd', 'yum'];

test('every module that touches a host, and keeps its connection, has a workload', () => {
  const used = usesIn('modules.yml').map(({ task }) => Object.keys(task)[0]);
  const names = Object.keys({ ...commands, ...files, ...network, ...packages, ...system });
  const unused = names.map((name) => name.split('.').at(-1)).filter((name) => !used.includes(name));
  expect(new Set(unused)).toEqual(new Set([...OTHER_NAMES, 'reboot']));
});

test.skipIf(
  lacks('throwaway', 'systemctl', 'apt-get', 'curl', 'git', 'zip', 'rsync', 'setfacl', 'crontab', 'iptables'),
)(
  'a task costs a fixed number of round trips, changed, unchanged and in a loop',
  async () => {
    const uses = usesIn('modules.yml').filter(({ slow }) => !slow);
    const counted = await countTrips(uses);
    expect(uses.map((use, at) => `${nameOf(use)}: ${counted[at]}`)).toEqual(
      uses.map((use) => `${nameOf(use)}: ${tripsOf(use)}`),
    );
  },
  120_000,
);
