import { expect, test } from 'vitest';
import { inFolder, play } from '../support/play.js';

/** Each problem as `file:line severity message hint`. */
function problemsIn(files: Record<string, string>, flags = ['-i', 'hosts']) {
  return inFolder({ hosts: '[web]\nweb1 http_port=80\n', ...files }, async (cwd) => {
    const { stdout } = await play(['validate', 'site.yml', '--json', ...flags], { cwd });
    return JSON.parse(stdout).problems.map(
      ({ severity, location, message, hint }) =>
        `${location.file.replace(`${cwd}/`, '')}:${location.line} ${severity} ${message} ${hint ?? ''}`,
    );
  });
}

const matching = (...patterns: RegExp[]) => patterns.map((pattern) => expect.stringMatching(pattern));

const READING = `- hosts: web
  vars: {size: "{{ size | default(1) }}"}
  tasks:
  - {command: uptime, register: uptime_out}
  - debug: {var: uptme_out.stdout}
  - debug: {msg: "{{ region }} {{ ansible_os_famly }}"}
  - debug: {msg: "{{ item }}"}
  - {debug: {msg: "{{ item }}"}, loop: [1], loop_control: {loop_var: each}}
  - {template: {src: a.j2, dest: /a}, when: uptime_out is changed}`;

test('names the variables that nothing defines', async () => {
  expect(await problemsIn({ 'site.yml': READING, 'templates/a.j2': '\n{{ http_prot }} {{ optional }}' })).toEqual(
    matching(
      /^site.yml:2 warning 'size' is defined in terms of itself/,
      /^site.yml:5 warning Nothing defines 'uptme_out'. Did you mean 'uptime_out'/,
      /^site.yml:6 warning Nothing defines 'region'. Set it/,
      /^site.yml:6 warning Nothing defines 'ansible_os_famly'. Did you mean 'ansible_os_family'/,
      /^site.yml:7 warning Nothing defines 'item'/,
      /^site.yml:8 warning Nothing defines 'item'/,
      /^templates\/a.j2:2 warning Nothing defines 'http_prot'. Did you mean 'http_port'/,
    ),
  );
});

test('without an inventory, names only what looks like a typo', async () => {
  const problems = (await problemsIn({ 'site.yml': READING, 'templates/a.j2': '' }, [])).join();
  expect(problems).toContain('uptme_out');
  expect(problems).not.toContain('region');
});

test('knows every way in which a variable or a group comes to be', async () => {
  const files = {
    'site.yml': `- hosts: web
  vars_files: [more.yml]
  vars_prompt: [{name: asked}]
  roles: [{role: app, param: 1}]
  tasks:
  - set_fact: {fact: 1}
  - add_host: {name: new, groups: added, given: 1}
  - debug: {msg: "{{ [filed, asked, fact, extra, usual, http_port, omit, groups, ansible_eth0, maybe | d] }}"}
  - {include_tasks: inner.yml, loop: [1], loop_control: {index_var: at}}
  - {template: {src: outer.j2, dest: /a, mode: 0644}}
- {hosts: added, tasks: [debug: {var: given}]}`,
    'more.yml': 'filed: 1\nunused: "{{ elsewhere }}"',
    'inner.yml': '- debug: {msg: "{{ item }} {{ at }}"}',
    'templates/outer.j2': '{% for row in [1] %}{% include "row.j2" %}{% endfor %}{% include "no" ignore missing %}',
    'templates/row.j2': '{{ row }}',
    'roles/app/defaults/main.yml': 'usual: 1',
    'roles/app/tasks/main.yml': '- debug: {var: param}',
  };
  expect(await problemsIn(files, ['-i', 'hosts', '-e', 'extra=1'])).toEqual([]);
});

test('checks values, files and keywords that a run would meet only half way', async () => {
  const files = {
    'site.yml': `- hosts: wbe
  serial: one
  order: random
  strategy: fre
  connection: locl
  roles: [{role: app, workers: four}]
  tasks:
  - file: {path: a, mode: 644}
  - file: {path: a, mode: "0648"}
  - lineinfile: {path: a, line: "{{ lookup('file', 'mtod') }}", regexp: "(a"}
  - template: {src: a.j2, dest: a, validate: nginx -t}
  - copy: {src: motd, content: a, dest: a}
  - script: setpu.sh --fast
  - {ping: {}, loop: admins}
  - ping: {when: true}
  - import_tasks: user.yml
  - ping: {data: a, data: b}
  - k8s_raw:
      definition:
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: a}
        spec:
          selector: {matchLabels: {app: a}}
          template: {metadata: {labels: {app: b}}, spec: {containers: [{name: a, image: a}]}}`,
    hosts: '[web]\nweb1\n[web:var]\n',
    'users.yml': '[]',
    'files/motd': '',
    'files/setup.sh': '',
    'templates/a.j2': '{% include "extra.j2" %}\n{% include "extar.j2" %}',
    'templates/extra.j2': '{{ 1 | qoute }}',
    'roles/app/meta/argument_specs.yml': 'argument_specs: {main: {options: {workers: {type: int}}}}',
  };
  expect(await problemsIn(files)).toEqual(
    matching(
      /^hosts:3 error Failed to parse inventory/,
      /^site.yml:1 warning .* no host or group named 'wbe'. Did you mean 'web'/,
      /^site.yml:2 error .*'serial'/,
      /^site.yml:3 error .*'order'/,
      /^site.yml:4 unsupported .*'strategy'/,
      /^site.yml:5 warning .*'locl'. Did you mean 'local'/,
      /^site.yml:6 error The role 'app' refuses this: argument 'workers'/,
      /^site.yml:8 warning The mode 644 .* 01204. Write "0644"/,
      /^site.yml:9 error mode must be in octal/,
      /^site.yml:10 warning Could not find or access 'mtod' Did you mean 'motd'/,
      /^site.yml:10 error Invalid regular expression/,
      /^site.yml:11 error validate must contain %s/,
      /^site.yml:12 error src and content are mutually exclusive/,
      /^site.yml:13 error Could not find or access 'setpu.sh' Did you mean 'setup.sh'/,
      /^site.yml:14 error loop needs a list/,
      /^site.yml:15 error .* 'when' is a keyword of the task/,
      /^site.yml:16 error Could not find .* Did you mean 'users.yml'/,
      /^site.yml:17 warning Found duplicate mapping key 'data'/,
      /^site.yml:24 error .* the selector's label 'app' does not match/,
      /^templates\/a.j2:2 warning Could not find the template 'extar.j2' Did you mean 'extra.j2'/,
      /^templates\/extra.j2:1 error No filter named 'qoute'/,
    ),
  );
});

test('says what to write in place of an old keyword or a misspelt entry point', async () => {
  const site = '- hosts: web\n  sudo: true\n  tasks: [include_role: {name: app, tasks_from: user}]';
  expect(await problemsIn({ 'site.yml': site, 'roles/app/tasks/users.yml': '[]' })).toEqual(
    matching(/^site.yml:2 error .* It is now called 'become'/, /^site.yml:3 error .* Did you mean 'users.yml'/),
  );
});
