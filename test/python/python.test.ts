import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { PythonFile } from '../../engine/plugins/python-file.js';
import type { ControllerPython } from '../../engine/python/controller.js';
import { importsOf } from '../../engine/python/imports.js';
import { lacks, ORACLE } from '../support/needs.js';
import { inFolder, PLAY, play } from '../support/play.js';
import { playOf } from '../support/run.js';

const MODULE = `import os, sys, time
from ansible.module_utils.basic import AnsibleModule
m = AnsibleModule(dict(word={}, nap=dict(type='int', default=0)))
m.warn('careful')
if m.params['nap']: open('napping', 'w').write(str(os.getpid()))
time.sleep(m.params['nap'])
m.exit_json(word=m.params['word'], folder=sys.path[0], python=sys.executable, argv=open('/proc/self/cmdline').read())
`;
const FILTERS = `import os, time
class FilterModule:
    def filters(self):
        return {'pid': pid, 'die': os._exit, 'nap': nap}
def nap(seconds):
    if seconds: open('napping', 'w').write(str(os.getpid()))
    return time.sleep(seconds) or seconds
def pid(_):
    return os.getpid()
`;
const OWN = { 'library/mine.py': MODULE, 'filter_plugins/mine.py': FILTERS };
const NO_PYTHON = { PLAY_PYTHON: '/nowhere/python3' };
const WITH_ORACLE = { PLAY_PYTHON: join(ORACLE, 'bin/python3') };

function inProject(command: string, files: Record<string, string>, env: NodeJS.ProcessEnv, ...more: string[]) {
  return inFolder(files, async (cwd) => {
    const ran = await play([command, 'site.yml', '-i', 'h1,', '-e', 'ansible_connection=local', ...more], {
      cwd,
      env: { ANSIBLE_REMOTE_TMP: join(cwd, 'remote'), ANSIBLE_PYTHON_INTERPRETER: '/usr/bin/python3', ...env },
    });
    const left = existsSync(join(cwd, 'remote')) ? readdirSync(join(cwd, 'remote')) : [];
    return { ...ran, left, started: existsSync(join(cwd, 'started')) && readFileSync(join(cwd, 'started'), 'utf8') };
  });
}

test.each([
  ['import a.b as c, d', ['a.b', 'd']],
  ['from a.\\\n  b  import x', ['a.b', 'a.b.x']],
  ['from . import x', ['p.q', 'p.q.x']],
  ['from ..r import (\r\n  x,  # (note)\r\n  y as z)', ['p.r', 'p.r.x', 'p.r.y']],
  ['try: from a import x, \\\n y', ['a', 'a.x', 'a.y']],
])('the imports of %j', (source, names) => expect(importsOf(source, 'p.q')).toEqual(names));

test.each([
  ['return {\n \'a\': self.a,  # note\r\n "b": b,\n }', false],
  ['"""Doc."""\n return {}', false],
  ["return {'a': a, **MORE}", true],
  ["return {'a': a} | MORE", true],
  ['return {f.__name__: f for f in ALL}', true],
  ['return dict(a=a)', true],
])('whether Python is asked about the table %j', (body, isAsked) => {
  const python = { core: {}, inquire: () => ['upper'] } as unknown as ControllerPython;
  const file = new PythonFile('filter', 'f.py', `class FilterModule:\n def filters(self):\n ${body}\n`);
  expect(file.defines('upper', python)).toBe(isAsked);
});

test.concurrent('a project of native modules never starts Python', async () => {
  const files = {
    ...playOf('- debug: {msg: "{{ ansible_playbook_python | basename }}"}', 'collections: [community.general]'),
    ...OWN,
    'callback_plugins/chat.py': '',
    spy: '#!/bin/sh\necho yes >started',
  };
  const ran = await inProject('run', files, { PLAY_PYTHON: './spy' });
  expect(ran).toMatchObject({ code: 0, started: false, stdout: expect.stringContaining('"spy"') });
  expect(ran.stderr).toMatch(/does not run the plugin .*chat\.py/);
});

