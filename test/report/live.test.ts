import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { lacks } from '../support/needs.js';
import { playOf } from '../support/run.js';
import { inTerminal } from '../support/terminal.js';

const run = (hosts: number) => [
  'run',
  'site.yml',
  '-c',
  'local',
  '-i',
  Array.from({ length: hosts }, (_, n) => `h${n + 1},`).join(''),
];

describe.skipIf(lacks('tmux'))('on a terminal', () => {
  test('shows who is still working and their output, then failures and the recap', () => {
    const files = playOf(`
      - {name: Write, copy: {content: "new\\n", dest: "{{ inventory_hostname }}"}, diff: true, when: inventory_hostname == 'h1'}
      - {name: Build, shell: "echo compiling; until test -e go -o {{ inventory_hostname }} = h1; do sleep 0.05; done"}
      - {name: Check, shell: "echo why >&2; test {{ inventory_hostname }} = h1"}`);
    return inTerminal(files, run(2), async ({ folder, seen }) => {
      expect(await seen(/Build {2}1\/2: 1 changed\n.*h2 {2}\d\.\ds\n +compiling/)).toContain('+new');
      expect(await seen('new', { colours: true })).toMatch(/\x1b\[32m *\+new/);
      writeFileSync(join(folder, 'go'), '');
      const screen = await seen('exit 2 echo');
      expect(screen).not.toContain('compiling');
      expect(screen).toMatch(/✖ Check +1 failed, 1 changed[^]*why[^]*Failures\n {2}h2: Check \(site.yml:6\)/);
      expect(screen).toContain('h2: ok=1 changed=1 failed=1 skipped=1');
    });
  });

  test('stays short for 1,000 hosts, and plain under NO_COLOR', () => {
    const files = playOf(`- debug: {msg: hello}\n- {fail: {msg: odd}, when: "inventory_hostname is search('7$')"}`);
    const look = async ({ seen }) => {
      const screen = await seen('exit 2', { colours: true });
      expect(screen).toMatch(/^\nPLAY all {2}\(1,000 hosts\)[^]*all hosts:\n +hello[^]*h7, h17, h27, h37 and 96 more/);
      expect(screen).not.toContain('\x1b');
    };
    return inTerminal(files, run(1000), look, 'NO_COLOR=1');
  });

  test('gives way to a prompt', () =>
    inTerminal(
      playOf('- {pause: {prompt: Name}, register: r}\n- debug: {var: r.user_input}'),
      run(1),
      async ({ seen, press }) => {
        await seen('Name:');
        await press('blue', 'Enter');
        expect(await seen('exit 0 echo')).toContain('r.user_input: blue');
      },
    ));

  test.each(['shell: echo waiting; sleep 60', 'pause: {prompt: waiting, echo: false}'])(
    'Ctrl-C during %s gives the recap and a sane terminal',
    (task) =>
      inTerminal(playOf(`- debug: {}\n- ${task}`), run(1), async ({ seen, press }) => {
        await seen('waiting');
        await press('C-c');
        expect(await seen('exit 99 echo')).toMatch(/h1: ok=1 changed=0\n.*User interrupted execution/);
      }),
  );
});
