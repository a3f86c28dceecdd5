import { expect, test } from 'vitest';
import { lacks } from '../support/needs.js';
import { execute, inFolder, play } from '../support/play.js';
import { playOf } from '../support/run.js';

const files = playOf(`
  - {name: 'a <b> & "c"', debug: {msg: [12345678901234567890, 1.0]}}
  - {debug: {}, when: false}
  - {name: noisy, shell: "printf '\\\\033<x>'; exit {{ item }}", loop: [0, 3]}`);
const args = ['run', 'site.yml', '-i', 'h1,', '-c', 'local'];

test('--output json gives one event a line, with exact numbers', () =>
  inFolder(files, async (cwd) => {
    const { stdout, stderr } = await play([...args, '--output', 'json'], { cwd });
    const events = stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(stdout).toContain('"msg":[12345678901234567890,1.0]');
    expect(stderr).toBe('');
    expect(events.find(({ status }) => status === 'failed')).toMatchObject({
      version: 1,
      type: 'item-result',
      host: 'h1',
      label: 3,
      task: { name: 'noisy', location: { line: 6 } },
      result: { rc: 3, stdout: '\x1b<x>' },
    });
    expect(events.at(-1)).toMatchObject({ type: 'recap', hosts: { h1: { ok: 1, failed: 1, skipped: 1 } } });
  }));

test.skipIf(lacks('xmllint'))('--junit writes XML that a real parser reads', () =>
  inFolder(files, async (cwd) => {
    await play([...args, '--junit', 'out/report.xml'], { cwd });
    const query = 'concat(//@tests, //@failures, //@skipped, " ", //testcase/@name, " ", //failure/@message)';
    const { stdout } = await execute(['xmllint', '--xpath', query, 'out/report.xml'], { cwd });
    expect(stdout.trim()).toBe('311 a <b> & "c" Task failed: Module failed: non-zero return code');
  }),
);