describe.concurrent('without ansible-core', () => {
  test.each(['mine: {}', 'debug: {msg: "{{ 1 | pid }}"}'])('%s says what to install', async (task) => {
    const { code, output } = await inProject('run', { ...playOf(`- ${task}`), ...OWN }, NO_PYTHON);
    expect(code).not.toBe(0);
    expect(output).toMatch(/site\.yml:4:[^]*pip install ansible-core/);
  });

  test('validate reports what cannot run', async () => {
    const { code, stdout } = await inProject(
      'validate',
      { ...playOf('- mine: {word: "{{ 1 | pid }}"}'), ...OWN },
      NO_PYTHON,
    );
    expect([code, stdout.match(/: (unsupported|note|error):/g)]).toEqual([1, [': unsupported:', ': unsupported:']]);
  });
});

const CORES = [
  ['2.20', WITH_ORACLE, 'ansible'],
  ["Debian's", { PLAY_PYTHON: '/usr/bin/python3' }, '/usr/bin/ansible'],
] as const;

for (const [version, env, need] of CORES) {
  test.concurrent.skipIf(lacks(need))(`modules, filters and lookups run with ${version} ansible-core`, async () => {
    const lookup = `from ansible.plugins.lookup import LookupBase
class LookupModule(LookupBase):
    def run(self, terms, variables, **_):
        return [self._templar.template(terms[0]), variables['a']['word']]`;
    const tasks = `
      - {mine: {word: a-private-word}, register: a}
      - {mine: {}, register: b}
      - assert:
          that:
            - a.folder == b.folder and a.warnings == ['careful'] and a.word not in a.argv
            - 1 | pid == 2 | pid
            - query('again', '{' ~ '{ 1 }}') == ['{' ~ '{ 1 }}', a.word]`;
    const ran = await inProject('run', { ...playOf(tasks), ...OWN, 'lookup_plugins/again.py': lookup }, env);
    expect(ran, ran.output).toMatchObject({ code: 0, left: [] });
  });

  test.concurrent.skipIf(lacks(need))(
    `plugins open vaults with ${version} ansible-core, and it is masked`,
    async () => {
      const sealed = async (...args: string[]) =>
        (
          await inFolder({ pw: 'pw' }, (cwd) =>
            play(['vault', ...args, '--vault-id', 'pw'], { cwd, stdin: 'token: a-vaulted-word' }),
          )
        ).stdout;
      const files = {
        ...playOf(`
      - assert: {that: ["lookup('opens', 'whole.yml').token == token", "lookup('opens', 'part.yml').token == 'inline-word'"]}
      - {assert: {that: "lookup('opens', 'whole.yml') != none"}, vars: {first: "{{ lookup('opens', 'part.yml').token }}"}}
      - debug: {msg: "{{ token }} {{ lookup('opens', 'part.yml').token }}"}`),
        pw: 'pw',
        'whole.yml': await sealed('encrypt'),
        'part.yml': await sealed('encrypt_string', 'inline-word', '--name', 'token'),
        'hosts.yml': 'plugin: opens',
        'lookup_plugins/opens.py': `from ansible.plugins.lookup import LookupBase
class LookupModule(LookupBase):
    def run(self, terms, variables, **_):
        if terms == ['whole.yml']: variables.get('first')
        return [self._loader.load_from_file(terms[0])]`,
        'inventory_plugins/opens.py': `from ansible.plugins.inventory import BaseInventoryPlugin
class InventoryModule(BaseInventoryPlugin):
    NAME = 'opens'
    def parse(self, inventory, loader, path, cache):
        inventory.set_variable('all', 'token', loader.load_from_file('whole.yml')['token'])`,
      };
      const { code, output } = await inProject('run', files, env, '-i', 'hosts.yml', '--vault-id', 'pw');
      expect([code, output]).toEqual([0, expect.stringContaining('"******** ********"')]);
    },
  );
}

