import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LAB, lacks } from '../support/needs.js';
import { execute, inFolder } from '../support/play.js';
import { playOf } from '../support/run.js';

const ONE_TRIP = [
  'file: {path: "/srv/folder{{ item }}", state: directory, owner: daemon, mode: "0750"}',
  'copy: {content: "{{ item }}", dest: "/srv/copy{{ item }}"}',
  'copy: {src: large, dest: /srv/large}',
  'template: {src: page.j2, dest: "/srv/page{{ item }}"}',
  'lineinfile: {path: /srv/lines, line: "{{ item }}", create: true}',
  'blockinfile: {path: "/srv/block{{ item }}", block: text, create: true}',
  'stat: {path: "/srv/copy{{ item }}"}',
  'apt: {name: dpkg}',
  'user: {name: "user{{ item }}", shell: /bin/sh, create_home: false}',
  'service: {name: nap, state: started}',
];
const TWO_TRIPS = [
  'file: {path: /srv/parts, recurse: true, owner: daemon}',
  'assemble: {src: /srv/parts, dest: /srv/whole}',
  'find: {paths: /srv/parts}',
];

const PREPARATION = [
  'copy: {dest: /etc/systemd/system/nap.service, content: "[Service]\\nExecStart=/bin/sleep 99\\n"}',
  'copy: {src: page.j2, dest: /srv/parts/}',
];

test.skipIf(lacks('throwaway', 'systemctl', 'apt-get'))(
  'a task that changes nothing costs a fixed number of round trips, with or without a loop',
  async () => {
    const single = [...ONE_TRIP, ...TWO_TRIPS].map((task) => `${task}, vars: {item: 1}`);
    const looped = ONE_TRIP.map((task) => `${task}, loop: [1, 2, 3]`);
    const measured = [...single, ...looped];
    const tasks = [...PREPARATION, ...measured, ...measured].map((task) => `- {${task}}`).join('\n');
    const { stdout } = await inFolder(
      { ...playOf(tasks), 'page.j2': '{{ item }}\n', large: Buffer.alloc(2_000_000) },
      (folder) => {
        const lab = [join(LAB, 'throwaway'), '--keep', folder, join(LAB, 'with-systemd')];
        return execute([...lab, process.execPath, join(LAB, 'count-round-trips.mjs'), join(folder, 'site.yml')]);
      },
    );
    const expected = measured.map((task) => {
      return [task.split(':')[0], 'ok', TWO_TRIPS.some((other) => task.startsWith(other)) ? 2 : 1];
    });
    expect(JSON.parse(stdout).slice(-measured.length)).toEqual(expected);
  },
  60_000,
);
