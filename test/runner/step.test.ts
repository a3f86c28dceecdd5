import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { lacks } from '../support/needs.js';
import { playOf } from '../support/run.js';
import { inTerminal } from '../support/terminal.js';

const NAMES = ['one', 'two', 'three', 'four', 'five'];
const files = playOf(NAMES.map((name) => `- {name: ${name}, command: touch ${name}}`).join('\n'));
const args = ['run', 'site.yml', '-c', 'local', '-i', 'h1,h2', '--step'];
const question = (name: string) => new RegExp(`Perform task: TASK: ${name} \\(N\\)o/\\(y\\)es/\\(c\\)ontinue:`);
const done = (folder: string) => NAMES.filter((name) => existsSync(join(folder, name)));

describe.skipIf(lacks('tmux'))('--step on a terminal', () => {
  test('asks once a task for all hosts, takes Enter as no, and stops asking after c', () =>
    inTerminal(files, args, async ({ folder, seen, press }) => {
      for (const [index, answer] of ['n', 'Y', '', 'c'].entries()) {
        await seen(question(NAMES[index]!));
        await press(answer, 'Enter');
      }
      expect(await seen('exit 0 echo')).not.toMatch(question('five'));
      expect(done(folder)).toEqual(['two', 'four', 'five']);
    }));

  test('Ctrl-C at the question ends the run, and leaves the terminal as it was', () =>
    inTerminal(files, args, async ({ folder, seen, press }) => {
      await seen(question('one'));
      await press('C-c');
      await seen(/exit [1-9]\d* echo/);
      expect(done(folder)).toEqual([]);
    }));
});
