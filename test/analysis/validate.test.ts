import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lacks, ORACLE } from '../support/needs.js';
import { inFolder, play } from '../support/play.js';
import { playOf } from '../support/run.js';

function validate(files: Record<string, string>, flags: string[] = [], env = {}) {
  return inFolder(files, async (cwd) => {
    const { code, stdout } = await play(['validate', 'site.yml', '--json', ...flags], { cwd, env });
    const problems: string[] = JSON.parse(stdout).problems.map(({ severity, location, message, hint }) => {
      return `${location.file.replace(`${cwd}/`, '')}:${location.line}:${location.column} ${severity} ${message} ${hint ?? ''}`;
    });
    return { code, problems, touched: existsSync(join(cwd, 'touched')) };
  });
}

test('reports every problem at once, through roles and includes', async () => {
  const { code, problems } = await validate(
    {
      'site.yml': `- hosts: all
  becom: true
  roles: [web, wbe]
  tasks:
  - {debug: {}, wen: false}
  - lineinfle: {}
  - file: {path: a, state: dierctory, recurse: maybe, onwer: me}
  - {command: "true", notify: restrat, when: a ==}
  - debug: {msg: "{{ a | to_jsno }} {{ lookup('fiel', 'a') }}"}
  - copy: {src: nowhere, dest: /a}
  - include_tasks: "{{ item }}.yml"
    loop: [more]
  - acme.cloud.server: {}
  handlers: [{name: restart, command: "true"}]`,
      'more.yml': '- user: {}\n- import_tasks: gone.yml',
      'group_vars/all.yml': 'fine: 1\nbroken: "{{ a"',
      'roles/web/tasks/main.yml':
        '- template: {src: a.j2, dest: /a}\n- include_tasks: "on-{{ ansible_facts.system }}.yml"',
      'roles/web/tasks/on-Linux.yml': '- debug: {var: a, msg: b}',
      'roles/web/templates/a.j2': 'a\n{{ a is defnied }}',
    },
    ['-i', 'h1,'],
  );
  expect(code).toBe(4);
  expect(problems).toEqual(
    [
      /^group_vars\/all.yml:2:\d+ error Syntax error/,
      /^more.yml:1:3 error missing required arguments: name/,
      /^more.yml:2:17 warning Could not find/,
      /^roles\/web\/tasks\/on-Linux.yml:1:11 error parameters are mutually exclusive/,
      /^roles\/web\/templates\/a.j2:2:\d+ error No test named 'defnied' Did you mean 'defined'/,
      /^site.yml:2:3 error 'becom' is not a valid attribute for a Play Did you mean 'become'/,
      /^site.yml:3:16 error the role 'wbe' was not found.* Did you mean 'web'/,
      /^site.yml:5:17 error conflicting.* Did you mean 'when'/,
      /^site.yml:6:5 error couldn't resolve.* Did you mean 'lineinfile'/,
      /^site.yml:7:21 error value of state.* Did you mean 'directory'/,
      /^site.yml:7:39 error argument 'recurse' is of type str/,
      /^site.yml:7:55 error Unsupported parameters.* Did you mean 'owner'/,
      /^site.yml:8:31 error The requested handler 'restrat'.* Did you mean 'restart'/,
      /^site.yml:8:\d+ error Syntax error/,
      /^site.yml:9:26 error No filter named 'to_jsno' Did you mean 'to_json'/,
      /^site.yml:9:\d+ error No lookup named 'fiel' Did you mean 'file'/,
      /^site.yml:10:17 error Could not find or access 'nowhere'/,
      /^site.yml:13:5 unsupported .*acme.cloud.server/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test('passes what only a run can settle, and runs no lookup that has effects', async () => {
  const tasks = `
    - file: {path: a, state: "{{ wanted }}", recurse: "{{ deep }}"}
    - copy: {dest: a, src: "{{ s | d(omit) }}", content: "{{ c | d(omit) }}"}
    - file: "{{ all_of_it }}"
    - {file: {state: touch}, module_defaults: {file: {path: a}}}
    - copy: {src: on-host, dest: a, remote_src: true}
    - include_tasks: "{{ lookup('pipe', 'touch touched') }}"
    - {command: "true", notify: "{{ any }}"}`;
  expect(await validate(playOf(tasks))).toEqual({ code: 0, problems: [], touched: false });
});

test('exits with 1 when the only problem is what play cannot run', async () => {
  expect((await validate(playOf('- acme.cloud.server: {}'))).code).toBe(1);
});

test('prints the place, the line and the suggestion', () =>
  inFolder(playOf('- debug: {mgs: x}'), async (cwd) => {
    expect((await play(['validate', 'site.yml'], { cwd })).stdout).toBe(
      `site.yml:4:13: error: Unsupported parameters for (debug) module: mgs
  4   - debug: {mgs: x}
                ^ column 13
  Did you mean 'msg'?

1 error, 0 that play cannot run, 0 warnings.
`,
    );
  }));

test.skipIf(lacks('ansible'))("raises no false error on the roles in the ansible package's collections", async () => {
  const root = join(ORACLE, 'lib/python3.12/site-packages/ansible_collections');
  const inside = (...parts: string[]) =>
    (existsSync(join(root, ...parts, '.')) ? readdirSync(join(root, ...parts), { withFileTypes: true }) : [])
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => name);
  const roles = inside().flatMap((space) =>
    inside(space).flatMap((name) => inside(space, name, 'roles').map((role) => `${space}.${name}.${role}`)),
  );
  const playbook = roles.map((role) => `- {hosts: all, roles: [${role}]}`).join('\n');
  const { problems } = await validate({ 'site.yml': playbook }, [], { ANSIBLE_COLLECTIONS_PATH: root });
  expect(roles.length).toBeGreaterThan(100);
  // This one is real: the condition opens with one kind of quote and closes with the other.
  expect(problems.filter((problem) => / error /.test(problem))).toEqual([
    expect.stringMatching(/zabbix_agent\/tasks\/api.yml:23:.*closing quote/),
  ]);
});

test('an unknown argument that may be omitted is only a warning', async () => {
  const { code, problems } = await validate(
    playOf(`- command: {cmd: "true", warn: "{{ false if ansible_version.minor < 14 else omit }}"}`),
  );
  expect(code).toBe(0);
  expect(problems).toEqual([expect.stringMatching(/ warning Unsupported parameters .* warn/)]);
});
