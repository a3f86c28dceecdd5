import { test } from 'vitest';
import { type Observed, observe, readCase } from '../../conformance/case.js';
import { lacks } from '../../support/needs.js';
import { PLAY } from '../../support/play.js';

const BOX = {
  ansible_connection: 'ssh',
  ansible_host: '127.0.0.1',
  ansible_port: 2223,
  ansible_remote_tmp: '/tmp',
  ansible_user: 'box',
  ansible_ssh_private_key_file: '/run/busybox/key',
};

/** The host has no `file` to tell MIME types. */
function withoutMime(observed: Observed | undefined) {
  return JSON.parse(JSON.stringify(observed).replace(/(charset|mimetype)\\": \\"[^\\]*/g, '$1'));
}

const MODULES =
  'assemble blockinfile copy fetch file find ini-file lineinfile replace slurp stat tempfile template'.split(' ');

for (const name of [...MODULES.map((module) => `${module}-results`), 'unarchive-small-host', 'archive-small-host']) {
  test.concurrent.skipIf(lacks('throwaway', 'busybox', 'sshd'))(
    `${name} on a host with only BusyBox`,
    async ({ expect }) => {
      const recorded = readCase(name);
      const moved = {
        ...recorded,
        lab: ['throwaway', 'with-busybox-host'],
        argv: [...recorded.argv, '-e', JSON.stringify(BOX)],
      };
      const { observed, output } = await observe(moved, [...PLAY, 'run']);
      expect(withoutMime(observed), output.slice(-3000)).toEqual(withoutMime(recorded.expect));
    },
  );
}
