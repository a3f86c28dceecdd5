import { expect, test } from 'vitest';
import { lacks } from '../../support/needs.js';
import { changes, runTasks } from './support.js';

/** SELinux cannot be turned on here, so this script stands in for all of its tools. */
const TOOL = `#!/bin/sh
case "\${0##*/} $*" in
  'getsebool web_net') echo 'web_net --> on' ;;
  getsebool*) exit 255 ;;
  'semanage boolean --list'*) echo 'web_net                (on   ,  off)  Allow web to use the network' ;;
  'semanage port --list'*) printf 'http_port_t    tcp    80, 443\\nssh_port_t    tcp    22\\ndns_port_t    udp    53\\n' ;;
  *) echo "\${0##*/} $*" >> calls ;;
esac
`;

test.skipIf(lacks('throwaway'))('booleans and ports change only where they differ', async () => {
  const { results, files } = await runTasks(
    [
      { seboolean: { name: 'web_net', state: true } },
      { seboolean: { name: 'web_net', state: true, persistent: true } },
      { seboolean: { name: 'web_net', state: false } },
      { seboolean: { name: 'nope', state: true } },
      { seport: { ports: '80,443', proto: 'tcp', setype: 'http_port_t' } },
      { seport: { ports: [22, 53], proto: 'tcp', setype: 'http_port_t' } },
      { seport: { ports: [80, 81], proto: 'tcp', setype: 'http_port_t', state: 'absent', reload: false } },
    ],
    {
      files: { tool: TOOL },
      before: `for name in getsebool setsebool semanage; do install tool /usr/local/sbin/$name; done
        mount -t tmpfs tmpfs /sys/fs; mkdir /sys/fs/selinux; echo 1 > /sys/fs/selinux/enforce`,
    },
  );
  expect(changes(results)).toEqual([false, true, true, 'SELinux boolean nope does not exist.', false, true, true]);
  expect(files.calls!.trim().split('\n')).toEqual([
    'setsebool -P web_net on',
    'setsebool web_net off',
    'semanage port --modify --type=http_port_t --proto tcp 22',
    'semanage port --add --type=http_port_t --proto tcp 53',
    'semanage port --delete --noreload --proto tcp 80',
  ]);
});
