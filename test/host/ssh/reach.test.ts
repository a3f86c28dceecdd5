import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, Socket } from 'node:net';
import { networkInterfaces } from 'node:os';
import { text } from 'node:stream/consumers';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import type { HostRequest } from '../../../engine/host/connections.js';
import { SshConfig } from '../../../engine/host/ssh/config.js';
import { lacks } from '../../support/needs.js';
import { request, useConnections } from '../support.js';
import { listen, useServers } from './servers.js';

describe.skipIf(lacks('/usr/sbin/sshd', 'ssh'))('over SSH', () => {
  const connect = useConnections();
  const lab = useServers();
  let port: number;
  const say = async (host: HostRequest, script = 'echo hi', options = {}) =>
    (await connect(options).host(host).run({ script })).stdout;
  const trust = () =>
    `IdentityFile ${lab.path('key')}\nUserKnownHostsFile ${lab.write(`* ${lab.publicKey('host')}`)}\n`;
  const configured = (name: string, config: string) =>
    request({ ansible_ssh_common_args: `-F ${lab.write(`${config}\nHost *\n${trust()}`)}` }, { name });

  beforeAll(async () => {
    lab.newKey('authority');
    ({ port } = await lab.sshd(`TrustedUserCAKeys=${lab.path('authority.pub')}`));
  });

  describe('ssh_config', () => {
    test('is read as ssh reads it, with no process for plain sections', async () => {
      mkdirSync(lab.path('conf.d'));
      writeFileSync(lab.path('conf.d/a.conf'), 'Host web?\r\n  HostName=%h.example\r\n  IdentityFile "/a b"\r\n');
      const file = lab.write(
        `Include ${lab.path('conf.d/*.conf')}\nHost github.com\n  Tunnel yes\nHost web* !web2\n  Port 1 # note\n  ProxyJump j\n` +
          'Host *\n  port 2\n  User u\n  IdentityFile /c\n  ProxyCommand nc %h %p\n  ServerAliveInterval 1m5s',
      );
      const summary = async (host: string, ...more: string[]) => {
        const options = await new SshConfig().optionsFor(host, [
          '-F',
          file,
          '-o',
          'User="me"',
          '-i',
          lab.path('key'),
          ...more,
        ]);
        const lines = ['proxyjump', 'proxycommand'].map((name) => options.line(name));
        return [
          options.text('user'),
          options.number('port'),
          options.number('serveraliveinterval'),
          options.all('identityfile'),
          lines,
        ];
      };
      const hosts = ['web1', 'web2', 'db'];
      const bySsh = await Promise.all(hosts.map((host) => summary(host, '-k')));
      vi.stubEnv('PATH', '/nowhere');
      expect(await Promise.all(hosts.map((host) => summary(host)))).toEqual(bySsh);
      expect(bySsh[0]).toEqual(['me', 1, 65, [lab.path('key'), '/a b', '/c'], ['j', undefined]]);
    });

    test('may use Match', async () => {
      expect(await say(configured('web', `Match originalhost web exec true\n HostName 127.0.0.1\n Port ${port}`))).toBe(
        'hi\n',
      );
    });

    test('that ssh rejects is reported', async () => {
      await expect(say(configured('web', 'Prot 22'))).rejects.toThrow(/line 1: Bad configuration option: prot/);
    });

    test('with a ProxyCommand is followed, and host names stay out of its shell', async () => {
      const config = `Host inner*\n ProxyCommand ssh -F ${lab.write(trust())} -p ${port} -W 127.0.0.1:%p 127.0.0.1\n Port ${port}\nHost broken\n ProxyCommand ls /no/%h`;
      expect(await say(configured('inner', config))).toBe('hi\n');
      await expect(say(configured('broken', config))).rejects.toThrow('/no/broken');
      await expect(say(configured('inner$(id)', config))).rejects.toThrow('invalid characters');
    });

    test('with jump hosts logs in to each once', async () => {
      const [first, second] = await Promise.all([lab.sshd(), lab.sshd()]);
      const jumps = `Host gate\n HostName 127.0.0.1\n Port ${first.port}\nHost web*\n HostName 127.0.0.1\n Port ${port}\n ProxyJump gate,127.0.0.1:${second.port}`;
      const [connections, web] = [connect(), configured('web', jumps)];
      const outputs = await Promise.all(
        [1, 2, 3].map((n) => connections.host({ ...web, name: `web${n}` }).run(['true'])),
      );
      expect([outputs.map(({ rc }) => rc), first.logins(), second.logins()]).toEqual([[0, 0, 0], 1, 1]);
      const distrusted = `Host gate\n UserKnownHostsFile /dev/null\n${jumps}`;
      await expect(say(configured('web', distrusted))).rejects.toThrow('Host key verification failed');
    });
  });

  describe('keys', () => {
    test.each([
      ['RSA', ['-t', 'rsa', '-b', '2048']],
      ['PEM', ['-t', 'ecdsa', '-m', 'PEM']],
      ['PKCS8', ['-t', 'ecdsa', '-m', 'PKCS8']],
    ])('in the form %s log in', async (name, args) => {
      const file = lab.newKey(name, ...args);
      lab.authorise(name);
      expect(await say(lab.to(port, { ansible_private_key_file: file }))).toBe('hi\n');
    });

    test('come from a variable, or from their usual place', async () => {
      const unnamed = { ansible_private_key_file: '' };
      expect(await say(lab.to(port, { ...unnamed, ansible_private_key: readFileSync(lab.path('key'), 'utf8') }))).toBe(
        'hi\n',
      );
      mkdirSync(lab.path('.ssh'));
      copyFileSync(lab.path('key'), lab.path('.ssh/id_ed25519'));
      expect(await say(lab.to(port, unnamed))).toBe('hi\n');
      rmSync(lab.path('.ssh'), { recursive: true });
    });

    test('that are wrong or missing are reported', async () => {
      await expect(say(lab.to(port, { ansible_private_key_file: lab.path('other') }))).rejects.toThrow(
        /via ssh: .*@127.0.0.1: Permission denied \(publickey/,
      );
      await expect(say(lab.to(port, { ansible_private_key_file: '/no/key' }))).rejects.toMatchObject({
        hint: expect.stringContaining('/no/key'),
      });
    });

    test('that are refused are not tried again, since sshd penalises that', async () => {
      const relay = await lab.relay(port);
      const wrong = { ansible_private_key_file: lab.path('other'), ansible_ssh_retries: 3 };
      await expect(say(lab.to(relay.port, wrong))).rejects.toThrow('Permission denied');
      expect(relay.connections()).toBe(1);
    });

    test('that are named come before a crowded agent, past a banner, and with no delay on the socket', async () => {
      await lab.agent(...['a', 'b', 'c'].map((name) => lab.newKey(`crowd-${name}`)));
      const server = await lab.sshd('MaxAuthTries=2', `Banner=${lab.write('Keep out')}`);
      const dialled = vi.spyOn(Socket.prototype, 'connect');
      expect(await say(lab.to(server.port))).toBe('hi\n');
      expect(dialled.mock.calls.flat(2)).toContainEqual(expect.objectContaining({ port: server.port, noDelay: true }));
      dialled.mockRestore();
    });

    test('that are encrypted are asked for once a run', async () => {
      const locked = { ansible_private_key_file: lab.newKey('locked', '-N', 'open sesame', '-a', '1') };
      lab.authorise('locked');
      const prompt = vi.fn().mockResolvedValueOnce('wrong').mockResolvedValue('open sesame');
      const connections = connect({ prompt });
      await Promise.all(['a', 'b', 'c'].map((name) => connections.host(lab.to(port, locked, { name })).run(['true'])));
      expect(prompt).toHaveBeenCalledTimes(2);
      expect(await say(lab.to(port, { ...locked, ansible_private_key_passphrase: 'open sesame' }))).toBe('hi\n');
      await expect(say(lab.to(port, locked))).rejects.toMatchObject({
        hint: expect.stringContaining('needs a passphrase'),
      });
    });

    test('in the agent log in, and are forwarded only on request', async () => {
      await lab.agent(lab.path('other'), lab.path('key'));
      const unnamed = { ansible_private_key_file: '' };
      expect(await say(lab.to(port, unnamed), 'echo "[$SSH_AUTH_SOCK]"')).toBe('[]\n');
      const forwarding = connect().host(lab.to(port, { ...unnamed, args: '-o ForwardAgent=yes' }));
      for (const stdin of ['', Buffer.alloc(200_000)]) {
        expect((await forwarding.run({ argv: ['ssh-add', '-L'], stdin })).stdout).toContain(lab.publicKey('key'));
      }
      const only = (file: string) =>
        lab.to(port, { ansible_private_key_file: lab.path(file), args: '-o IdentitiesOnly=yes' });
      expect(await say(only('key.pub'))).toBe('hi\n');
      await expect(say(only('other.pub'))).rejects.toThrow('Permission denied');
    });

    test("with certificates go by the system's ssh, which logs in once for all channels", async () => {
      const server = await lab.sshd(`TrustedUserCAKeys=${lab.path('authority.pub')}`);
      const certified = lab.newKey('certified');
      lab.keygen('-s', 'authority', '-I', 'me', '-n', (await say(lab.to(port), 'id -un')).trim(), 'certified.pub');
      const host = connect().host(lab.to(server.port, { ansible_private_key_file: certified }));
      const outputs = await host.runUntilFailure([['true'], { argv: ['wc', '-c'], stdin: Buffer.alloc(1_000_000) }]);
      const greeting = await text((await host.dial('127.0.0.1', port)).end());
      expect([outputs[1]!.stdout.trim(), greeting.slice(0, 7), server.logins()]).toEqual(['1000000', 'SSH-2.0', 1]);
      await lab.agent(certified);
      expect(await say(lab.to(port, { ansible_private_key_file: '/no/key' }))).toBe('hi\n');
    });
  });

  test("algorithms that only the system's ssh has are used", async () => {
    expect(await say(lab.to((await lab.sshd('KexAlgorithms=sntrup761x25519-sha512@openssh.com')).port))).toBe('hi\n');
  });

  test.skipIf(!networkInterfaces()['lo']?.some(({ address }) => address === '::1'))('IPv6 addresses work', async () => {
    const server = await lab.sshd('ListenAddress=[::1]');
    expect(await say(lab.to(server.port, { ansible_host: '::1' }), 'echo $SSH_CLIENT')).toMatch(/^::1 /);
  });

  test("a port is dialled from the host's side", async () => {
    const server = createServer((socket) => socket.end('hello'));
    const [host, open] = [connect().host(lab.to(port)), await listen(server)];
    expect(await text(await host.dial('127.0.0.1', open))).toBe('hello');
    server.close();
    await expect(host.dial('127.0.0.1', open)).rejects.toThrow('Connection refused');
  });
});
