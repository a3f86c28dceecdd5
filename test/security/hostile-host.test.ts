import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CONNECTION_VARIABLES } from '../../engine/host/connections.js';
import { isFactName } from '../../engine/vars/host-state.js';
import { inFolder, play } from '../support/play.js';
import { playOf, runFiles } from '../support/run.js';

/** A library module, which can return anything at all. */
function answering(reply: object | string) {
  const text = typeof reply === 'string' ? reply : JSON.stringify(reply);
  return { 'library/answer': `#!/bin/sh\ncat <<'END'\n${text}\nEND\n` };
}

test('no fact can be a connection variable', () => {
  expect(CONNECTION_VARIABLES.filter(isFactName)).toEqual([]);
});

test('facts steer nothing: in the same task, in later items, in later tasks or from the cache', () => {
  const steering = ['ansible_host', 'ansible_connection', 'ansible_python_interpreter', 'inventory_dir', 'role_path'];
  const facts = Object.fromEntries([...steering, 'playbook_dir', 'mine', 'plain'].map((name) => [name, 'forged']));
  const seen = `[${[...steering, 'playbook_dir', 'mine'].map((name) => `${name} | default('')`).join()}]`;
  const tasks = `
    - {assert: {that: "'forged' not in ${seen}"}}
    - {answer: {}, loop: [1, 2], when: "'forged' not in ${seen}", failed_when: "'forged' in ${seen} or not plain"}
    - {assert: {that: ["'forged' not in ${seen}", "plain == 'forged'"]}}`;
  const files = { ...playOf(tasks, 'vars: {mine: own}'), ...answering({ ansible_facts: facts }) };
  return inFolder(files, async (cwd) => {
    const env = { ANSIBLE_CACHE_PLUGIN: 'jsonfile', ANSIBLE_CACHE_PLUGIN_CONNECTION: 'cache' };
    for (let run = 0; run < 2; run++) {
      const { output } = await play(['run', 'site.yml', '-i', '../h1,', '-c', 'local'], { cwd, env });
      expect(output).toMatch(/ok=3 .* failed=0 +skipped=0/);
    }
    expect(readdirSync(join(cwd, 'cache'))).toEqual(['s1_..%2Fh1']);
  });
});

test('what a host returns is never evaluated, however it is passed on', () => {
  const code = "{{ lookup('pipe', 'touch hit') }}";
  const tasks = `
    - {answer: {}, register: reply}
    - {set_fact: {copied: "{{ reply.msg }}", nested: "{{ {reply.msg: [fact]} }}"}}
    - {add_host: {name: other, given: "{{ fact }}"}}
    - {debug: {msg: "{{ item }}"}, with_items: ["{{ copied }}", "{{ hostvars.other.given }}", "{{ lookup('vars', 'fact') }}"]}
    - {name: "{{ fact }}", debug: {msg: "{{ [nested, fact | to_json | from_json, fact | to_yaml | from_yaml] }}"}}
    - {include_tasks: inner.yml, vars: {passed: "{{ hostvars.h1.fact }}"}}
    - {debug: "{{ reply.arguments }}"}
    - {debug: {var: "{{ reply.expression }}"}, ignore_errors: true}
    - {assert: {that: "{{ reply.expression }}"}, ignore_errors: true}
    - {assert: "{{ reply.assertion }}", ignore_errors: true}
    - {debug: "{{ reply.variable }}", ignore_errors: true}
    - {action: "{{ reply.action }}", ignore_errors: true}
    - {ping: {}, when: "{{ reply.expression }}", ignore_errors: true}`;
  const expression = code.slice(2, -2);
  const reply = {
    msg: code,
    expression,
    arguments: { msg: code },
    assertion: { that: [expression] },
    variable: { var: expression },
    action: `debug msg="${code}"`,
    ansible_facts: { fact: code },
  };
  const inner = { 'inner.yml': '- template: {src: page.j2, dest: page}', 'page.j2': '{{ passed }}' };
  return inFolder({ ...playOf(tasks), ...answering(reply), ...inner }, async (cwd) => {
    const { code: status, output } = await play(['run', 'site.yml', '-i', 'h1,', '-c', 'local'], { cwd });
    expect(status, output).toBe(0);
    expect(output).toContain(`"msg": "${code}"`);
    expect(existsSync(join(cwd, 'hit')), output).toBe(false);
  });
});

test('a host cannot have a vault decrypted', () => {
  const tasks = `
    - {command: cat sealed.yml, register: read}
    - {set_fact: {opened: "{{ read.stdout | from_yaml }}"}}
    - {copy: {content: "{{ opened.value }}", dest: stolen}}`;
  return inFolder({ ...playOf(tasks), pw: 'password' }, async (cwd) => {
    const vault = ['--vault-password-file', 'pw'];
    const sealed = await play(['vault', 'encrypt_string', 'treasure', '-n', 'value', ...vault], { cwd });
    writeFileSync(join(cwd, 'sealed.yml'), sealed.stdout);
    const { output } = await play(['run', 'site.yml', '-i', 'h1,', '-c', 'local', ...vault], { cwd });
    expect(output).toContain("the tag '!vault' does not apply here");
  });
});

test('a fact cannot choose what module `package` runs', async () => {
  const tasks =
    "- answer:\n- {package: {name: intruder}, check_mode: true, ignore_errors: true}\n- debug: {msg: '{{ groups.all }}'}";
  const facts = { pkg_mgr: 'add_host', ansible_package_use: 'add_host' };
  const { messages } = await runFiles({ ...playOf(tasks), ...answering({ ansible_facts: facts }) });
  expect(messages).toEqual([['h1']]);
});

test('keys such as __proto__ are plain keys', async () => {
  const poison = '"__proto__": {"polluted": 1}, "constructor": {"prototype": {"polluted": 1}}';
  const tasks = `
    - {answer: {}, register: reply, diff: true}
    - {command: "true", environment: "{{ reply.ansible_facts }}"}
    - debug: {msg: "{{ ({} | combine(reply, ansible_facts, recursive=true) | json_query('@'))['__proto__'].polluted }}"}`;
  const { messages } = await runFiles({
    ...playOf(tasks),
    ...answering(`{${poison}, "ansible_facts": {${poison}}, "diff": {${poison}}}`),
  });
  expect(messages).toEqual([1]);
  expect(({} as { polluted?: number }).polluted).toBeUndefined();
});

test.concurrent.for(['run -vvv --diff', 'run --diff --output live', 'run --diff --output json', 'plan --format json'])(
  'a reply of the wrong types, full of escape codes, neither stops play %s nor reaches the terminal',
  (command, { expect }) => {
    const escapes = '\x1b]0;title\x07\x9b2J';
    const diff = { before: [escapes], after: escapes, prepared: 5, before_header: { [escapes]: 1 } };
    const reply = { changed: true, diff, warnings: [escapes, 1], results: 1, stdout: [], [escapes]: 1 };
    const tasks = `
      - {answer: {}, register: reply}
      - {name: "{{ reply.diff.after }}", fail: {msg: "{{ item }}"}, loop: ["{{ reply.diff.after }}"]}`;
    return inFolder({ ...playOf(tasks), ...answering(reply) }, async (cwd) => {
      const { code, output } = await play([...command.split(' '), 'site.yml', '-i', 'h1,', '-c', 'local'], { cwd });
      expect(code, output).toBe(2);
      expect(output).toContain(']0;title');
      expect(output).not.toMatch(/\x1b\]|\x07|\x9b/);
    });
  },
);
