import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inFolder, play } from '../support/play.js';

const PROJECT = {
  'ansible.cfg': '[defaults]\ninventory = hosts\n',
  hosts: '[web]\nh1 ansible_connection=local\n[web:vars]\nowner=Zoë\n',
  'site.yml': '---\n- hosts: web\n  gather_facts: false\n  roles: [app]\n',
  'group_vars/web.json': '{\n  "port": 80\n}\n',
  'roles/app/defaults/main.yml': 'motd: |\n  one\n  two\nlast: yes\n',
  'roles/app/templates/page.j2': '{% if last %}\n{{ owner }} {{ port + 1 }}\n{{ motd }}{% endif %}\n',
  'roles/app/tasks/main.yml': '- shell: |\n    echo a >out\n    echo b >>out\n- template: src=page.j2 dest=page\n',
};

test.concurrent.for<[string, (text: string) => string]>([
  ['CRLF and a byte-order mark', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['no last newline', (text) => text.trimEnd()],
])('a project saved with %s gives the same result', ([, saved], { expect }) =>
  inFolder(Object.fromEntries(Object.entries(PROJECT).map(([name, text]) => [name, saved(text)])), async (cwd) => {
    expect((await play(['run', 'site.yml'], { cwd })).output).toMatch(/ok=2 /);
    const made = ['out', 'page'].map((name) => readFileSync(join(cwd, name), 'utf8'));
    expect(made).toEqual(['a\nb\n', 'Zoë 81\none\ntwo\n']);
  }),
);

test.concurrent.for([
  [Buffer.from('a: 1\nb: Zoë\n', 'latin1'), /not UTF-8 text.\nOrigin: .*:2:6\n[^]*Save the file as UTF-8/],
  [Buffer.from('{"b": "Zoë"}', 'latin1'), /not UTF-8 text/],
  [Buffer.from('\ufeffa: 1\n', 'utf16le'), /not UTF-8 text/],
  [Buffer.from('a:\u00a01\nb: 2\n'), /a no-break space/],
] as const)('variables that cannot be read as they were meant are refused: %#', ([content, message], { expect }) =>
  inFolder({ 'v.yml': content }, async (cwd) => {
    expect((await play(['adhoc', 'localhost', '-m', 'ping', '-e', '@v.yml'], { cwd })).output).toMatch(message);
  }),
);

test('a template keeps bytes that are not UTF-8, as in Ansible', () =>
  inFolder({ 'old.j2': Buffer.from('# Zoë {{ 1 }}\n', 'latin1') }, async (cwd) => {
    await play(['adhoc', 'localhost', '-m', 'template', '-a', 'src=old.j2 dest=out'], { cwd });
    expect(readFileSync(join(cwd, 'out'), 'latin1')).toBe('# Zoë 1\n');
  }));
