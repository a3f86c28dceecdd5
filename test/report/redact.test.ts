import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inFolder, play } from '../support/play.js';
import { playOf } from '../support/run.js';

const SECRET = 'c0rrect "horse"';

test('a vaulted value is masked wherever it is shown, and reaches the host whole', () => {
  const tasks = `
    - debug: {msg: "{{ [word, word | to_json, word | b64encode, {word: 1}] }}"}
    - {command: "echo {{ item | quote }}", loop: ["{{ word }}"], register: echoed}
    - copy: {content: "{{ echoed.results[0].stdout }}", dest: out}
    - {fail: {msg: "no {{ word }}"}, ignore_errors: true}
    - {file: {path: out, state: "{{ word }}"}, ignore_errors: true}
    - {include_tasks: empty.yml, loop: ["{{ word }}"]}
    - set_stats: {data: {word: "{{ word }}"}}
    - {meta: noop}
    - {command: "true", notify: "{{ word }}"}`;
  const files = { ...playOf(tasks), 'empty.yml': '', 'host_vars/h1.yml': `word: '${SECRET}'\n`, pw: 'password' };
  return inFolder(files, async (cwd) => {
    await play(['vault', 'encrypt', 'host_vars/h1.yml', '--vault-password-file', 'pw'], { cwd });
    const flags = ['-i', 'h1,', '-c', 'local', '-vvvv', '--diff', '--vault-password-file', 'pw'];
    const { output } = await play(['run', 'site.yml', ...flags], { cwd, env: { ANSIBLE_LOG_PATH: 'log' } });
    for (const shown of [output, readFileSync(join(cwd, 'log'), 'utf8')]) {
      expect(shown).toContain("The requested handler '********'");
      expect(shown).toContain('(item=********)');
      expect(shown).not.toMatch(/c0rrect|YzBycmVjd/);
    }
    expect(readFileSync(join(cwd, 'out'), 'utf8')).toBe(SECRET);
  });
});

test("a host's escape codes are spelt out", async () => {
  const { stdout } = await play(['adhoc', 'localhost', '-m', 'shell', '-a', String.raw`printf 'a\033[2J\rb\302\233c'`]);
  expect(stdout).toContain(String.raw`a\x1b[2J\x0db\x9bc`);
});
