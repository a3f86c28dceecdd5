import { expect, test } from 'vitest';
import { inFolder, play } from '../support/play.js';
import { playOf, runFiles } from '../support/run.js';

const MODULE = `import { arg, defineModule, TaskFailure, type Plan } from 'play-engine';
export default defineModule({
  name: 'greet',
  summary: 'Greets.',
  args: { who: arg.str('Whom.', { required: true }) },
  async plan({ who }, host): Promise<Plan> {
    if (who === 'nobody') throw new TaskFailure('no one to greet', { rc: 3 });
    if (who === 'bug') JSON.parse('{');
    return { result: { text: (await host.run(['echo', who])).stdout.trim() } };
  },
});`;

const PROJECT = {
  'library/greet.ts': MODULE,
  'filter_plugins/text.ts': `import { defineFilter, toText } from 'play-engine';
export const wrap = defineFilter({ summary: '', parameters: ['edge'], run: (input, [edge]) => toText(edge) + toText(input) });
export const scale = (sizes: { n: number }, { by }: { by: number }) => ({ n: sizes.n * by });
export const upper = () => '{{ 1 }}';`,
  'roles/r/test_plugins/tiny.js': 'export default (n) => n < 2;',
  'roles/r/lookup_plugins/all.cjs': 'module.exports = { twice: (...terms) => [...terms, ...terms] };',
};

test('modules, filters, tests and lookups are picked up like built-in ones', async () => {
  const tasks = `
    - {greet: {who: Ann}, register: r}
    - {greet: {who: nobody}, register: refused, ignore_errors: true}
    - debug: {msg: "{{ [r.text | wrap('>'), refused.rc, {'n': 3} | scale(by=0.5), 'a' | upper, 1 is tiny, query('twice', 1)] }}"}`;
  const { messages, error, results } = await runFiles({ ...playOf(tasks, 'roles: [r]'), ...PROJECT });
  expect(messages, (error ?? results.at(-1)?.problem)?.message).toEqual([
    ['>Ann', 3, { n: 1.5 }, '{{ 1 }}', true, [1, 1]],
  ]);
});

test.each([
  ['run', '- greet: {who: bug}', {}, /greet\.ts:8:/],
  ['run', '- greet: {}', { 'library/greet.ts': 'export const a = 1;' }, /does not export a module/],
  ['run', '- ping: {}', { 'filter_plugins/bad.ts': '\nexport const = 1' }, /bad\.ts:2:/],
  ['validate', '- greet: {who: "{{ 1 | wrap(2) }}", woh: b}', {}, /woh[^]*1 error, 0 that/],
])('the built command places a mistake: %s %s', (command, task, files, words) =>
  inFolder({ ...playOf(task), ...PROJECT, ...files }, async (cwd) => {
    const { code, output } = await play([command, 'site.yml', '-i', 'h1,', '-e', 'ansible_connection=local'], { cwd });
    expect(code).not.toBe(0);
    expect(output).toMatch(words);
  }),
);
