import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer, type Server, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, vi } from 'vitest';
import { freePort } from '../../../engine/lab/servers.js';
import { request } from '../support.js';

export async function listen(server: Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

/** Real sshd servers on loopback, for the user who runs the tests, with keys and a home folder of their own. */
export function useServers() {
  const folder = mkdtempSync(join(tmpdir(), 'play-test-'));
  const children: ChildProcess[] = [];
  const relays: Server[] = [];
  const path = (name: string) => join(folder, name);
  const publicKey = (name: string) =>
    readFileSync(path(`${name}.pub`), 'utf8')
      .split(/\s/)
      .slice(0, 2)
      .join(' ');
  const keygen = (...args: string[]) => execFileSync('ssh-keygen', ['-q', ...args], { cwd: folder, stdio: 'pipe' });
  let files = 0;

  function write(text: string): string {
    const file = path(`file-${files++}`);
    writeFileSync(file, text);
    return file;
  }

  function newKey(name: string, ...args: string[]): string {
    keygen('-t', 'ed25519', '-N', '', '-f', name, ...args);
    return path(name);
  }

  function authorise(name: string): void {
    writeFileSync(path('authorized'), `${publicKey(name)}\n`, { flag: 'a' });
  }

  async function sshd(...options: string[]) {
    const port = await freePort();
    const settings = [
      ...options,
      'ListenAddress=127.0.0.1',
      `HostKey=${path('host')}`,
      `AuthorizedKeysFile=${path('authorized')}`,
    ];
    settings.push('StrictModes=no', 'PidFile=none', 'UsePAM=no', 'PasswordAuthentication=no', `SetEnv=HOME=${folder}`);
    const child = spawn('/usr/sbin/sshd', [
      '-D',
      '-e',
      '-f',
      '/dev/null',
      '-p',
      `${port}`,
      ...settings.flatMap((line) => ['-o', line]),
    ]);
    children.push(child);
    let log = '';
    child.stderr.on('data', (text) => (log += text));
    await vi.waitUntil(() => log.includes('listening on 127'), { timeout: 20_000, interval: 10 });
    return { port, logins: () => log.match(/Accepted /g)?.length ?? 0 };
  }

  /** Passes bytes on to a port until it is told to cut or to stall. It counts the times the client spoke. */
  async function relay(to: number) {
    const sockets: Socket[] = [];
    const state = {
      writes: 0,
      connections: () => sockets.length / 2,
      port: 0,
      cut: () => sockets.forEach((s) => s.destroy()),
      stall: () => sockets.forEach((s) => s.unpipe().pause()),
    };
    const server = createServer({ noDelay: true }, (near) => {
      const far = connect({ port: to, host: '127.0.0.1', noDelay: true });
      for (const socket of [near, far]) sockets.push(socket.on('error', () => {}));
      near
        .on('data', () => state.writes++)
        .pipe(far)
        .pipe(near);
    });
    relays.push(server);
    state.port = await listen(server);
    return state;
  }

  async function agent(...keys: string[]): Promise<void> {
    const socket = path(`agent-${files++}`);
    children.push(spawn('ssh-agent', ['-D', '-a', socket], { stdio: 'ignore' }));
    await vi.waitUntil(() => existsSync(socket), { timeout: 20_000, interval: 10 });
    vi.stubEnv('SSH_AUTH_SOCK', socket);
    execFileSync('ssh-add', keys, { stdio: 'pipe' });
  }

  /** A request for the server on `port`. `ssh` is told to read none of the developer's own files. */
  function to(port: number, variables: Record<string, string | number | boolean> = {}, rest = {}) {
    const { args = '', knownHosts = `[*]:* ${publicKey('host')}\n`, ...others } = variables;
    const known = existsSync(String(knownHosts)) ? knownHosts : write(String(knownHosts));
    const ansible_ssh_args = `-F /dev/null -o UserKnownHostsFile=${known} -o GlobalKnownHostsFile=/dev/null ${args}`;
    return request(
      {
        ansible_host: '127.0.0.1',
        ansible_port: port,
        ansible_private_key_file: path('key'),
        ansible_ssh_args,
        ...others,
      },
      rest,
    );
  }

  beforeAll(() => {
    if (process.getuid!() === 0) mkdirSync('/run/sshd', { recursive: true });
    for (const name of ['host', 'key', 'other']) newKey(name);
    authorise('key');
  });
  beforeEach(() => {
    vi.stubEnv('HOME', folder);
    vi.stubEnv('SSH_AUTH_SOCK', undefined);
    return () => vi.unstubAllEnvs();
  });
  afterAll(() => {
    for (const child of children) child.kill();
    for (const server of relays) server.close();
    rmSync(folder, { recursive: true, force: true });
  });
  return { path, write, publicKey, keygen, newKey, authorise, sshd, relay, agent, to };
}
