import { createHash, randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { LAB, lacks } from '../support/needs.js';
import { execute, inFolder, PLAY } from '../support/play.js';

const PASSWORD = `pa$$ "wörd'`;
const login = (user: string, more = {}) => ({ user, ...more });
const become = (user: string, more = {}) => ({ user, become: true, ...more });
const withPassword = { become_password: PASSWORD };

/** Each host's variables, and the user that its commands must run as. */
const REACHED: Record<string, [variables: object, user: string]> = {
  password: [login('plain', { port: 2223, password: PASSWORD }), 'plain'],
  'password-by-system-ssh': [
    login('plain', { port: 2223, password: PASSWORD, ssh_executable: '/usr/bin/ssh' }),
    'plain',
  ],
  'keyboard-interactive': [login('plain', { port: 2224, password: PASSWORD }), 'plain'],
  dropbear: [become('deploy', { port: 2225 }), 'root'],
  'dropbear-password': [login('homeless', { port: 2225, password: PASSWORD }), 'homeless'],
  tcsh: [become('csh'), 'root'],
  fish: [become('fish', withPassword), 'root'],
  'noisy-rc-file-and-odd-locale': [become('noisy', withPassword), 'root'],
  'read-only-home': [login('readonly'), 'readonly'],
  'missing-home': [login('homeless', { port: 2223, password: PASSWORD }), 'homeless'],
  'sudo-with-unneeded-password': [become('deploy', withPassword), 'root'],
  'sudo-with-password': [become('asked', withPassword), 'root'],
  'sudo-to-unprivileged': [become('asked', { ...withPassword, become_user: 'app' }), 'app'],
  'sudo-login-shell': [become('asked', { ...withPassword, become_user: 'noisy', become_flags: '-i' }), 'noisy'],
  requiretty: [become('ttyfree'), 'root'],
  'requiretty-with-password': [become('ttyasked', { ...withPassword, become_user: 'app' }), 'app'],
  su: [become('plain', { ...withPassword, become_method: 'su' }), 'root'],
  'su-to-tcsh': [become('plain', { ...withPassword, become_method: 'su', become_user: 'csh' }), 'csh'],
  'su-from-root': [{ connection: 'local', become: true, become_method: 'su', become_user: 'app' }, 'app'],
  doas: [become('doasfree', { become_method: 'community.general.doas' }), 'root'],
  'doas-with-password': [become('doasasked', { ...withPassword, become_method: 'doas' }), 'root'],
};

const REFUSED: Record<string, [variables: object, message: string]> = {
  'wrong-password': [login('plain', { port: 2223, password: 'not-this' }), 'Permission denied (password)'],
  'wrong-answer': [login('plain', { port: 2224, password: 'not-this' }), 'Permission denied (keyboard-interactive)'],
  'sudo-no-password': [become('asked'), 'Missing sudo password'],
  'sudo-wrong-password': [become('asked', { become_password: 'not-this' }), 'Incorrect sudo password'],
  'sudo-forbidden': [become('plain', withPassword), 'not in the sudoers file'],
  'sudo-unknown-user': [become('deploy', { become_user: 'no one $(id)' }), 'unknown user no one $(id)'],
  'requiretty-no-password': [become('ttyasked'), 'Missing sudo password'],
  'su-no-password': [become('plain', { become_method: 'su' }), 'Missing su password'],
  'su-wrong-password': [become('plain', { become_method: 'su', become_password: 'not-this' }), 'Incorrect su password'],
  'doas-no-password': [become('doasasked', { become_method: 'doas' }), 'Missing doas password'],
  'doas-wrong-password': [
    become('doasasked', { become_method: 'doas', become_password: 'not-this' }),
    'Incorrect doas password',
  ],
};

const PLAYBOOK = `
- hosts: all
  gather_facts: false
  tasks:
    - shell: id -un >/dev/stdout; echo apart >/dev/stderr; cat /dev/stdin
      args: { stdin: "it's !here" }
      register: first
      ignore_errors: true
      ignore_unreachable: true
    - when: first.rc | default(1) == 0
      block:
        - { shell: 'mktemp -d', register: folder }
        - copy: { src: large, dest: '{{ folder.stdout }}/large' }
        - { stat: { path: '{{ folder.stdout }}/large' }, register: copied }
        - { shell: 'echo $$ >{{ folder.stdout }}/pid; exec sleep 60', timeout: 2, ignore_errors: true }
        - { shell: 'test -s {{ folder.stdout }}/pid && test ! -e /proc/$(cat {{ folder.stdout }}/pid)/exe', register: stopped, ignore_errors: true }
    - delegate_to: localhost
      copy:
        dest: '{{ playbook_dir }}/{{ inventory_hostname }}.json'
        content: "{{ {'first': first, 'sum': copied.stat.checksum | default(''), 'stopped': stopped.rc | default(-1)} | to_json }}"
`;

function inventory() {
  const defaults = { host: '127.0.0.1', port: 2222, private_key_file: '/run/fleet/key', ssh_timeout: 30 };
  const prefixed = (variables: object) =>
    Object.fromEntries(Object.entries(variables).map(([name, value]) => [`ansible_${name}`, value]));
  const hosts = Object.entries({ ...REACHED, ...REFUSED }).map(([name, [variables]]) => [
    name,
    prefixed({ ...defaults, ...variables }),
  ]);
  return JSON.stringify({ all: { hosts: Object.fromEntries(hosts) } });
}

describe.skipIf(lacks('throwaway', 'sudo', 'su', 'doas', 'dropbear', 'tcsh', 'fish', 'script'))('awkward hosts', () => {
  const large = randomBytes(400_000);
  const results = new Map<string, { first: { msg?: string }; sum: string; stopped: number }>();

  beforeAll(() =>
    inFolder({ 'site.yml': PLAYBOOK, 'hosts.json': inventory(), large }, async (folder) => {
      const lab = [
        join(LAB, 'throwaway'),
        '--keep',
        folder,
        join(LAB, 'with-fleet'),
        join(import.meta.dirname, 'odd-hosts'),
      ];
      const command = ['sh', '-c', 'cd "$0" && exec "$@"', folder, ...PLAY, 'run', '-i', 'hosts.json', 'site.yml'];
      const { output, code } = await execute([...lab, ...command]);
      if (code !== 0 || output.includes('wörd')) throw new Error(output);
      for (const name of Object.keys({ ...REACHED, ...REFUSED })) {
        results.set(name, JSON.parse(readFileSync(join(folder, `${name}.json`), 'utf8')));
      }
    }),
  );

  test.each(Object.keys(REACHED))('%s runs, copies and stops commands', (name) => {
    const first = { stdout: `${REACHED[name]![1]}\nit's !here`, stderr: 'apart' };
    const sum = createHash('sha1').update(large).digest('hex');
    expect(results.get(name), results.get(name)?.first.msg).toMatchObject({ first, sum, stopped: 0 });
  });

  test.each(Object.keys(REFUSED))('%s is refused with its reason', (name) => {
    expect(results.get(name)?.first.msg).toContain(REFUSED[name]![1]);
  });
});
