import { spawn } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { readEnvelope, seal, unseal } from '../../engine/values/vault-cipher.js';
import { lacks, ORACLE } from '../support/needs.js';
import { execute, inFolder, PLAY, play } from '../support/play.js';

const password = Buffer.from('pässword');
const vault = (plain: string) => seal(Buffer.from(plain), password);
const FILES = { pw: 'pässword\n', a: vault('token: s3cret-token\n') };

describe.concurrent('vaults', () => {
  it('give back any bytes, and nothing to another password', () => {
    fc.assert(
      fc.property(fc.uint8Array({ maxLength: 40 }), (bytes) => {
        const envelope = readEnvelope(seal(Buffer.from(bytes), password), 'it');
        expect(unseal(envelope, password)).toEqual(Buffer.from(bytes));
        expect(unseal(envelope, Buffer.from('other'))).toBeUndefined();
      }),
      { numRuns: 15 },
    );
  });

  it.skipIf(lacks('ansible'))('are opened by ansible-vault', () =>
    inFolder(FILES, async (cwd) => {
      const { stdout: stdin } = await play(['vault', 'encrypt', '--vault-id', 'prod@pw'], { cwd, stdin: 'é\r\n' });
      const opened = await execute([join(ORACLE, 'bin/ansible-vault'), 'decrypt', '--vault-id', 'pw'], { cwd, stdin });
      expect(opened.stdout).toBe('é\r\n');
    }),
  );

  it.each([
    [
      'Windows line endings and a byte-order mark',
      { pw: '\uFEFFpässword\r\n', a: `\uFEFF${FILES.a.replaceAll('\n', '\r\n')}` },
    ],
    [
      'a password whose byte-order mark is part of it',
      { pw: '\uFEFFx\n', a: seal(Buffer.from('token: s3cret-token'), Buffer.from('\uFEFFx')) },
    ],
  ])('are read with %s', (_, files) =>
    inFolder(files, async (cwd) => {
      expect((await play(['vault', 'view', '--vault-id', 'pw', 'a'], { cwd })).output).toBe('token: s3cret-token\n');
    }),
  );

  it('are all left alone when one of those to rekey is damaged', () =>
    inFolder({ ...FILES, b: `${FILES.a}<<<<<<< HEAD\n`, new: 'new' }, async (cwd) => {
      const { code, stderr } = await play(['vault', 'rekey', '--vault-id', 'pw', '--new-vault-id', 'new', 'a', 'b'], {
        cwd,
      });
      expect([code, stderr]).toEqual([1, expect.stringContaining('b is damaged')]);
      expect(readFileSync(join(cwd, 'a'), 'utf8')).toBe(FILES.a);
    }));

  it.each([
    ['fails', 'exit 1'],
    ['is interrupted with play', 'kill -INT $PPID $$'],
    ['outlives a killed play', 'kill -KILL $PPID'],
  ])('stay whole, with no plain text left, when the editor %s', (_, ending) => {
    const editor = `#!/bin/sh\necho half >> "$1"; cp "$1" "$1.swp"; dirname "$1" > where\n${ending}\n`;
    return inFolder({ ...FILES, editor }, async (cwd) => {
      const ran = await play(['vault', 'edit', '--vault-id', 'pw', 'a'], { cwd, env: { EDITOR: './editor' } });
      expect(ran.code).not.toBe(0);
      const scratch = readFileSync(join(cwd, 'where'), 'utf8').trim();
      await vi.waitFor(() => expect(existsSync(scratch)).toBe(false), 20_000);
      expect(readFileSync(join(cwd, 'a'), 'utf8')).toBe(FILES.a);
      expect(readdirSync(cwd).sort()).toEqual(['a', 'editor', 'pw', 'where']);
    });
  });

  it.skipIf(lacks('script'))('ask for their password on a terminal, without showing it', () =>
    inFolder(FILES, async (cwd) => {
      const terminal = spawn('script', ['-qec', `${PLAY.join(' ')} vault decrypt --output - < a`, '/dev/null'], {
        cwd,
      });
      let screen = '';
      terminal.stdout.on('data', (text) => (screen += text));
      await vi.waitFor(() => expect(screen).toContain('Vault password: '), 60_000);
      terminal.stdin.write('pässword\r');
      expect(await new Promise((done) => terminal.on('close', done))).toBe(0);
      expect(screen).toContain('s3cret-token');
      expect(screen).not.toContain('pässword');
    }),
  );

  it("keep their values out of a run's output", () => {
    const inline = `inline: !vault |\n${vault('inline-secret').replace(/^/gm, '  ')}`;
    const files = { ...FILES, hosts: vault('machine-one db_password=listed-secret'), 'group_vars/all.yml': inline };
    return inFolder(files, async (cwd) => {
      const argv = ['adhoc', 'all', '-i', 'hosts', '-e', '@a', '--vault-id', 'pw', '-m', 'debug'];
      const { output } = await play(
        [...argv, '-a', 'msg={{inventory_hostname}},{{token}},{{inline}},{{db_password}}'],
        { cwd },
      );
      expect(output).toContain('machine-one,********,********,********');
    });
  });
});
