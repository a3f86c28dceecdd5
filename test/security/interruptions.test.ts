import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { toJs } from '../../engine/index.js';
import { freePort } from '../../engine/lab/servers.js';
import { listen, useServers } from '../host/ssh/servers.js';
import { lacks } from '../support/needs.js';
import { inFolder, PLAY } from '../support/play.js';
import { playOf } from '../support/run.js';

describe.skipIf(lacks('/usr/sbin/sshd', 'ssh'))('a run over SSH', () => {
  const lab = useServers();

  /** Starts play on hosts that each wait in their first task until the file `go` is there. */
  function running(hosts: Record<string, ReturnType<typeof lab.to>>, use: (run: Run) => Promise<void>) {
    const tasks = `
      - shell: cd {{ playbook_dir }}; touch {{ inventory_hostname }}; until [ -e go ] || [ ! -e site.yml ]; do sleep 0.1; done
      - ping:`;
    const inventory = Object.entries(hosts).map(([name, { variables }]) => [name, toJs(variables)]);
    const files = { ...playOf(tasks), 'hosts.json': JSON.stringify({ all: { hosts: Object.fromEntries(inventory) } }) };
    return inFolder(files, (cwd) => use(start(cwd)));
  }

  function start(cwd: string) {
    const child = spawn(PLAY[0]!, [PLAY[1]!, 'run', 'site.yml', '-i', 'hosts.json'], { cwd, stdio: 'pipe' });
    const ended = Promise.all([once(child, 'close'), child.stdout.toArray()]);
    const reached = (host: string) => vi.waitUntil(() => existsSync(join(cwd, host)), { timeout: 30_000 });
    return { cwd, child, reached, ended: ended.then(([[code], chunks]) => ({ code, stdout: chunks.join('') })) };
  }
  type Run = ReturnType<typeof start>;

  test('goes on without hosts that are dead, silent, or stall in the middle of a task', async () => {
    const { port } = await lab.sshd();
    const [relay, silent] = [await lab.relay(port), createServer((socket) => socket.resume())];
    const hosts = {
      good: lab.to(port),
      dead: lab.to(await freePort()),
      silent: lab.to(await listen(silent), { ansible_ssh_timeout: 1 }),
      stalled: lab.to(relay.port, { args: '-o ServerAliveInterval=1 -o ServerAliveCountMax=2' }),
    };
    await running(hosts, async ({ cwd, reached, ended }) => {
      await reached('stalled');
      relay.stall();
      writeFileSync(join(cwd, 'go'), '');
      const { code, stdout } = await ended;
      expect(code).toBe(4);
      expect(stdout).toMatch(/good +: ok=2 +changed=1 +unreachable=0/);
      expect(stdout.match(/ok=0 +changed=0 +unreachable=1/g)).toHaveLength(3);
    });
    relay.cut();
    silent.close();
  });

  test('leaves at a second Ctrl-C, without waiting for a host that cannot be told to stop', async () => {
    const relay = await lab.relay((await lab.sshd()).port);
    await running({ stalled: lab.to(relay.port, { ansible_ssh_timeout: 600 }) }, async ({ child, reached, ended }) => {
      await reached('stalled');
      relay.stall();
      // Two signals that arrive together count as one.
      const pressing = setInterval(() => child.kill('SIGINT'), 50);
      const { code, stdout } = await ended.finally(() => clearInterval(pressing));
      expect(code).toBe(99);
      expect(stdout).not.toContain('PLAY RECAP');
    });
    relay.cut();
  });
});

test.each([
  ['a timeout', 'timeout: 1', 2],
  ['Ctrl-C', 'timeout: 0', 99],
])('a download that %s ends leaves no folder on the host', async (_, keyword, expected) => {
  const stalling = createServer((socket) => socket.resume().write('HTTP/1.1 200 OK\r\ncontent-length: 99\r\n\r\npart'));
  const url = `http://127.0.0.1:${await listen(stalling)}/`;
  await inFolder(playOf(`- {get_url: {url: '${url}', dest: ./file, timeout: 600}, ${keyword}}`), async (cwd) => {
    const remote = join(cwd, 'remote');
    const env = { ...process.env, ANSIBLE_REMOTE_TMP: remote };
    const child = spawn(PLAY[0]!, [PLAY[1]!, 'run', 'site.yml', '-i', 'h1,', '-c', 'local'], { cwd, env });
    const folders = () => (existsSync(remote) ? readdirSync(remote) : []);
    if (expected === 99) await vi.waitUntil(() => folders().length > 0 && child.kill('SIGINT'), { timeout: 30_000 });
    expect((await once(child, 'exit'))[0]).toBe(expected);
    expect([folders(), existsSync(join(cwd, 'file'))]).toEqual([[], false]);
  }).finally(() => stalling.close());
});
