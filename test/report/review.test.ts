import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inFolder, play } from '../support/play.js';
import { playOf } from '../support/run.js';

const files = {
  old: 'old\n',
  ...playOf(`
    - {name: Write, copy: {content: "\`\`\`new\\n", dest: old}}
    - {name: Ask, command: touch ran, register: answer}
    - {name: Keep, set_fact: {kept: "{{ answer.stdout }}"}}
    - {name: Use, debug: {}, when: kept == 'yes'}
    - {name: Unrelated, debug: {}}
    - {name: Remove, file: {path: old, state: absent}, when: inventory_hostname == 'h2'}`),
};

function plan(project: Record<string, string>, ...flags: string[]) {
  return inFolder(project, async (cwd) => {
    const ran = await play(['plan', 'site.yml', '-i', 'h1,h2', '-c', 'local', ...flags], { cwd });
    expect(existsSync(join(cwd, 'ran'))).toBe(false);
    return ran;
  });
}

test('groups hosts, and follows what a skipped command leaves unknown', async () => {
  const { code, stdout } = await plan(files, '--format', 'json');
  expect(code).toBe(3);
  expect(JSON.parse(stdout)).toMatchObject({
    deletions: [{ task: 'Remove', hosts: ['h2'] }],
    changes: [{ task: 'Write', hosts: ['h1', 'h2'], diff: expect.stringContaining('-old\n+```new') }],
    unpredicted: [
      { task: 'Ask', reason: 'it does not run in a check' },
      { task: 'Keep', reason: expect.stringContaining("'answer'") },
      { task: 'Use', reason: expect.stringContaining("'kept'") },
    ],
    failures: [],
  });
});

test('puts deletions first, in text and in Markdown that a diff cannot break out of', async () => {
  expect((await plan(files)).stdout).toMatch(
    /^Deletions\n {2}Remove {2}site.yml:9\n[^]*Changes[^]*1 deletion, 1 change, 3 not predicted.\n$/,
  );
  expect((await plan(files, '--format', 'markdown')).stdout).toMatch(
    /^## Plan[^]*### Deletions[^]*### Changes[^]*\n````diff\n[^]*\+```new\n````\n/,
  );
});

test.each([
  ['- debug: {}', 0, 'No changes.\n'],
  ['- fail: {msg: broken}', 2, expect.stringContaining('broken')],
  ['- nonsense: {}', 4, ''],
])('%s exits with %i', async (tasks, code, stdout) => {
  expect(await plan(playOf(tasks))).toMatchObject({ code, stdout });
});
