import { describe, expect, test } from 'vitest';
import { inFolder, play } from '../support/play.js';
import { playOf, runFiles } from '../support/run.js';

describe('a mistake gives its place and a likely fix', () => {
  test.each([
    ['- {debug: {}, wen: false}', 4, 17, 'conflicting action statements', "Did you mean 'when'?"],
    ['- {debug: {}, msg: x}', 4, 17, 'conflicting action statements', 'indent it'],
    ['- lineinfle: {}', 4, 5, "couldn't resolve module/action 'lineinfle'", "Did you mean 'lineinfile'?"],
    ['- {debug: {}, with_itmes: []}', 4, 17, 'not a valid attribute', "Did you mean 'with_items'?"],
    ['- {debug: {}, loop: [], loop_control: {loop_vr: x}}', 4, 42, 'LoopControl', "Did you mean 'loop_var'?"],
    ['- {debug: {}, register: my-result}', 4, 27, 'Invalid variable name', 'letters, digits'],
    ['- {block: [], resque: []}', 4, 17, 'attribute for a Block', "Did you mean 'rescue'?"],
    ['- meta: flush_handler', 4, 11, 'invalid meta action', "Did you mean 'flush_handlers'?"],
    ['- debug: {mgs: x}', 4, 13, 'Unsupported parameters for (debug) module: mgs', "Did you mean 'msg'?"],
    ['- file: {pth: x}', 4, 12, 'missing required arguments: path', "Did you mean 'path'?"],
    ['- file: {path: x, state: dierctory}', 4, 21, 'must be one of', "Did you mean 'directory'?"],
    ['- debug: {msg: "{{ inventory_hostnme }}"}', 4, 22, 'is undefined', "Did you mean 'inventory_hostname'?"],
  ])('%s', async (task, line, column, message, hint) => {
    const { error, results } = await runFiles(playOf(task));
    const problem = error ?? results[0]!.problem;
    expect(problem).toMatchObject({ message: expect.stringContaining(message), hint: expect.stringContaining(hint) });
    expect(problem!.location!.line).toBe(line);
    expect(problem!.location!.column).toBe(column);
  });

  test('and is printed with its source line, never a stack', () =>
    inFolder(playOf('- {debug: {}, wen: false}'), async (folder) => {
      const { code, stderr } = await play(['run', 'site.yml', '-i', 'h1,'], { cwd: folder });
      expect([code, stderr.replace(folder, '')]).toEqual([
        4,
        [
          '[ERROR]: conflicting action statements: debug, wen',
          'Origin: /site.yml:4:17',
          '',
          '4   - {debug: {}, wen: false}',
          '                  ^ column 17',
          '',
          "Did you mean 'when'?",
          '',
          '',
        ].join('\n'),
      ]);
    }));
});

test.each(['import_tasks', 'include_tasks'])('a file that never stops its %s is refused', async (action) => {
  const { exitCode, error } = await runFiles({ ...playOf(`- ${action}: t.yml`), 't.yml': `- ${action}: t.yml` });
  expect([exitCode, error!.message]).toEqual([4, expect.stringContaining('nested more than 500 deep')]);
});

describe.each(['acme.cloud.server', 'ec2_instance'])('%s, which play does not have,', (module) => {
  const first = '- debug: {msg: first}\n';

  test('is refused before any task if it is unconditional', async () => {
    expect(await runFiles(playOf(`${first}- ${module}: {}`))).toMatchObject({ exitCode: 4, messages: [] });
  });

  test('blocks nothing in a branch that is not taken, or that tags leave out', async () => {
    const tasks = `${first}- {${module}: {}, when: false}\n- {${module}: {}, tags: never}`;
    expect(await runFiles(playOf(tasks))).toMatchObject({ exitCode: 0, messages: ['first'] });
  });

  test('fails the host that reaches it', async () => {
    const { exitCode, results } = await runFiles(playOf(`${first}- {${module}: {}, when: true}`));
    expect([exitCode, results[1]!.problem!.message]).toEqual([2, expect.stringContaining(module)]);
  });
});

test('a loop on a block in a list of handlers is refused', async () => {
  const { error } = await runFiles(playOf('- debug: {}', 'handlers: [{block: [], loop: [1]}]'));
  expect(error).toMatchObject({
    message: expect.stringContaining("'loop' on a block of handlers"),
    location: { line: 3 },
  });
});
