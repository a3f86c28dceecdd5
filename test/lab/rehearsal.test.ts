import { once } from 'node:events';
import { chmodSync, cpSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { lacksCluster } from '../support/cluster.js';
import { lacks } from '../support/needs.js';
import { execute, inFolder, PLAY, play, ROOT } from '../support/play.js';
import { playOf } from '../support/run.js';

const EACH_ITS_OWN = playOf(`
  - copy: {content: "{{ inventory_hostname }}", dest: "{{ playbook_dir }}/name"}
    become: true
  - {command: "cat {{ playbook_dir | quote }}/name", register: read, changed_when: false}
  - assert: {that: read.stdout == inventory_hostname}
  - group_by: {key: seen}`);

describe.skipIf(lacks('throwaway')).concurrent('play test', () => {
  test('gives each host a machine of its own, and passes if the second run changes nothing', () =>
    inFolder(EACH_ITS_OWN, async (cwd) => {
      const { code, output } = await play(['test', 'site.yml', '-i', 'a,b,'], { cwd });
      expect([code, output]).toEqual([0, expect.stringContaining('the second run changed nothing')]);
      expect(readdirSync(cwd)).toEqual(['site.yml']);
    }));

  test('names the tasks that change again, and carries large files and connections', () => {
    const tasks = playOf(`
      - {name: Steady, copy: {src: big, dest: "{{ playbook_dir }}/copied"}}
      - {slurp: {src: "{{ playbook_dir }}/copied"}, register: back, failed_when: back.content | length != 4000000}
      - name: Restless
        shell: setsid ${process.execPath} -e "require('http').createServer((_, reply) => reply.end(os.hostname())).listen(80)" >/dev/null 2>&1 &
      - wait_for: {port: 80}
      - {uri: {url: "http://127.0.0.1/", return_content: true}, register: page, failed_when: page.content != inventory_hostname}`);
    return inFolder({ ...tasks, big: Buffer.alloc(3e6, 7) }, async (cwd) => {
      const { code, stderr } = await play(['test', 'site.yml', '-i', 'a,b,'], { cwd });
      expect([code, stderr]).toEqual([
        3,
        expect.stringMatching(/second run:\n  Restless \(site.yml:6\) on [ab], [ab]\n(?! )/),
      ]);
    });
  });

  test("reaches none of the test's servers and files, from a host, the controller, a lookup or the inventory", () =>
    inFolder({ kept: 'as it was' }, async (real) => {
      let connections = 0;
      const servers = [{ host: '127.0.0.1', port: 0 }, { path: join(real, 'socket') }].map((address) =>
        createServer((socket) => (connections++, socket.end())).listen(address),
      );
      await Promise.all(servers.map((server) => once(server, 'listening')));
      const { port } = servers[0]!.address() as AddressInfo;
      const knock = `for (const to of [{host: '127.0.0.1', port: ${port}}, {path: '${real}/socket'}]) net.connect(to).on('error', () => {}).resume()`;
      const files = {
        reach: `#!/bin/sh\necho changed >${real}/kept\n${process.execPath} -e "${knock}"\necho '{"all": {"hosts": ["a"]}, "_meta": {"hostvars": {}}}'`,
        ...playOf(
          `
          - {script: reach, changed_when: false}
          - {command: ./reach, changed_when: false, delegate_to: localhost}
          - debug: {msg: "{{ lookup('pipe', './reach') | length }}"}`,
          `vars: {ansible_host: 127.0.0.1, ansible_port: ${port}}`,
        ),
      };
      await inFolder(files, async (cwd) => {
        const { code, output } = await play(['test', 'site.yml', '-i', 'reach'], { cwd });
        expect([code, output]).toEqual([0, expect.stringContaining('ok=3')]);
        expect([connections, readFileSync(join(real, 'kept'), 'utf8')]).toEqual([0, 'as it was']);
        await execute(['./reach'], { cwd });
        expect([connections, readFileSync(join(real, 'kept'), 'utf8')]).toEqual([2, 'changed\n']);
      }).finally(() => servers.forEach((server) => server.close()));
    }));

  test("has no say over the kernel's settings or devices, and leaves no process", () =>
    inFolder(
      playOf(`
        - shell: test ! -w /proc/sys/vm/swappiness && test ! -w /sys/kernel && test -z "$(find /dev -type b)" && readlink /proc/self/ns/user
          register: seen
          changed_when: false
          failed_when: seen.rc != 0 or seen.stdout == '${readlinkSync('/proc/self/ns/user')}'
        - {shell: "setsid sleep 987654 >/dev/null 2>&1 &", changed_when: false}`),
      async (cwd) => {
        expect(await play(['test', 'site.yml', '-i', 'a,'], { cwd })).toMatchObject({ code: 0 });
        expect((await execute(['pgrep', '-f', '^sleep 987654'])).stdout).toBe('');
      },
    ));

  test('sees a project that is a mount of its own, and leaves it unchanged', () =>
    inFolder({ ...EACH_ITS_OWN, 'odd, name: here/.keep': '' }, async (cwd) => {
      const script = 'mount -t tmpfs tmpfs "$0" && cp site.yml "$0" && cd "$0" && "$@" >/dev/null && ls';
      const { output } = await execute(
        ['unshare', '--mount', 'sh', '-c', script, 'odd, name: here', ...PLAY, 'test', 'site.yml', '-i', 'a,'],
        { cwd },
      );
      expect(output).toBe('site.yml\n');
    }));

  test('works without root', () =>
    inFolder(EACH_ITS_OWN, async (cwd) => {
      cpSync(join(ROOT, 'dist'), join(cwd, 'dist'), { recursive: true });
      cpSync(join(ROOT, 'package.json'), join(cwd, 'package.json'));
      chmodSync(cwd, 0o755);
      await execute(['chown', '-R', '4242:4242', cwd]);
      // Node may be installed where only root can read it.
      const withNode = [
        'unshare',
        '--mount',
        'sh',
        '-c',
        'mkdir node && mount --bind -o ro "$0" node && exec "$@"',
        join(process.execPath, '../..'),
      ];
      const user = [...withNode, 'setpriv', '--reuid', '4242', '--regid', '4242', '--clear-groups'];
      const { code, output } = await execute(
        [...user, 'node/bin/node', 'dist/play.js', 'test', 'site.yml', '-i', 'a,b,'],
        {
          cwd,
          env: { HOME: cwd },
        },
      );
      expect([code, output]).toEqual([0, expect.stringContaining('the second run changed nothing')]);
      expect(readdirSync(cwd)).not.toContain('name');
    }));

  test('refuses where it cannot make namespaces', () =>
    inFolder(playOf('- {command: touch touched, delegate_to: localhost}'), async (cwd) => {
      const { code, stderr } = await execute(
        ['setpriv', '--bounding-set', '-sys_admin', ...PLAY, 'test', 'site.yml', '-i', 'a,'],
        { cwd },
      );
      expect([code, stderr]).toEqual([1, expect.stringContaining('cannot isolate')]);
      expect(readdirSync(cwd)).toEqual(['site.yml']);
    }));

  test.skipIf(lacksCluster())('puts its own cluster in the place of any other', () => {
    const pod = '{metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}';
    const files = playOf(`
      - k8s_raw:
          definition: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {a: b}}, template: ${pod}}}
          context: production
          wait: true
          wait_timeout: 60`);
    return inFolder(files, async (cwd) => {
      const { code, output } = await play(['test', 'site.yml', '-i', 'a,'], { cwd });
      expect([code, output]).toEqual([0, expect.stringMatching(/context lab[^]*changed=1[^]*changed=0/)]);
    });
  });
});
