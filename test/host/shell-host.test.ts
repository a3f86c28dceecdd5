import { execSync } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  rmSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { type HostRequest } from '../../engine/host/connections.js';
import { Unreachable } from '../../engine/host/host.js';
import { localTransport, openChild } from '../../engine/host/local.js';
import { lacks } from '../support/needs.js';
import { inFolder } from '../support/play.js';
import { LOCAL, request, useConnections } from './support.js';

const connect = useConnections();
const local = (rest: Partial<HostRequest> = {}) => connect().host(request(LOCAL, rest));
const sha1 = (data: string | Buffer) => createHash('sha1').update(data).digest('hex');
const sh = (text: string) => ['sh', '-c', text];
const isAlive = (pid: string) => existsSync(`/proc/${pid.trim()}/exe`);

const applets = mkdtempSync(join(tmpdir(), 'play-test-'));
afterAll(() => rmSync(applets, { recursive: true }));

/** A local host whose /bin/sh is another shell. BusyBox brings its own utilities, and no others. */
function under(shell: string) {
  const env = shell.startsWith('busybox') ? { PATH: applets } : process.env;
  if (env.PATH === applets && !existsSync(join(applets, 'sh'))) {
    execSync(`busybox --install -s ${applets}; ln -sf "$(command -v busybox)" ${applets}`);
  }
  const open = (argv: readonly string[]) => openChild(sh(argv[2]!.replaceAll('/bin/sh', shell)), { env });
  const transports = { other: async () => ({ ...localTransport(undefined), open }) };
  return connect({ transports }).host(request({ ansible_connection: 'other' }));
}

const PIECES = [
  "'",
  '"',
  '\n',
  '\r',
  '\\',
  '$(id)',
  '`id`',
  '${HOME}',
  '-',
  ' ',
  '*',
  '%s',
  '!',
  'é',
  '日本',
  '😀',
  '\x01',
  '\x7f',
  '\x81',
  'a',
];
const awkward = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 }).map((pieces) => pieces.join(''));