describe.concurrent.skipIf(lacks('ansible'))('with ansible-core', () => {
  test('validate notes what needs Python, and passes', async () => {
    const tasks =
      '- mine: {word: "{{ 1 | pid }}"}\n- postgresql_db: {name: "{{ lookup(\'community.general.dependent\') }}"}';
    const { code, stdout } = await inProject('validate', { ...playOf(tasks), ...OWN }, WITH_ORACLE);
    expect([code, stdout.match(/: (unsupported|note|error):/g)]).toEqual([0, Array(4).fill(': note:')]);
  });

  test("a plugin's deprecation prints nothing, and its warning does", async () => {
    const filter = `from ansible.utils.display import Display
def old(text):
    Display().deprecated('going', version='9.0')
    Display().warning('careful')
    return text
class FilterModule:
    def filters(self):
        return {'old': old}
`;
    const files = { ...playOf('- debug: {msg: "{{ 1 | old }}"}'), 'filter_plugins/old.py': filter };
    expect((await inProject('run', files, WITH_ORACLE)).stderr).toBe('[WARNING]: careful\n');
  });

  test('a run goes on after losing its folder, its Python process or its time', async () => {
    const tasks = `
      - {mine: {}, register: a}
      - file: {path: '{{ a.folder }}', state: absent}
      - {mine: {nap: 60}, timeout: 1, register: slow, ignore_errors: true}
      - {debug: {msg: '{{ 3 | die }}'}, register: died, ignore_errors: true}
      - {mine: {word: '{{ 1 | pid }}'}, register: b}
      - assert: {that: [slow.timedout is defined, "'has ended' in died.msg", b.folder != a.folder]}`;
    const ran = await inProject('run', { ...playOf(tasks), ...OWN }, WITH_ORACLE);
    expect(ran, ran.output).toMatchObject({ code: 0, left: [] });
  });

  test('a filter that hangs obeys `timeout`, and holds up no other host', async () => {
    const tasks = `
      - {debug: {msg: '{{ nap | nap }}'}, timeout: '{{ 1 if nap else 0 }}', register: slow, ignore_errors: true}
      - assert: {that: ['(slow.timedout is defined) == (nap > 0)', '0 | nap == 0']}`;
    const files = { ...playOf(tasks), ...OWN, 'host_vars/h1': 'nap: 600', 'host_vars/h2': 'nap: 0' };
    const ran = await inProject('run', files, WITH_ORACLE, '-i', 'h2,');
    expect(ran.code, ran.output).toBe(0);
  });

  test.each([
    ['a filter', "- mine: {}\n- debug: {msg: '{{ 600 | nap }}'}"],
    ['a module', '- mine: {nap: 600}'],
  ])('an interrupt ends %s, and leaves nothing on the host', (_, tasks) =>
    inFolder({ ...playOf(tasks), ...OWN }, async (cwd) => {
      const env = { ...process.env, ...WITH_ORACLE, ANSIBLE_REMOTE_TMP: join(cwd, 'remote') };
      const args = ['run', 'site.yml', '-i', 'h1,', '-c', 'local'];
      const child = spawn(PLAY[0]!, [PLAY[1]!, ...args], { cwd, env, stdio: 'ignore' });
      const napper = () => existsSync(join(cwd, 'napping')) && readFileSync(join(cwd, 'napping'), 'utf8');
      await expect.poll(napper, { timeout: 60_000 }).toBeTruthy();
      child.kill('SIGINT');
      expect((await once(child, 'exit'))[0]).toBe(99);
      expect([readdirSync(join(cwd, 'remote')), existsSync(`/proc/${napper()}/exe`)]).toEqual([[], false]);
    }),
  );

  test('a lookup runs once, whatever its variables wait for', async () => {
    const lookup = `from ansible.plugins.lookup import LookupBase
class LookupModule(LookupBase):
    def run(self, terms, variables, **_):
        with open('started', 'a') as log: log.write('.')
        return [variables.get(name, 'none') for name in terms]`;
    const vars = `a: "{{ lookup('pipe', 'echo a') }}"\nb: "{{ lookup('reads', 'a') }}{{ 0 | nap }}"\nc: "{{ nothing }}"\nd: "{{ 1 / 0 }}"`;
    const tasks = `
      - {debug: {msg: "{{ lookup('reads', 'd') }}"}, register: bad, ignore_errors: true}
      - assert: {that: ["lookup('reads', 'a', 'b', 'c') == 'a,a0,none'", bad is failed]}`;
    const files = { ...playOf(tasks), ...OWN, 'lookup_plugins/reads.py': lookup, 'group_vars/all': vars };
    const ran = await inProject('run', files, WITH_ORACLE, '-i', 'h2,');
    expect(ran, ran.output).toMatchObject({ code: 0, started: '......' });
  });

  test('a filter with a computed name replaces a built-in one, and a mere key does not', async () => {
    const filter = `def upper(text):
    return {'default': text}
class FilterModule:
    def filters(self):
        return {f.__name__: f for f in [upper]}`;
    const tasks = `- assert: {that: ["'a' | upper == {'default': 'a'}", 'nothing | default(true)']}`;
    const ran = await inProject('run', { ...playOf(tasks), 'filter_plugins/own.py': filter }, WITH_ORACLE);
    expect(ran.code, ran.output).toBe(0);
  });

  test('a module sees its own environment and newly installed packages, and a crash is its own', async () => {
    const module = `import os
from ansible.module_utils.basic import AnsibleModule
m = AnsibleModule(dict(crash=dict(type='bool')))
if m.params['crash']: os.kill(os.getpid(), 9)
try: import fresh
except ImportError: fresh = None
word, os.environ['WORD'] = os.environ.get('WORD'), 'leaked'
m.exit_json(seen=[word, bool(fresh)])`;
    const tasks = `
      - sees: {}
      - {sees: {crash: true}, register: crash, ignore_errors: true}
      - {sees: {}, register: again}
      - {sees: {}, register: b, environment: {WORD: given}}
      - copy: {dest: lib/fresh.py, content: ''}
      - {sees: {}, register: c}
      - assert:
          that:
            - "[again.seen, b.seen, c.seen] == [[none, false], ['given', false], [none, true]]"
            - crash.rc == 137`;
    const files = { ...playOf(tasks, 'environment: {PYTHONPATH: lib}'), 'library/sees.py': module, 'lib/x': '' };
    const ran = await inProject('run', files, WITH_ORACLE);
    expect(ran, ran.output).toMatchObject({ code: 0, left: [] });
  });

  test("a delegated task uses its delegate's interpreter, and a missing one is named", async () => {
    const tasks = `
      - add_host: {name: other, ansible_python_interpreter: /nowhere/python}
      - {mine: {}, delegate_to: other}`;
    const { code, output } = await inProject('run', { ...playOf(tasks), ...OWN }, WITH_ORACLE);
    expect([code, output]).toEqual([
      2,
      expect.stringMatching(/'\/nowhere\/python' was not found[^]*Install python3 on other/),
    ]);
  });

  test.each([
    ['ansible.windows.win_ping', 'PowerShell'],
    ['community.general.shutdown', 'the action plugin community.general.shutdown'],
    ['acts', 'action_plugins/acts.py'],
    ['community.general.atomic_hots', 'community.general has no such module'],
  ])('%s is refused by name', async (name, words) => {
    const files = { ...playOf(`- ${name}: {}`), 'action_plugins/acts.py': '' };
    const { code, stdout } = await inProject('validate', files, WITH_ORACLE);
    expect([code, stdout]).toEqual([1, expect.stringContaining(words)]);
  });
});
