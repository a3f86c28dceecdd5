import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { arg, defineModule } from '../../engine/index.js';
import { playOf, runFiles } from '../support/run.js';

/** A module over a set in memory, which notes how its plans were grouped in time. */
function setModule(members = new Set<number>()) {
  const rounds: number[] = [];
  let open = false;
  const module = defineModule({
    name: 'member',
    summary: 'Keep a number in a set, or out of it.',
    args: { n: arg.int('The number; negative to remove it.', { required: true }) },
    async plan({ n }) {
      if (!open) rounds.push(0);
      open = true;
      rounds[rounds.length - 1]!++;
      const isThere = members.has(Math.abs(n));
      await new Promise(setImmediate);
      open = false;
      if (isThere === n > 0) return {};
      return { apply: async () => (n > 0 ? members.add(n) : members.delete(-n)) && { changed: true } };
    },
  });
  return { module, rounds, members };
}

async function loopOver(items: number[], { module }: ReturnType<typeof setModule>, task = '') {
  const files = playOf(`- {member: {n: "{{ item }}"}, loop: "{{ items }}", ${task}}`);
  const { results } = await runFiles(files, { modules: [module], extraVars: { items } });
  return results.filter(({ type }) => type === 'item-result').map(({ status }) => status);
}

describe('a loop', () => {
  test('plans every item at once when nothing changes', async () => {
    const set = setModule(new Set([1, 2, 3, 4, 5]));
    expect(await loopOver([1, 2, 3, 4, 5], set)).toEqual(Array(5).fill('ok'));
    expect(set.rounds).toEqual([5]);
  });

  test('narrows to one item after a change, and widens again', async () => {
    const set = setModule(new Set([1]));
    await loopOver([2, 1, 1, 1, 1, 1, 1, 1], set);
    expect(set.rounds).toEqual([8, 1, 2, 4]);
  });

  test('goes one by one when the task reads its own result', async () => {
    const set = setModule(new Set([1]));
    await loopOver([1, 1, 1], set, 'register: r, when: r is undefined or r is success');
    expect(set.rounds).toEqual([1, 1, 1]);
  });

  test('gives the outcome of running in order, for a linear number of plans', async () => {
    const numbers = fc.array(fc.constantFrom(1, 2, 3, -1, -2, -3), { maxLength: 60, size: 'max' });
    const property = fc.asyncProperty(numbers, async (items) => {
      const model = new Set<number>();
      const expected = items.map((n) => {
        const changed = model.has(Math.abs(n)) !== n > 0;
        model[n > 0 ? 'add' : 'delete'](Math.abs(n));
        return changed ? 'changed' : 'ok';
      });
      const set = setModule();
      expect(await loopOver(items, set)).toEqual(expected);
      expect(set.rounds.reduce((sum, plans) => sum + plans, 0)).toBeLessThanOrEqual(3 * items.length);
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });
});

describe('a block', () => {
  test("loops with each host's own items, and rescues each pass", async () => {
    const { messages, hosts } = await runFiles(
      playOf(`
        - block:
          - fail: {}
            when: n == 2
          - debug: {msg: "{{ inventory_hostname }} {{ n }} {{ i }}"}
          rescue:
          - debug: {msg: "rescued {{ n }}"}
          loop: "{{ [1, 2, 3, 4] if inventory_hostname == 'h1' else [9] }}"
          loop_control: {loop_var: n, index_var: i, break_when: n == 3}`),
      { hosts: 2 },
    );
    expect(messages).toEqual(['h1 1 0', 'h2 9 0', 'rescued 2', 'h1 3 2']);
    expect(hosts['h1']).toMatchObject({ rescued: 1, failed: 0 });
  });

  test('skips a loop that its condition guards, and fails one that is not a list', async () => {
    const { exitCode, messages, results } = await runFiles(
      playOf(`
        - {block: [{debug: {msg: a}}], loop: "{{ nope }}", when: nope is defined}
        - {block: [{debug: {msg: b}}], loop: text}`),
    );
    expect([exitCode, messages]).toEqual([2, []]);
    expect(results[0]!.problem).toMatchObject({ message: expect.stringContaining("'list'"), location: { line: 5 } });
  });

  const counting = (keywords: string) =>
    playOf(`
      - block:
        - set_fact: {n: "{{ n | d(0) + 1 }}"}
        - {fail: {}, when: n < 3}
        always:
        - debug: {msg: "{{ n }}"}
        delay: 0
        ${keywords}`);

  test('is retried while it fails', async () => {
    const { exitCode, messages, hosts } = await runFiles(counting('retries: 5'));
    expect([exitCode, messages]).toEqual([0, [1, 2, 3]]);
    expect(hosts['h1']).toMatchObject({ rescued: 2, failed: 0 });
  });

  test('is retried until its condition holds', async () => {
    expect(await runFiles(counting('until: n == 4'))).toMatchObject({ exitCode: 0, messages: [1, 2, 3, 4] });
  });

  test.each([
    ['retries: 1', [1, 2]],
    ['until: n == 9', [1, 2, 3, 4]],
  ])('fails when %s runs out', async (keywords, messages) => {
    expect(await runFiles(counting(keywords))).toMatchObject({ exitCode: 2, messages, hosts: { h1: { failed: 1 } } });
  });
});