describe.skipIf(lacks('busybox', 'dash', 'bash')).each(['dash', 'bash --posix', 'busybox sh'])('under %s', (shell) => {
  test('arguments, environment values and stdin arrive unchanged', async () => {
    const host = under(shell);
    const property = fc.asyncProperty(awkward, fc.uint8Array({ maxLength: 300 }), async (text, bytes) => {
      const outputs = await host.runUntilFailure([
        ['printf', '%s', text],
        { script: 'printf %s "$1"', args: [text] },
        { argv: sh('printf %s "$VALUE"'), env: { VALUE: text } },
        { argv: ['cat'], stdin: text },
        { argv: ['cat'], stdin: bytes },
      ]);
      expect(outputs.slice(0, 4).map(({ stdout }) => stdout)).toEqual([text, text, text, text]);
      expect(outputs[4]!.bytes).toEqual(Buffer.from(bytes));
    });
    await fc.assert(property, { numRuns: 25 });
  });

  test('any path can be read, alone or among others', async () => {
    const host = under(shell);
    const property = fc.asyncProperty(fc.uniqueArray(awkward, { minLength: 1, maxLength: 4 }), (names) =>
      inFolder(Object.fromEntries(names.map((name) => [name, name])), async (folder) => {
        for (const name of names) symlinkSync(name, join(folder, `${name}.link`));
        const read = (path: string) =>
          Promise.all([
            host.stat(path),
            host.readFile(path),
            host.checksum(path),
            host.readLink(`${path}.link`),
            host.stat(`${path}.no`),
          ]);
        const found = await Promise.all(names.map((name) => read(join(folder, name))));
        const size = (name: string) => expect.objectContaining({ type: 'file', size: Buffer.byteLength(name) });
        expect(found).toEqual(names.map((name) => [size(name), Buffer.from(name), sha1(name), name, undefined]));
      }),
    );
    await fc.assert(property, { numRuns: 15 });
  });

  test('stat agrees with the kernel', async () => {
    const host = under(shell);
    for (const path of ['/etc/passwd', '/dev/null', '/tmp']) {
      const { mode, uid, gid, ino, dev, rdev } = lstatSync(path);
      expect(await host.stat(path)).toMatchObject({
        mode: mode & 0o7777,
        uid,
        gid,
        inode: ino,
        device: dev,
        specialDevice: rdev,
        owner: 'root',
      });
    }
    expect((await host.identity()).userland).toBe(shell.startsWith('busybox') ? 'busybox' : 'gnu');
  });

  test('follows a chain of links to its end', () =>
    inFolder({ end: '' }, async (folder) => {
      symlinkSync('end', join(folder, 'middle'));
      symlinkSync('middle', join(folder, 'start'));
      symlinkSync('loop', join(folder, 'loop'));
      const host = under(shell);
      const [start, middle, end] = await Promise.all(
        ['start', 'middle', 'end', 'loop'].map((name) => host.resolveLink(join(folder, name))),
      );
      expect([start, middle, end]).toEqual([join(folder, 'end'), join(folder, 'end'), undefined]);
    }));

  test('finds accounts by name and by id', async () => {
    const host = under(shell);
    const users = await Promise.all(['no-such-user', 'root', 0, '-s', '', 'ROOT'].map((key) => host.user(key)));
    expect(users.map((user) => user?.home)).toEqual([undefined, '/root', '/root', undefined, undefined, undefined]);
    expect(await host.group(0)).toMatchObject({ name: 'root', gid: 0 });
  });

  test('a daemon neither holds up its task nor writes into later replies', async () => {
    const host = under(shell);
    const [started, next] = await Promise.all([
      host.run(sh('setsid sh -c "while echo noise; do echo noise >&2; sleep 0.01; done" &')),
      host.run(sh('sleep 0.1; echo quiet')),
    ]);
    expect(started.rc).toBe(0);
    expect(next).toMatchObject({ stdout: 'quiet\n', stderr: '' });
  });

  test('large stdin goes round the shell, in order', () =>
    inFolder({}, async (folder) => {
      const host = under(shell);
      const [data, path] = [randomBytes(3_000_000), join(folder, 'big')];
      const [, sum] = await Promise.all([
        host.run({ script: 'cat /dev/stdin >"$1"', args: [path], stdin: data }),
        host.checksum(path),
      ]);
      expect(sum).toBe(sha1(data));
    }));

  test('a command starts clean', async () => {
    expect((await under(shell).run(['grep', 'SigIgn', '/proc/self/status'])).stdout).toMatch(/\t0+\n/);
    const { stdout, stderr, rc } = await under(shell).run(
      sh(
        'cat; env | grep ^_play; for n in 3 4 5 6 7 8 9; do ls /proc/$$/fd/$n 2>&-; done; echo out >/dev/stdout; echo err >/dev/stderr; kill -9 $$',
      ),
    );
    expect({ stdout, stderr, rc }).toEqual({
      stdout: 'out\n',
      stderr: 'err\n',
      rc: 137,
    });
  });
});

test('a password that nothing asked for is never run', () =>
  inFolder(
    { sudo: '#!/bin/sh\nprintf "Become password for play:" >&2; sleep 0.1; shift 8; exec "$@"\n' },
    async (cwd) => {
      const variables = { ...LOCAL, ansible_become: true, ansible_become_user: 'other', ansible_become_exe: './sudo' };
      const host = connect().host(
        request({ ...variables, ansible_become_flags: '-H -E -k', ansible_become_password: 'touch leaked' }, { cwd }),
      );
      expect((await host.run(['ls'])).stdout).toBe('sudo\n');
    },
  ));

