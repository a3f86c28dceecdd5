import { existsSync, readFileSync } from 'node:fs';
import { createServer, Socket } from 'node:net';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { Unreachable } from '../../../engine/host/host.js';
import { freePort } from '../../../engine/lab/servers.js';
import { lacks } from '../../support/needs.js';
import { useConnections } from '../support.js';
import { listen, useServers } from './servers.js';

describe.skipIf(lacks('/usr/sbin/sshd', 'ssh'))('an SSH connection', () => {
  const connect = useConnections();
  const lab = useServers();
  let server: Awaited<ReturnType<typeof lab.sshd>>;
  beforeAll(async () => void (server = await lab.sshd()));

  test("carries a tick's requests in one write", async () => {
    const relay = await lab.relay(server.port);
    const host = connect().host(lab.to(relay.port));
    await host.run(['true']);
    relay.writes = 0;
    await Promise.all([
      host.stat('/'),
      host.checksum('/etc/passwd'),
      host.user('root'),
      host.run(['true']),
      host.identity(),
    ]);
    expect(relay.writes).toBe(1);
  });

  test('is closed without waiting for the server to answer', async () => {
    const relay = await lab.relay(server.port);
    const dialled = vi.spyOn(Socket.prototype, 'connect');
    const host = connect().host(lab.to(relay.port));
    await host.run(['true']);
    const socket = dialled.mock.contexts[0] as Socket;
    dialled.mockRestore();
    relay.stall();
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    await host.disconnect().finally(() => vi.useRealTimers());
    await vi.waitUntil(() => socket.destroyed, { timeout: 20_000 });
    expect(socket.readableEnded).toBe(false);
  });

  test('that is refused or never answered is unreachable', async () => {
    const refused = connect()
      .host(lab.to(await freePort()))
      .run(['true']);
    await expect(refused).rejects.toThrow(
      /^Failed to connect to the host via ssh: ssh: connect to host 127.0.0.1 port \d+: Connection refused/,
    );
    const silent = createServer((socket) => socket.resume());
    const waiting = connect()
      .host(lab.to(await listen(silent), { ansible_ssh_timeout: 1 }))
      .stat('/');
    await expect(waiting).rejects.toThrow('timed out during banner exchange');
    silent.close();
  });

  test.each(['cut', 'stall'] as const)(
    'that suffers a %s fails its command, never repeats it, and is made again',
    async (fault) => {
      const [relay, log] = [await lab.relay(server.port), lab.write('')];
      const host = connect().host(lab.to(relay.port, { args: '-o ServerAliveInterval=1 -o ServerAliveCountMax=1' }));
      const running = host.run({
        script: 'echo once >>"$1"; echo started; sleep 0.3',
        args: [log],
        onOutput: relay[fault],
      });
      await expect(running).rejects.toSatisfy(
        (error) => error instanceof Unreachable && /via ssh: .*was lost/.test(error.message),
      );
      expect(String(await host.readFile(log))).toBe('once\n');
      relay.cut();
    },
  );

  test('that was cut while idle is made again', async () => {
    const relay = await lab.relay(server.port);
    const host = connect().host(lab.to(relay.port));
    await host.run(['true']);
    relay.cut();
    expect((await host.stat('/'))?.type).toBe('directory');
  });

  test('that is cut during a large upload fails it', async () => {
    const relay = await lab.relay(server.port);
    const upload = { script: 'head -c 1; sleep 0.3', stdin: Buffer.alloc(20_000_000), onOutput: relay.cut };
    await expect(connect().host(lab.to(relay.port)).run(upload)).rejects.toBeInstanceOf(Unreachable);
  });

  test('outlives a command that leaves its large stdin unread, and a daemon that keeps its output', async () => {
    const own = await lab.sshd('MaxSessions=5');
    const host = connect().host(lab.to(own.port));
    for (let turn = 0; turn < 3; turn++) {
      expect((await host.run({ script: 'exit 3', stdin: Buffer.alloc(20_000_000) })).rc).toBe(3);
      expect((await host.run({ script: 'sleep 2 & echo up' })).stdout).toBe('up\n');
      expect(
        (
          await host
            .run({ script: 'cat >/dev/null; sleep 20 & echo $!', stdin: Buffer.alloc(200_000) })
            .then(({ stdout }) => host.run(['kill', stdout.trim()]))
        ).rc,
      ).toBe(0);
    }
    expect(own.logins()).toBe(1);
  });

  test('logs in again after a reset', async () => {
    const host = connect().host(lab.to(server.port));
    const client = async () => (await host.run({ script: 'echo $SSH_CLIENT' })).stdout;
    const before = await client();
    expect(await client()).toBe(before);
    await host.disconnect();
    expect(await client()).not.toBe(before);
  });

  test('stops a command even where the server allows one session', async () => {
    const [{ port }, connections, control, pidFile] = [
      await lab.sshd('MaxSessions=1'),
      connect(),
      new AbortController(),
      lab.write(''),
    ];
    const running = connections.host(lab.to(port, {}, { signal: control.signal })).run({
      script: 'sleep 60 & echo $! >"$1"; echo started; wait',
      args: [pidFile],
      onOutput: () => control.abort(new Error('stop')),
    });
    await expect(running).rejects.toThrow('stop');
    await vi.waitFor(() => expect(existsSync(`/proc/${readFileSync(pidFile, 'utf8').trim()}/exe`)).toBe(false));
  });

  test('gets through where the server allows few logins at once', async () => {
    const [{ port }, connections] = [await lab.sshd('MaxStartups=2'), connect()];
    const outputs = await Promise.all(
      Array.from({ length: 15 }, (_, n) => connections.host(lab.to(port, {}, { name: `h${n}` })).run(['true'])),
    );
    expect(outputs.map(({ rc }) => rc)).toEqual(Array(15).fill(0));
  });
});
