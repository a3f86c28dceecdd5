import { expect, test } from 'vitest';
import { adhoc, run } from '../engine/index.js';
import { playOf, runFiles } from './support/run.js';

test.each([
  [{ chek: true }, "There is no option 'chek'.", "Did you mean 'check'?"],
  [{ connection: { usr: 'a' } }, "There is no option 'connection.usr'.", "Did you mean 'user'?"],
  [{ inventory: 'h1,' }, "The option 'inventory' must be a list.", undefined],
  [{ extraVars: 'a=1' }, "The option 'extraVars' must be an object.", undefined],
  [{ check: 'false' }, "The option 'check' must be a boolean.", undefined],
  [{ slice: { index: 5, count: 2 } }, "The option 'slice' needs whole numbers, with index at most count.", undefined],
])('refuses %j and runs nothing', async (options, message, hint) => {
  const { exitCode, error, events } = await runFiles(playOf('- debug: {msg: ran}'), options as never);
  expect({ exitCode, error }).toEqual({ exitCode: 5, error: { message, hint } });
  expect(events.map(({ type }) => type)).toEqual(['error']);
});

test('names a missing option', async () => {
  expect((await run({} as never)).error?.message).toBe("The option 'playbooks' is required.");
  expect((await adhoc({ pattern: 'all' } as never)).error?.message).toBe("The option 'module' is required.");
});

test('runs share nothing, at once or in turn', async () => {
  const tasks = playOf(`
    - set_fact: {seen: "{{ (seen | d([])) + [v] }}", cacheable: true}
    - add_host: {name: "{{ v }}", groups: added}
    - debug: {msg: "{{ seen }} {{ groups.added }} {{ lookup('template', 'a.j2') }} hunter2hunter2"}`);
  const once = async (v: string, password?: string) => {
    const options = { extraVars: { v }, connection: { connection: 'local', password } };
    return (await runFiles({ ...tasks, 'a.j2': `${v}{{ v }}` }, options)).messages[0];
  };
  expect([...(await Promise.all([once('a', 'hunter2hunter2'), once('b')])), await once('c')]).toEqual([
    "['a'] ['a'] aa ********",
    "['b'] ['b'] bb hunter2hunter2",
    "['c'] ['c'] cc hunter2hunter2",
  ]);
});