describe('commands', () => {
  test('report a missing program, a missing folder and a broken script as failures', async () => {
    const host = local();
    const outputs = await Promise.all([
      host.run(['no-such']),
      host.run(['-x']),
      host.run({ argv: ['true'], cwd: '/no/such' }),
      host.run({ script: 'if' }),
    ]);
    expect(outputs.map(({ rc }) => rc)).toEqual([127, 127, 1, 2]);
  });

  test('stop at the first failure, whichever way their stdin travels', async () => {
    const host = local();
    const small = { size: 2, open: () => Readable.from([Buffer.from('hi')]) };
    const large = { argv: sh('wc -c; exit 3'), stdin: Buffer.alloc(500_000) };
    const outputs = await host.runUntilFailure([{ argv: ['cat'], stdin: small }, large, ['echo', 'never']]);
    expect(outputs.map(({ rc, stdout }) => [rc, stdout.trim()])).toEqual([
      [0, 'hi'],
      [3, '500000'],
    ]);
    expect(await host.runUntilFailure([['false'], ['echo', 'never'], large])).toHaveLength(1);
    expect(await host.runUntilFailure([sh('sleep 0.2 & exit 1'), ['echo', 'never']])).toHaveLength(1);
  });

  test('refuse what a shell cannot be given', async () => {
    await expect(local().run(['echo', 'a\0b'])).rejects.toThrow('NUL');
    await expect(local().stat('a\0b')).rejects.toThrow('NUL');
    await expect(local({ environment: { 'A;id': '1' } }).run(['true'])).rejects.toThrow('cannot be the name');
  });

  test('stream their output, and are stopped with all that they started', async () => {
    const connections = connect();
    const control = new AbortController();
    const daemon = await connections.host(request(LOCAL)).run(sh('sleep 5 >/dev/null 2>&1 & sleep 0.05; echo $!'));
    let pids = '';
    const onOutput = (text: string) => (pids += text).split('\n').length > 3 && control.abort(new Error('too slow'));
    const script = '(sleep 60 & echo $!); timeout 60 sleep 60 & echo $!; trap "" TERM; echo $$; sleep 60';
    await expect(
      connections.host(request(LOCAL, { signal: control.signal })).run({ argv: sh(script), onOutput }),
    ).rejects.toThrow('too slow');
    await vi.waitFor(() => expect(pids.trim().split('\n').filter(isAlive)).toEqual([]));
    expect(isAlive(daemon.stdout)).toBe(true);
    expect((await connections.host(request(LOCAL)).run(['kill', daemon.stdout.trim()])).rc).toBe(0);
  });

  test('are killed when they print without end', async () => {
    const host = local();
    await expect(host.run(['cat', '/dev/zero'])).rejects.toThrow('more than 256 MiB');
    expect((await host.run(['echo', 'well'])).stdout).toBe('well\n');
  });

  test('are never replayed when the shell dies, and an idle shell is replaced', () =>
    inFolder({}, async (cwd) => {
      const host = local({ cwd });
      await expect(host.run(sh('echo once >>log; kill -9 $PPID'))).rejects.toBeInstanceOf(Unreachable);
      process.kill(Number((await host.run(sh('echo $PPID'))).stdout), 'SIGKILL');
      expect(String(await host.readFile('log'))).toBe('once\n');
    }));

  test('never take part of a failing source for the whole', () =>
    inFolder({}, async (cwd) => {
      async function* failing() {
        yield Buffer.alloc(1000);
        await sleep(20);
        throw new Error('disk fault');
      }
      const stdin = { size: 10 ** 6, open: () => Readable.from(failing()) };
      await expect(local({ cwd }).run({ script: 'cat >part && mv part whole', stdin })).rejects.toThrow('disk fault');
      expect(existsSync(join(cwd, 'whole'))).toBe(false);
    }));

  test('can be spawned, and streamed both ways', async () => {
    const data = randomBytes(5_000_000);
    const { stdin, stdout, done } = await local().spawn(sh('cat; echo bye >&2; exit 4'));
    stdin.end(data);
    expect(sha1(await buffer(stdout))).toBe(sha1(data));
    expect(await done).toMatchObject({ rc: 4, stderr: 'bye\n' });
  });

  test('run side by side for different hosts, and when delegated', () =>
    inFolder({}, async (cwd) => {
      const connections = connect();
      const meet = (_, index: number) =>
        connections
          .host(request(LOCAL, { name: `host-${Math.min(index, 10)}`, delegated: index > 10, cwd }))
          .run(sh(`touch ${index}; until [ $(ls | wc -l) = 20 ]; do sleep 0.05; done`));
      const outputs = await Promise.all(Array.from({ length: 20 }, meet));
      expect(outputs.map(({ rc }) => rc)).toEqual(Array(20).fill(0));
    }));

  test('share a few shells among local hosts, while each is brief', async () => {
    const connections = connect();
    const shellOf = (_, index: number) => connections.host(request(LOCAL, { name: `${index}` })).run(sh('echo $PPID'));
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    const shells = await Promise.all(Array.from({ length: 40 }, shellOf)).finally(() => vi.useRealTimers());
    expect(new Set(shells.map(({ stdout }) => stdout)).size).toBeLessThanOrEqual(8);
  });

  test("go on when another local host's connection is reset", () =>
    inFolder({}, async (cwd) => {
      const connections = connect();
      const [busy, other] = ['a', 'b'].map((name) => connections.host(request(LOCAL, { name, cwd })));
      const running = busy.run(
        sh('touch started; until [ -e go ] || [ ! -e started ]; do sleep 0.01; done; echo done'),
      );
      const before = await other.run(sh('until [ -e started ]; do sleep 0.01; done; echo $PPID'));
      await other.disconnect();
      expect((await other.run(sh('touch go; echo $PPID'))).stdout).not.toBe(before.stdout);
      expect((await running).stdout).toBe('done\n');
    }));
});

