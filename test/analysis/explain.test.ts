import { expect, test } from 'vitest';
import { inFolder, play } from '../support/play.js';

const files = {
  hosts: '[web]\nh1 port=81\n',
  'group_vars/web.yml': 'base: 8000\nport: 80\n',
  'roles/app/defaults/main.yml': 'port: 1\n',
  'site.yml': `- name: Web
  hosts: web
  roles: [app]
  vars:
    port: "{{ base + 80 }}"
  tasks:
  - {name: special, debug: {}, vars: {port: 9}}
  - set_fact: {port: 10}
`,
};

const explain = (...args: string[]) => inFolder(files, (cwd) => play(['explain', ...args, '-i', 'hosts'], { cwd }));

test('shows the value, then every definition with its place, strongest first', async () => {
  const { code, stdout } = await explain('port', 'site.yml', '--host', 'h1');
  expect(code).toBe(0);
  expect(stdout).toMatch(/^In play Web: port = 8080\n/);
  expect(stdout.match(/\S+:\d+$/gm)).toEqual([
    'site.yml:5',
    'hosts:2',
    'group_vars/web.yml:2',
    'roles/app/defaults/main.yml:1',
    'site.yml:7',
    'site.yml:8',
  ]);
  expect(stdout).toMatch(/Also set[^]*task vars[^]*set_fact/);
});

test.each([
  [['port'], 'port = 81\n'],
  [['port', 'site.yml', '--task', 'spec*'], 'In task special: port = 9\n'],
  [['port', '-e', 'port=x'], "port = 'x'\n"],
  [['prot'], "prot has no value: 'prot' is undefined. Did you mean 'port'?\n"],
])('%j', async (args, start) => {
  expect((await explain(...args, '--host', 'h1')).stdout.slice(0, start.length)).toBe(start);
});

test('never shows a vaulted value', () =>
  inFolder({ 'host_vars/h1.yml': 'pin: 1234\ntoken: opensesame\n', pw: 'password' }, async (cwd) => {
    await play(['vault', 'encrypt', 'host_vars/h1.yml', '--vault-password-file', 'pw'], { cwd });
    for (const name of ['pin', 'token']) {
      const { stdout } = await play(['explain', name, '--host', 'h1', '-i', 'h1,', '--vault-password-file', 'pw'], {
        cwd,
      });
      expect(stdout).toContain('(vaulted)');
      expect(stdout).not.toMatch(/1234|opensesame/);
    }
  }));
