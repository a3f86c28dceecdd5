import { randomBytes } from 'node:crypto';
import { chownSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inFolder, play } from '../../support/play.js';

function playbook(...tasks: object[]) {
  return { 'site.yml': JSON.stringify([{ hosts: 'localhost', gather_facts: false, tasks }]) };
}

const bytes = (text: string) => Buffer.from(text, 'latin1');

test.concurrent.for([
  ['CRLF', 'a=1\r\nb=2\r\n', { lineinfile: { regexp: '^a=1$', line: 'a=3' } }, 'a=3\r\nb=2\r\n'],
  ['mixed endings', 'a\r\nb\nc\r\n', { lineinfile: { line: 'd' } }, 'a\r\nb\nc\r\nd\r\n'],
  ['a byte-order mark', '\xef\xbb\xbfa=1\n', { lineinfile: { regexp: '^a', line: 'a=2' } }, '\xef\xbb\xbfa=2\n'],
  [
    'bytes that are not UTF-8',
    '\xe9 \xc3\xa9\xff\nx\n',
    { replace: { regexp: 'x', replace: 'é' } },
    '\xe9 \xc3\xa9\xff\n\xc3\xa9\n',
  ],
  ['no last newline', 'a', { lineinfile: { line: 'b', insertafter: '^a' } }, 'a\nb\n'],
  ['another encoding', '\xe9\n', { lineinfile: { regexp: 'é', line: 'è', encoding: 'latin-1' } }, '\xe8\n'],
  [
    'a CRLF block',
    '<BEGIN\r\nold\r\n<END\r\n',
    { blockinfile: { marker: '<{mark}', block: 'new' } },
    '<BEGIN\r\nnew\r\n<END\r\n',
  ],
  ['a CRLF section', '[s]\r\nk = 1\r\n', { ini_file: { section: 's', option: 'k', value: '2' } }, '[s]\r\nk = 2\r\n'],
  ['an edit of the returns', 'a\r\nb\r\n', { replace: { regexp: '\\r$' } }, 'a\nb\n'],
] as const)('an edit keeps the other bytes of a file with %s', ([, before, task, after], { expect }) => {
  const [module, args] = Object.entries(task)[0]!;
  const edit = { [module]: { path: 'f', ...args } };
  return inFolder({ f: bytes(before), ...playbook(edit, edit) }, async (cwd) => {
    expect((await play(['run', 'site.yml'], { cwd })).output).toMatch(/ok=2 +changed=1 /);
    expect(readFileSync(join(cwd, 'f'), 'latin1')).toBe(after);
  });
});

test('fetch stays inside its destination', () =>
  inFolder(
    { 'in/secret': 'x', ...playbook({ fetch: { src: 'in/../../../{{ playbook_dir[1:] }}/in/secret', dest: 'out' } }) },
    async (cwd) => {
      expect((await play(['run', 'site.yml'], { cwd })).output).toContain('Detected directory traversal');
      expect(existsSync(join(cwd, 'out'))).toBe(false);
    },
  ));

test.skipIf(process.getuid!() !== 0)("a script is kept in a private folder, and never in another user's", () => {
  const task = (folder: string) => ({ script: 'where', vars: { ansible_remote_tmp: `{{ playbook_dir }}/${folder}` } });
  const files = {
    where: '#!/bin/sh\nstat -c "%a %n" "${0%/*}"',
    'theirs/f': '',
    ...playbook(task('mine'), task('theirs')),
  };
  return inFolder(files, async (cwd) => {
    chownSync(join(cwd, 'theirs'), 1, 1);
    const { stdout } = await play(['run', 'site.yml', '-v'], { cwd });
    const used = [...stdout.matchAll(/"stdout": "700 (.*?)\/play\.\w+\\/g)].map(([, folder]) => folder);
    expect(used).toEqual([join(cwd, 'mine'), tmpdir()]);
  });
});

test('removing a link by a name with a last slash keeps what it points to', () =>
  inFolder({ 'real/f': 'x', ...playbook({ file: { path: 'link/', state: 'absent' } }) }, async (cwd) => {
    symlinkSync('real', join(cwd, 'link'));
    await play(['run', 'site.yml'], { cwd });
    expect(['link', 'real/f'].map((name) => existsSync(join(cwd, name)))).toEqual([false, true]);
  }));

test('large files travel whole, alone and in a tree, and only when they differ', () => {
  const large = randomBytes(3_000_001);
  const long = `tree/${'n'.repeat(200)}`;
  const small = Object.fromEntries(Array.from({ length: 10 }, (_, index) => [`tree/d/${index}`, `${index}`]));
  const tasks = [
    { copy: { src: 'tree/', dest: 'out' } },
    { copy: { src: long, dest: 'one' } },
    { fetch: { src: 'one', dest: 'back', flat: true } },
  ];
  return inFolder({ [long]: large, ...small, ...playbook(...tasks, ...tasks) }, async (cwd) => {
    expect((await play(['run', 'site.yml'], { cwd })).output).toMatch(/ok=6 +changed=3 /);
    for (const name of [long.replace('tree', 'out'), 'one', 'back'])
      expect(readFileSync(join(cwd, name)).equals(large)).toBe(true);
  });
});
