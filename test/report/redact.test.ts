import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { masked } from '../../engine/report/redact.js';
import { Secrets } from '../../engine/values/secrets.js';
import { inFolder, play } from '../support/play.js';
import { playOf, runFiles } from '../support/run.js';

const SECRET = `c0rrect "hörse" it's`;
const VAULT = ['--vault-password-file', 'pw'];
const LOCAL = ['-i', 'hosts', '-c', 'local', ...VAULT];

/** Every secret holds `c0rrect`, so that one search finds any of them. */
const VAULTED = {
  'host_vars/h1.yml': `word: ${JSON.stringify(SECRET)}\npin: 80731964\nfresh: c0rrect-new\n`,
  'files/tls.key': 'line c0rrect one\nc0rrect-two\n',
  'files/settings.yml': 'user: admin\ntoken: "c0rrect-token"\n',
  'templates/hidden.j2': 'key=c0rrect{{ 1 + 1 }}x\nother\n',
};

const TASKS = `
  - {debug: {msg: "{{ ansible_password }} {{ hostvars.h1.ansible_become_password }}"}}
  - debug: {var: hostvars}
  - {set_fact: {ansible_sudo_pass: c0rr}}
  - name: Named {{ word }}
    debug: {msg: "{{ [word, word | to_json, word | b64encode, word | urlencode, [word] | string, {word: 1}, pin] }}"}
  - debug: {msg: "{{ [('a:' ~ word) | b64encode, ('ab:' ~ word) | b64encode, word | to_yaml, word.encode()] }}"}
  - debug: {msg: "{{ inline }} {{ (lookup('file', 'settings.yml') | from_yaml).token }}"}
  - {command: "echo {{ item | quote }}", loop: ["{{ word }}"], register: echoed, check_mode: false}
  - copy: {content: "{{ echoed.results[0].stdout }}", dest: out}
  - copy: {src: tls.key, dest: old-key}
  - template: {src: hidden.j2, dest: hidden}
  - {template: {src: open.j2, dest: old-settings}, register: written, loop: [1]}
  - {fail: {msg: "no {{ word }}"}, ignore_errors: true}
  - {file: {path: out, state: "{{ word }}"}, ignore_errors: true}
  - {uri: {url: "{{ nowhere }}", url_password: c0rrect-argument}, ignore_errors: true}
  - {uri: {url: x, password: "{{ 'c0r' }}rect7", timeout: "{{ 'c0r' }}rect7"}, ignore_errors: true}
  - {k8s_raw: {proxy_headers: {basic_auth: "{{ 'c0r' }}rect8"}, state: "{{ 'c0r' }}rect8"}, ignore_errors: true}
  - {command: "echo c0rrect-quiet", no_log: true}
  - {include_tasks: empty.yml, loop: ["{{ word }}"]}
  - set_stats: {data: {word: "{{ word }}"}}
  - {command: "echo {{ word | quote }} >/", when: not ansible_check_mode, notify: "{{ word }}"}`;

async function withProject(use: (cwd: string) => Promise<void>) {
  const files = {
    ...playOf(TASKS),
    ...VAULTED,
    hosts: "h1 ansible_password=c0rrect-login ansible_become_password=\"{{ 'c0rr' ~ 'ect-become' }}\"\n",
    'templates/open.j2': 'name = shop\npassword = {{ fresh }}\n',
    'old-key': 'c0rrect-old-key\n',
    'old-settings': 'name = store\npassword = c0rrect-old\n',
    'empty.yml': '',
    pw: 'password',
  };
  await inFolder(files, async (cwd) => {
    await play(['vault', 'encrypt', ...Object.keys(VAULTED), ...VAULT], { cwd });
    const { stdout } = await play(['vault', 'encrypt_string', 'c0rrect-inline', '-n', 'inline', ...VAULT], { cwd });
    writeFileSync(join(cwd, 'inline.yml'), stdout);
    await use(cwd);
  });
}

/** `c0rrect`, at each place in base64's groups of three. */
const LEAK = /c0rrect|YzBycmVj|MHJyZWN0|cnJlY3Qg|80731964|"c0rr"/;
const RUN = ['site.yml', ...LOCAL, '-e', '@inline.yml'];

test.concurrent('secrets are masked in text, the log and JUnit, and reach the host whole', ({ expect }) =>
  withProject(async (cwd) => {
    const env = { ANSIBLE_LOG_PATH: 'log', ANSIBLE_DISPLAY_ARGS_TO_STDOUT: '1', ANSIBLE_SHOW_CUSTOM_STATS: '1' };
    const { output } = await play(['run', ...RUN, '-vvvv', '--diff', '--junit', 'report.xml'], { cwd, env });
    const read = (name: string) => readFileSync(join(cwd, name), 'utf8');
    for (const shown of [output, read('log'), read('report.xml')]) {
      expect(shown).toContain("The requested handler '********'");
      expect(shown).toContain('Named ********');
      expect(shown.split('\n').filter((line) => LEAK.test(line))).toEqual([]);
    }
    expect(output).toContain('-name = store\n-password = ******** (before)\n+name = shop\n+password = ********\n');
    expect([read('out'), read('old-key')]).toEqual([SECRET, VAULTED['files/tls.key']]);
  }),
);

