// Ansible cannot run on these hosts, so what it did on a full one is the standard.
import { describe, test } from 'vitest';
import { type Case, observe, readCase } from '../../conformance/case.js';
import { lacks } from '../../support/needs.js';
import { PLAY } from '../../support/play.js';

const BUSYBOX = {
  lab: ['throwaway', 'with-fleet', 'with-web', 'with-busybox-host'],
  argv: ['site.yml', '-i', '/run/busybox/hosts'],
  env: { ANSIBLE_REMOTE_TMP: '/tmp' },
  before: 'cp -r /srv $BUSYBOX/root/',
};
const NO_FORWARDING = `${BUSYBOX.before}; sed -i 's/^/no-port-forwarding /' $BUSYBOX/key.pub`;
const WITH_BASH =
  'for file in /bin/bash $(ldd /bin/bash | grep -o "/[^ ]*"); do cp -n --parents -L $file $BUSYBOX/root; done';

const HOSTS: [string, Partial<Case>, string[]][] = [
  ['BusyBox', BUSYBOX, ['network-get-url', 'network-uri', 'network-wait-for', 'command-arguments']],
  ['BusyBox, forwarding forbidden', { ...BUSYBOX, before: NO_FORWARDING }, ['network-uri']],
  ['bash, forwarding forbidden', { ...BUSYBOX, before: `${NO_FORWARDING}; ${WITH_BASH}` }, ['network-get-url']],
  ['GNU wget and no curl', { before: 'rm $(type -ap curl | xargs realpath | sort -u)' }, ['network-get-url']],
];

describe.concurrent.skipIf(lacks('throwaway', 'busybox', 'sshd', 'openssl', 'wget'))('network modules', () => {
  for (const [host, changes, names] of HOSTS) {
    test.for(names)(`%s: ${host}`, async (name, { expect }) => {
      const recorded = readCase(name);
      const { observed, output } = await observe({ ...recorded, ...changes }, [...PLAY, 'run']);
      expect(Object.values(observed.files ?? {}), output.slice(-2000)).toEqual(Object.values(recorded.expect!.files!));
    });
  }

  test('say so when there is no way to connect', async ({ expect }) => {
    const argv = ['box', '-i', '/run/busybox/hosts', '-m', 'uri', '-a', 'url=http://localhost:8080/hello'];
    const before = `${NO_FORWARDING}; rm $BUSYBOX/root/bin/nc`;
    const { output } = await observe({ about: '', ...BUSYBOX, argv, before }, [...PLAY, 'adhoc']);
    expect(output).toContain('its sshd forbids forwarding');
  });
});
