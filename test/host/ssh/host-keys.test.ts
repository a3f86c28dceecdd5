import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { lacks } from '../../support/needs.js';
import { useConnections } from '../support.js';
import { useServers } from './servers.js';

describe.skipIf(lacks('/usr/sbin/sshd', 'ssh'))('host keys', () => {
  const connect = useConnections();
  const lab = useServers();
  let port: number;
  let name: string;
  const ping = async (variables: Parameters<typeof lab.to>[1], options = {}) =>
    (await connect(options).host(lab.to(port, variables)).run(['true'])).rc;

  beforeAll(async () => {
    lab.newKey('ecdsa', '-t', 'ecdsa');
    lab.newKey('authority');
    lab.keygen('-s', 'authority', '-h', '-I', 'host', '-n', '127.0.0.1', 'host.pub');
    ({ port } = await lab.sshd(`HostKey=${lab.path('ecdsa')}`, `HostCertificate=${lab.path('host-cert.pub')}`));
    name = `[127.0.0.1]:${port}`;
  });

  test('are found by name, pattern, hash, alias and kind', async () => {
    const key = lab.publicKey('host');
    const hashed = lab.write(`${name} ${key}\n`);
    lab.keygen('-H', '-f', hashed);
    const files = [
      `\uFEFF# note\r\nelse,${name} ${key} comment\r\n`,
      `[127.0.?.*]:${port} ${key}`,
      hashed,
      `127.0.0.1 ${key}`,
      `${name} ${lab.publicKey('ecdsa')}`,
    ];
    for (const knownHosts of files) expect(await ping({ knownHosts })).toBe(0);
    expect(await ping({ knownHosts: `alias ${key}`, args: '-o HostKeyAlias=alias' })).toBe(0);
  });

  test('are refused when unknown, changed or revoked', async () => {
    const key = lab.publicKey('host');
    await expect(ping({ knownHosts: `*,!${name},!127.0.0.1 ${key}` })).rejects.toThrow(
      /via ssh: Host key verification failed.*not known/,
    );
    const changed = `\n${name} ${lab.publicKey('other')}`;
    await expect(ping({ knownHosts: changed }, { prompt: async () => 'yes' })).rejects.toThrow(
      /HAS CHANGED.*file-\d+:2/,
    );
    await expect(ping({ knownHosts: changed, args: '-o StrictHostKeyChecking=accept-new' })).rejects.toThrow(
      'HAS CHANGED',
    );
    await expect(
      ping({ knownHosts: `${name} ${key}\n@revoked * ${key}`, ansible_host_key_checking: false }),
    ).rejects.toThrow('revoked');
  });

  test('are asked about once, and recorded', async () => {
    await expect(ping({ knownHosts: '' }, { prompt: async () => 'no' })).rejects.toThrow('not known');
    await expect(
      ping({ knownHosts: '', args: '-o StrictHostKeyChecking=yes' }, { prompt: async () => 'yes' }),
    ).rejects.toThrow('not known');
    const [knownHosts, prompt] = [lab.write('# no newline'), vi.fn().mockResolvedValue('yes')];
    const connections = connect({ prompt });
    await Promise.all(
      ['a', 'b'].map((alias) => connections.host(lab.to(port, { knownHosts }, { name: alias })).run(['true'])),
    );
    expect(prompt.mock.calls.map(([question]) => question)).toEqual([expect.stringMatching(/ssh-ed25519 SHA256:/)]);
    expect(readFileSync(knownHosts, 'utf8')).toBe(`# no newline\n${name} ${lab.publicKey('host')}\n`);
  });

  test("are accepted where the user's settings say so", async () => {
    const knownHosts = lab.write('');
    expect(await ping({ knownHosts, args: '-o StrictHostKeyChecking=accept-new -o HashKnownHosts=yes' })).toBe(0);
    expect(String(lab.keygen('-F', name, '-f', knownHosts))).toMatch(/^\|1\|/m);
    const warn = vi.fn();
    expect(
      await ping({ knownHosts: `${name} ${lab.publicKey('other')}`, ansible_host_key_checking: false }, { warn }),
    ).toBe(0);
    expect(warn).toHaveBeenCalledWith(expect.stringContaining('HAS CHANGED'));
  });

  test('are trusted through a certificate authority, if it signed them', async () => {
    expect(await ping({ knownHosts: `@cert-authority * ${lab.publicKey('authority')}` })).toBe(0);
    const forged = { knownHosts: `@cert-authority * ${lab.publicKey('other')}`, args: '-o BatchMode=yes' };
    await expect(ping(forged)).rejects.toThrow('Host key verification failed');
  });
});
