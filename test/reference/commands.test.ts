import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { load } from 'js-yaml';
import { beforeAll, describe, expect, test } from 'vitest';
import { caseNames, readCase } from '../conformance/case.js';
import { lacks } from '../support/needs.js';
import { execute, inFolder, PLAY, play } from '../support/play.js';

describe.concurrent('play doc', () => {
  test.each([
    [
      'ansible.builtin.file',
      /^ansible.builtin.file \(module\)[^]*path, dest, name \(path; required\)[^]*Examples:[^]*lookup\('file', \*terms/,
    ],
    ['template', /newline_sequence \("\\n", "\\r", /],
    ['include_role', /tasks_from \(str\)/],
    ['json_query', /value \| community.general.json_query\(/],
    ['version', /value is version\(/],
  ])('describes %s', async (name, pattern) => {
    expect((await play(['doc', name])).stdout).toMatch(pattern);
  });

  test("describes a project's own filter", async () => {
    const filter =
      "import { defineFilter } from 'play-engine';\nexport const shout = defineFilter({ summary: 'Louder.', run: (text) => text });";
    const { stdout } = await inFolder({ 'filter_plugins/a.ts': filter }, (cwd) => play(['doc', 'shout'], { cwd }));
    expect(stdout).toContain('Louder.');
  });

  test('lists everything, and suggests a name', async () => {
    expect((await play(['doc'])).stdout).toMatch(
      /^Modules:[^]* k8s_raw [^]*Filters:[^]* to_yaml[^]*Tests:[^]*Lookups:[^]* pipe /,
    );
    expect(await play(['doc', 'lineinfle'])).toMatchObject({ code: 1, stderr: expect.stringContaining('lineinfile') });
  });
});

describe('play schema', () => {
  let accepts: ReturnType<Ajv['compile']>;
  beforeAll(async () => {
    const { stdout } = await inFolder({ 'library/mine': '#!/bin/sh' }, (cwd) => play(['schema'], { cwd }));
    accepts = new Ajv({ strict: false, inlineRefs: false, code: { optimize: false } }).compile(JSON.parse(stdout));
  });

  test('accepts the playbooks and task files of the cases in which Ansible met no failure', () => {
    const refused: string[] = [];
    let count = 0;
    for (const name of caseNames()) {
      const { files = {}, argv, expect: outcome, command = 'run' } = readCase(name);
      const hasOwnModules = Object.keys(files).some((path) => /(library|modules|action_plugins)\//.test(path));
      if (
        command !== 'run' ||
        outcome?.exit !== 0 ||
        hasOwnModules ||
        /ignored|rescued/.test(JSON.stringify(outcome.recap ?? ''))
      )
        continue;
      for (const [path, text] of Object.entries(files)) {
        if (
          typeof text !== 'string' ||
          !/\.ya?ml$/.test(path) ||
          !((argv.includes(path) && argv[argv.indexOf(path) - 1] !== '-i') || /(tasks|handlers)\//.test(path))
        )
          continue;
        let document: unknown;
        try {
          document = load(text);
        } catch {
          continue;
        }
        count++;
        if (!accepts(document)) refused.push(`${name}/${path}`);
      }
    }
    expect(refused).toEqual([]);
    expect(count).toBeGreaterThan(100);
  });

  test.each([
    ['{hosts: all, become: "{{ a }}", tasks: [{file: {state: "{{ a }}", recurse: yes}}, {mine: {a: 1}}]}', true],
    ['{hosts: all, becom: true}', false],
    ['{hosts: all, tasks: [{block: [{fiel: {}}]}]}', false],
    ['{file: {path: a, state: dierctory}}', false],
    ['{ansible.builtin.file: {onwer: me}}', false],
    ['{ping: , become: perhaps}', false],
    ['{ping: , loop: [], loop_control: {lable: a}}', false],
  ])('%s is valid: %s', (text, isValid) => {
    expect(accepts([load(text)])).toBe(isValid);
  });
});

test('play init writes a project that runs, and never overwrites', () =>
  inFolder({}, async (folder) => {
    const cwd = join(folder, 'new');
    expect((await play(['init', 'new'], { cwd: folder })).code).toBe(0);
    for (const [command, code] of [
      ['validate', 0],
      ['plan', 3],
      ['run', 0],
      ['plan', 0],
    ] as const)
      expect(await play([command, 'site.yml'], { cwd })).toMatchObject({ code, stderr: '' });
    expect(readFileSync(join(cwd, 'out/demo/index.html'), 'utf8')).toContain('Hello from demo');
    writeFileSync(join(cwd, 'site.yml'), 'mine');
    expect((await play(['init'], { cwd })).code).toBe(1);
    expect((await play(['init', 'site.yml'], { cwd })).stderr).toContain('site.yml is a file.');
    expect(readFileSync(join(cwd, 'site.yml'), 'utf8')).toBe('mine');
  }));

test.concurrent.each(['validate', 'render', 'plan', 'test'])(
  'play %s does not pass with a mistyped inventory',
  (command) =>
    inFolder({ 'site.yml': '- hosts: web' }, async (cwd) => {
      const ran = await play([command, 'site.yml', '-i', 'web1,', '-i', 'inventry'], { cwd });
      expect(ran).toMatchObject({ code: 5, stdout: '', stderr: expect.stringContaining('no inventory at inventry.') });
    }),
);

test("play help COMMAND prints that command's help", async () => {
  expect(await play(['help', 'release', 'adopt'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('--undo'),
  });
});

/** Each line is typed into an interactive shell, in a terminal. `play` then only logs what the line had become. */
describe.concurrent.each([
  ['bash', 'bash --norc -i', ''],
  ['zsh', 'zsh -f -i', 'autoload -U compinit; compinit -u -D'],
])('play completion %s', (shell, start, setup) => {
  test.skipIf(lacks(shell, 'script'))('completes commands, flags, choices, names and files', () => {
    const typed = [
      'valid\t',
      'run --list-ho\tsi\t',
      'plan --format mark\t',
      'vault rek\t--new-vault-i\t',
      'doc lineinf\t',
      'completion z\t',
    ];
    const files = {
      'site.yml': '',
      'bin/play': `#!/bin/sh\ncase "$*" in "completion ${shell}" | *--names) [ -t 1 ] || exec ${PLAY.join(' ')} "$@" ;; esac\necho "$*" >>log`,
      setup: `${setup}\nsource <(play completion ${shell})`,
    };
    return inFolder(files, async (cwd) => {
      const stdin = ['source ./setup', ...typed.map((line) => `play ${line}`), 'exit', ''].join('\n');
      await execute(['script', '-qec', start, '/dev/null'], {
        cwd,
        stdin,
        env: { PATH: `${cwd}/bin:${process.env.PATH}`, HOME: cwd, TERM: 'xterm' },
      });
      expect(readFileSync(join(cwd, 'log'), 'utf8').trim().split('\n')).toEqual([
        'validate',
        'run --list-hosts site.yml',
        'plan --format markdown',
        'vault rekey --new-vault-id',
        'doc lineinfile',
        'completion zsh',
      ]);
    });
  });
});