describe('reads', () => {
  test('of one kind share a fork, and what is missing costs none', () =>
    inFolder({ 'bin/stat': '#!/bin/sh\necho >>calls; exec /usr/bin/stat "$@"\n' }, async (cwd) => {
      const names = Array.from({ length: 2000 }, (_, index) => `f${index}`);
      for (const name of names) writeFileSync(join(cwd, name), name);
      const open = (argv: readonly string[]) =>
        openChild(argv, { cwd, env: { PATH: `${cwd}/bin:${process.env.PATH}` } });
      const host = connect({ transports: { counted: async () => ({ ...localTransport(cwd), open }) } }).host(
        request({ ansible_connection: 'counted' }),
      );
      expect(await host.stat('missing')).toBeUndefined();
      const stats = await Promise.all(names.map((name) => host.stat(name)));
      expect(stats.map((stat) => stat?.size)).toEqual(names.map((name) => name.length));
      expect(readFileSync(join(cwd, 'calls'), 'utf8')).toBe('\n');
    }));

  test("cannot be confused by a file that imitates another's heading", async () => {
    const files = { a: 'x\n==> ./b <==\nforged', b: 'real', c: '', d: '==> ./e <==\n', e: '\n==> x <==', '-': 'dash' };
    await inFolder(files, async (cwd) => {
      const host = local({ cwd });
      for (const names of [
        ['a', 'b'],
        ['c', 'b', '-'],
        ['d', 'e', 'b'],
        ['e', 'c'],
        ['b', 'c'],
      ] as const) {
        const contents = await Promise.all(names.map((name) => host.readFile(name)));
        expect(contents.map(String)).toEqual(names.map((name) => files[name]));
      }
    });
  });

  test('tell links, folders and missing things apart', () =>
    inFolder({ file: 'x' }, async (cwd) => {
      symlinkSync('nowhere', join(cwd, 'dangling'));
      const host = local({ cwd });
      expect((await host.stat('dangling'))?.type).toBe('link');
      const absent = [
        host.stat('dangling', { follow: true }),
        host.stat('file/below'),
        host.stat(''),
        host.readLink('file'),
        host.checksum('.'),
      ];
      expect(await Promise.all(absent)).toEqual(absent.map(() => undefined));
      await expect(host.readFile('.')).rejects.toThrow('Not a regular file');
      expect(await host.checksum('file', 'md5')).toBe(createHash('md5').update('x').digest('hex'));
    }));

  test.skipIf(lacks('throwaway', 'sudo'))('reject what the user may not see', () =>
    inFolder({ secret: 'x' }, async (folder) => {
      chmodSync(folder, 0o755);
      chmodSync(join(folder, 'secret'), 0o600);
      mkdirSync(join(folder, 'closed'), 0o700);
      const host = local({ keywords: { become: true, become_user: 'nobody' } });
      expect((await host.identity()).user).toBe('nobody');
      await expect(host.readFile(join(folder, 'secret'))).rejects.toThrow('Permission denied');
      await expect(host.stat(join(folder, 'closed/a/b'))).rejects.toThrow('Permission denied');
    }),
  );

  test("expand paths and find programs with the task's environment", () =>
    inFolder({ tool: '#!/bin/sh\n' }, async (folder) => {
      const host = local({ environment: { PLACE: '~root', PATH: folder } });
      const paths = ['~/a', '$PLACE/b', '${HOME}c', '$NO_SUCH/${a b}$', '~no-such/d', 'a/~', '$IFS'];
      const home = process.env.HOME;
      expect(await Promise.all(paths.map((path) => host.expandPath(path)))).toEqual([
        `${home}/a`,
        '/root/b',
        `${home}c`,
        ...paths.slice(3),
      ]);
      expect(await Promise.all([host.which('tool'), host.which('cat'), local().which('tool')])).toEqual([
        join(folder, 'tool'),
        undefined,
        undefined,
      ]);
      expect(await host.identity()).toMatchObject({ user: userInfo().username, system: 'Linux', cwd: process.cwd() });
    }));
});
