import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { arg, defineModule } from '../../engine/index.js';
import { inFolder } from '../support/play.js';
import { playOf, runFiles } from '../support/run.js';

async function mostAtOnce(task: string, options = {}, keywords = '') {
  let [now, most] = [0, 0];
  const work = defineModule({
    name: 'work',
    summary: 'Take a moment.',
    args: { restart: arg.bool('', { default: false }), path: arg.str('') },
    disrupts: ({ restart }) => restart,
    lock: ({ path }) => path,
    plan: () => ({
      async apply() {
        most = Math.max(most, ++now);
        await sleep(20);
        now--;
        return { changed: true };
      },
    }),
  });
  const { exitCode } = await runFiles(playOf(task, keywords), { hosts: 12, modules: [work], ...options });
  expect(exitCode).toBe(0);
  return most;
}

test.each([
  ['every host works at once', '- work: {}', {}, 12],
  ['forks limits them', '- work: {}', { forks: 3 }, 3],
  ['throttle limits them', '- {work: {}, throttle: 2}', {}, 2],
  ['a restart keeps to five', '- work: {restart: true}', {}, 5],
  ['a restart follows forks that the user set', '- work: {restart: true}', { forks: 8 }, 8],
  ['edits of one path on one machine take turns', '- work: {path: a}', {}, 1],
  ['edits of different paths do not', '- work: {path: "{{ inventory_hostname }}"}', {}, 12],
])('%s', async (_, task, options, expected) => {
  expect(await mostAtOnce(task, options)).toBe(expected);
});

test.each([
  ['- {work: {}, throttle: 2}', 2],
  ['- work: {restart: true}', 5],
])('under the free strategy, %s still holds', async (task, expected) => {
  expect(await mostAtOnce(task, {}, 'strategy: free')).toBe(expected);
});

test('an abort stops running commands and gives the recap so far', () =>
  inFolder({}, async (folder) => {
    const controller = new AbortController();
    const { exitCode, events, hosts } = await runFiles(
      playOf(`
        - debug: {}
        - shell: echo $$ >${folder}/pid; echo started; exec sleep 600
        - shell: touch ${folder}/next`),
      { signal: controller.signal, onEvent: (event) => event.type === 'progress' && controller.abort() },
    );
    const pid = readFileSync(join(folder, 'pid'), 'utf8').trim();
    expect([exitCode, hosts['h1']!.ok]).toEqual([99, 1]);
    expect(events.slice(-2).map(({ type }) => type)).toEqual(['recap', 'error']);
    expect([`/proc/${pid}/exe`, join(folder, 'next')].filter((path) => existsSync(path))).toEqual([]);
  }));

test('max_fail_percentage lets an always finish, and then stops', async () => {
  const tasks = `
    - block: [{fail: {}, when: inventory_hostname == 'h1'}]
      always: [{debug: {msg: always}}]
    - debug: {msg: after}`;
  const { exitCode, messages } = await runFiles(playOf(tasks, 'max_fail_percentage: 0'), { hosts: 2 });
  expect([exitCode, messages]).toEqual([2, ['always', 'always']]);
});

test('--step asks before each task until told to continue', async () => {
  const answers = ['n', 'y', 'c'];
  const tasks = [1, 2, 3, 4].map((n) => `- debug: {msg: ${n}}`).join('\n');
  const { messages } = await runFiles(playOf(tasks), { step: true, ask: async () => answers.shift() });
  expect(messages).toEqual([2, 3, 4]);
});

test('vars_prompt asks again until a confirmed answer matches, and masks it', async () => {
  const answers = ['first-try', 'slip', 'opensesame', 'opensesame'];
  const files = playOf('- debug: {msg: "{{ [word, word | length] }}"}', 'vars_prompt: [{name: word, confirm: true}]');
  const { messages } = await runFiles(files, { ask: async () => answers.shift() });
  expect(messages).toEqual([['********', 10]]);
});

test('--start-at-task starts inside a block, and keeps its rescue', async () => {
  const tasks = `
    - block: [{debug: {msg: before}}, {name: inner, debug: {msg: inner}}, {fail: {}}]
      rescue: [{debug: {msg: rescue}}]
    - debug: {msg: after}`;
  expect((await runFiles(playOf(tasks), { startAtTask: 'inner' })).messages).toEqual(['inner', 'rescue', 'after']);
});

test.each([
  ['always', []],
  ['on_skipped', ['first']],
  ['on_failed', ['first', 'second']],
  ['never', ['first', 'second', 'rescued']],
])('debugger: %s ends the run where Ansible would stop and ask', async (when, expected) => {
  const tasks = `
    - {fail: {}, ignore_errors: true}
    - debug: {msg: first}
    - {ping: {}, when: false}
    - debug: {msg: second}
    - {block: [fail: {}], rescue: [debug: {msg: rescued}]}`;
  const { messages, exitCode } = await runFiles(playOf(tasks, `debugger: ${when}`));
  expect([messages, exitCode === 0]).toEqual([expected, when === 'never']);
});