test.concurrent.for([
  ['run --diff --output json', 'Named ********'],
  ['run --diff --output live', 'Named ********'],
  ['plan --format json', 'password = ********'],
] as const)('secrets are masked by play %s', ([command, sign], { expect }) =>
  withProject(async (cwd) => {
    const { output } = await play([...command.split(' '), ...RUN], { cwd });
    expect(output).toContain(sign);
    expect(output.split('\n').filter((line) => LEAK.test(line))).toEqual([]);
  }),
);

test('a password from a flag or on a faulty line is masked, also in --tree', () =>
  inFolder({ login: 'c0rrect-flag', 'bad.yml': 'ansible_password: c0rrect: line\n' }, async (cwd) => {
    const message = ['adhoc', 'localhost', '-m', 'debug', '-a', `msg="{{ lookup('file', 'login') }}"`];
    await play([...message, '--become-password-file', 'login', '--tree', 'tree'], { cwd });
    expect(readFileSync(join(cwd, 'tree/localhost'), 'utf8')).toContain('"********"');
    expect((await play([...message, '-e', '@bad.yml'], { cwd })).output).toContain('1 ansible_password: ******** line');
  }));

test('plain words in a vaulted file leave ordinary output alone', () => {
  const tasks = '- {name: Feed the badger, debug: {msg: "{{ state }} badgers, {{ user }}, {{ db_password }}s"}}';
  const files = { ...playOf(tasks), 'host_vars/h1': 'state: present\nuser: badger\ndb_password: marmot\n' };
  return inFolder({ ...files, hosts: 'h1', pw: 'password' }, async (cwd) => {
    await play(['vault', 'encrypt', 'host_vars/h1', ...VAULT], { cwd });
    const { output } = await play(['run', 'site.yml', ...LOCAL], { cwd });
    expect(output).toMatch(/TASK \[Feed the badger\][^]*"present badgers, \*{8}, \*{8}s"/);
  });
});

test('a frozen list is masked once, and again when a secret has become known', () => {
  const [list, secrets] = [Object.freeze(['c0rrect']) as string[], new Secrets()];
  expect(masked(list, secrets)).toBe(masked(list, secrets));
  secrets.add('c0rrect');
  expect(masked(list, secrets)).toEqual(['********']);
});

test.each([
  ['a template error', 'url: db://c0rrect@{{ nothing }}'],
  ['a YAML error', 'url: c0rrect: x'],
  ['a nested line', 'conf: |\n        a\n\n          c0rrect {{ nothing }}'],
])("%s in a playbook's Secret gives its place, and not its line", (_, entry) => {
  const tasks = `- k8s_raw:\n   definition:\n    stringData:\n      ${entry}\n    kind: Secret`;
  return inFolder(playOf(tasks), async (cwd) => {
    const { output } = await play(['run', 'site.yml', '-i', 'h1,', '-c', 'local'], { cwd });
    expect(output).toMatch(/Origin: .*site.yml:\d+:\d+/);
    expect(output).not.toContain('c0rrect');
  });
});

test('no_log hides items, failures, warnings, live output and jobs', async () => {
  const tasks = `
    - {command: "echo {{ item }}", loop: [hush, other], no_log: "{{ item != 'other' }}"}
    - {shell: "echo hush; exit 1", no_log: true, ignore_errors: true, retries: 1, delay: 0}
    - {shell: "echo hush; exit 1", no_log: true, ignore_errors: true, async: 10, poll: 1}
    - {debug: {msg: "{{ hush }}"}, no_log: true, ignore_errors: true}
    - {debug: {var: hush}, no_log: true}
    - {debug: {msg: "{{ lookup('pipe', 'echo hush >&2') }}"}, no_log: true}
    - {debug: {msg: x}, loop: "{{ 'hush' }}", no_log: true, ignore_errors: true}
    - {copy: {content: hush, dest: out}, diff: true, no_log: true}
    - {include_tasks: inner.yml, loop: [hush], no_log: true}
    - {block: [{include_tasks: loud.yml}], no_log: true}
    - {include_tasks: {file: loud.yml, apply: {no_log: true}}}
    - {import_tasks: loud.yml, no_log: true}
    - {block: [{debug: {msg: "{{ item }}"}}], loop: [hush], no_log: true}`;
  const files = { ...playOf(tasks), 'inner.yml': '- meta: noop', 'loud.yml': '- debug: {msg: hush}' };
  const { exitCode, events } = await runFiles(files);
  const lines = events.map((event) => JSON.stringify(event, (_, part) => (part instanceof Map ? [...part] : part)));
  expect(exitCode).toBe(0);
  expect(lines.join()).toContain('"stdout","other"');
  expect(lines.filter((line) => line.includes('hush'))).toEqual([]);
});

test("a host's escape codes are spelt out", async () => {
  const { stdout } = await play(['adhoc', 'localhost', '-m', 'shell', '-a', String.raw`printf 'a\033[2J\rb\302\233c'`]);
  expect(stdout).toContain(String.raw`a\x1b[2J\x0db\x9bc`);
});
