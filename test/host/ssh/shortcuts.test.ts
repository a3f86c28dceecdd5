import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import ssh2 from 'ssh2';
import { describe, expect, test } from 'vitest';
import { takeShortcuts } from '../../../engine/host/ssh/shortcuts.js';
import { lacks } from '../../support/needs.js';
import { useServers } from './servers.js';

describe.skipIf(lacks('/usr/sbin/sshd', 'ssh-agent'))('a login', () => {
  const lab = useServers();

  async function messagesOf(connecting) {
    const { port } = await lab.sshd();
    const log: string[] = [];
    const client = new ssh2.Client();
    const debug = (line: string) => log.push(...(/(USERAUTH_|SERVICE_ACCEPT).*/.exec(line)?.slice(0, 1) ?? []));
    takeShortcuts(client.connect({ host: '127.0.0.1', port, username: userInfo().username, debug, ...connecting }));
    await once(client, 'ready');
    client.end();
    return log;
  }

  test.each(['ed25519', 'rsa'])('with an %s file signs before the server has answered anything', async (type) => {
    const privateKey = readFileSync(lab.newKey(type, '-t', type));
    lab.authorise(type);
    expect(await messagesOf({ privateKey, authHandler: ['publickey'] })).toEqual([
      'USERAUTH_REQUEST (publickey)',
      'SERVICE_ACCEPT (ssh-userauth)',
      'USERAUTH_SUCCESS',
    ]);
  });

  test('has the agent sign only with a key that the server takes', async () => {
    await lab.agent(lab.path('other'), lab.path('key'));
    const messages = await messagesOf({ agent: process.env.SSH_AUTH_SOCK, authHandler: ['agent'] });
    expect(messages.filter((message) => message.startsWith('USERAUTH_REQUEST'))).toEqual([
      'USERAUTH_REQUEST (publickey -- check)',
      'USERAUTH_REQUEST (publickey -- check)',
      'USERAUTH_REQUEST (publickey)',
    ]);
  });
});
