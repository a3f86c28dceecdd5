import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PlayError } from '../../engine/values/errors.js';
import { parseKeyValues } from '../../engine/values/key-value.js';
import { quoteWord, splitWords } from '../../engine/values/words.js';
import { runFiles } from '../support/run.js';

const numRuns = Number(process.env.PLAY_RUNS ?? 1) * 100;
const PIECES = [...`a= \n\t'"\\#é`, '{{', '}}', '{%', '%}', '{#', '#}', '\\x', '\\ud800', '\\U000fffff', 'k=v'];
const line = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 30, size: 'max' });

function outcomeOf(parse: () => unknown) {
  try {
    return parse();
  } catch (error) {
    if (error instanceof PlayError) return error;
    throw error;
  }
}

test('key=value text and command lines are read, or refused with a PlayError', () => {
  const readers = [parseKeyValues, (text: string) => parseKeyValues(text, { only: ['k'] }), splitWords];
  const isRead = (text: string) => readers.every((read) => outcomeOf(() => read(text)));
  fc.assert(fc.property(line, isRead), { numRuns: numRuns * 30 });
  for (const piece of PIECES)
    for (const text of [piece.repeat(50_000), `"${piece.repeat(50_000)}`, `${`${piece}}}`.repeat(50_000)}=`])
      expect(isRead(text)).toBe(true);
  expect(splitWords(`"${'x'.repeat(20_000_000)}"`)).toHaveLength(1);
});

test('quoted words split back into the same words', () =>
  fc.assert(
    fc.property(fc.array(line), (words) => {
      expect(splitWords(words.map(quoteWord).join(' '))).toEqual(words);
    }),
  ));

/** Uses most keywords, and only modules that stay on the controller and change nothing. */
const PROJECT = {
  'site.yml': [
    { import_playbook: 'other.yml', vars: { a: 1 }, tags: 'x', when: true },
    {
      name: 'Play',
      hosts: ['all'],
      gather_facts: false,
      serial: [1, '50%'],
      order: 'sorted',
      strategy: 'linear',
      max_fail_percentage: 50,
      collections: ['a.b'],
      vars: { list: [1, 2] },
      vars_files: [['none.yml', 'roles/r/defaults/main.yml']],
      vars_prompt: [{ name: 'asked', prompt: 'Say', default: 'x', private: false }],
      environment: { A: 'b' },
      module_defaults: { debug: { verbosity: 0 } },
      roles: ['r', { role: 'r', given: 1, tags: ['t'], when: 'true', vars: { v: 1 } }],
      handlers: [{ name: 'h', debug: 'msg=x', listen: ['topic'] }],
      tasks: [
        {
          debug: { msg: 'x' },
          changed_when: true,
          notify: ['topic'],
          register: 'r',
          no_log: false,
          throttle: 1,
          run_once: true,
        },
        {
          debug: 'var=i',
          loop: '{{ list }}',
          loop_control: { loop_var: 'i', index_var: 'n', label: 'l', extended: true },
        },
        { action: { module: 'debug' }, args: { msg: 1 }, with_items: [1], delegate_to: 'h1', timeout: 60 },
        { assert: { that: ['true'] }, until: 'true', retries: 1, delay: 0, failed_when: [false], ignore_errors: true },
        {
          block: [{ fail: null }],
          rescue: [{ meta: 'flush_handlers' }],
          always: [{ set_fact: { f: 1 } }],
          vars: { b: 1 },
        },
        { include_tasks: { file: 'roles/r/tasks/main.yml', apply: { tags: ['t'] } } },
        { import_role: { name: 'r', tasks_from: 'main' } },
        { include_role: { name: 'r', public: true } },
      ],
    },
  ],
  'other.yml': [{ hosts: 'h1', gather_facts: false, tasks: [{ import_tasks: 'roles/r/tasks/main.yml' }] }],
  'roles/r/tasks/main.yml': [{ name: 'In the role', debug: null }],
  'roles/r/defaults/main.yml': { given: 0 },
  'roles/r/meta/main.yml': {
    allow_duplicates: true,
    dependencies: [{ role: 's' }],
    argument_specs: {
      main: { short_description: 'x', options: { given: { type: 'int', choices: [0, 1], aliases: ['g'] } } },
    },
  },
  'roles/s/vars/main.yml': { s: 1 },
};
const ODD = [
  null,
  true,
  -1,
  0,
  1.5,
  '',
  'x',
  'a=b',
  '"',
  '\0',
  '__proto__',
  '{{ nothing }}',
  '{{ [{}] }}',
  '{{ none }}',
  '{{',
  [],
  [null],
  [[]],
  [{}],
  {},
  { a: null },
  { '{{ x }}': [1] },
];

function pathsIn(value: unknown): string[][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => [[key], ...pathsIn(item).map((path) => [key, ...path])]);
}

function filesOf(project: object) {
  return Object.fromEntries(Object.entries(project).map(([name, content]) => [name, JSON.stringify(content, null, 1)]));
}

async function faultsIn(files: Record<string, string>) {
  const { events } = await runFiles(files);
  const problems = events.flatMap((event) =>
    'problem' in event ? [event.problem] : 'message' in event ? [event] : [],
  );
  return problems.filter((problem) => problem?.message.includes('Unexpected failure'));
}

test('a project with any value in any place runs, or is refused with a PlayError', async () => {
  expect((await runFiles(filesOf(PROJECT))).exitCode).toBe(0);
  const changed = fc.asyncProperty(
    fc.noBias(fc.constantFrom(...pathsIn(PROJECT))),
    fc.noBias(fc.constantFrom(...ODD)),
    async (path, odd) => {
      const project = structuredClone(PROJECT);
      path.slice(0, -1).reduce((outer, key) => outer[key], project as Record<string, never>)[path.at(-1)!] =
        odd as never;
      expect(await faultsIn(filesOf(project))).toEqual([]);
    },
  );
  await fc.assert(changed, { numRuns, seed: Number(process.env.PLAY_SEED ?? 1) });
});

test('a playbook with any text spliced into it runs, or is refused with a PlayError', () => {
  const files = filesOf(PROJECT);
  const text = files['site.yml']!;
  const marks = fc.constantFrom(...PIECES, ...':,[]{}&*!|>?%-', '!vault ', '!unsafe ', '<<: ', '\n---\n', '2030-01-01');
  const spliced = fc.asyncProperty(fc.noBias(fc.nat(text.length)), fc.nat(8), marks, async (at, cut, mark) => {
    expect(await faultsIn({ ...files, 'site.yml': text.slice(0, at) + mark + text.slice(at + cut) })).toEqual([]);
  });
  return fc.assert(spliced, { numRuns, seed: Number(process.env.PLAY_SEED ?? 1) });
});
