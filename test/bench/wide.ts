import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { caseNames, observe, PROGRAMS, readCase } from '../conformance/case.js';
import { lacks, ORACLE } from '../support/needs.js';
import { PLAY } from '../support/play.js';
import { ansible, expectSame, LINEAR, recapOf, report, SCRATCH, scratchFile, shell, time, usageOf } from './measure.js';

function playbookOf(body: object) {
  const vars = { ansible_python_interpreter: '/usr/bin/python3' };
  return scratchFile('wide.yml', JSON.stringify([{ hosts: 'localhost', gather_facts: false, vars, ...body }]));
}

/** Times work of some size beside Ansible, and then play alone at ten times that size. */
async function scaled(work: string, size: number, prepare: (size: number) => Promise<string> | string) {
  const peer = await time(ansible('ansible-playbook', await prepare(size)), 1);
  const small = await usageOf('run', await prepare(size));
  expectSame('their recaps', [small, peer], recapOf);
  const large = await usageOf('run', await prepare(size * 10));
  const [slower, larger] = [large.seconds / small.seconds, large.megabytes / small.megabytes];
  const figures =
    `play ${small.seconds.toFixed(2)} s in ${small.megabytes.toFixed(0)} MB, Ansible ${peer.seconds.toFixed(1)} s; ` +
    `ten times the size takes ${slower.toFixed(1)}x the time and ${larger.toFixed(1)}x the memory`;
  report(work, figures, 'faster, and linear', small.seconds < peer.seconds && Math.max(slower, larger) < LINEAR);
}

function rolesOf(count: number) {
  const roles = Array.from({ length: count }, (_, index) => `r${index}`);
  for (const role of roles) {
    const parts = {
      defaults: `${role}_port: 80`,
      tasks: `- {debug: {msg: "{{ ${role}_port }}"}, changed_when: true, notify: ${role}}`,
      handlers: `- {name: ${role}, debug: {}}`,
    };
    for (const [part, text] of Object.entries(parts)) {
      mkdirSync(join(SCRATCH, 'roles', role, part), { recursive: true });
      writeFileSync(join(SCRATCH, 'roles', role, part, 'main.yml'), text);
    }
  }
  return playbookOf({ roles });
}

/** One expression for each family, over `numbers`, `words` and `rows`. */
const FAMILIES = {
  'list filters': 'numbers | unique | difference(numbers[::2]) | union([1]) | sort | zip(words) | flatten | length',
  'select and map': "rows | selectattr('n', 'gt', 5) | map(attribute='name') | map('upper') | join(',') | length",
  'dict filters': "rows | items2dict('name', 'n') | combine({'a': 1}, recursive=true) | dict2items | length",
  'regex filters': String.raw`words | map('regex_replace', '\d+', '<\g<0>>') | select('search', '7>') | list | length`,
  'JSON and YAML filters': 'rows | to_nice_json | from_json | to_nice_yaml | from_yaml | length',
  'hash and encoding filters': "words | map('hash', 'sha1') | map('b64encode') | map('quote') | list | length",
  'address filters': "numbers | map('ansible.utils.ipaddr', 'address') | list | length",
  json_query: "rows | community.general.json_query('[?n > `5`].name') | length",
  lookups: "query('together', numbers, words) | length + query('items', words) | length",
};

function evaluationOf(expression: string, count: number) {
  const numbers = Array.from({ length: count }, (_, index) => index + 1);
  const data = { numbers, words: numbers.map((n) => `w${n}`), rows: numbers.map((n) => ({ n, name: `w${n}` })) };
  const vars_files = [scratchFile('data.json', JSON.stringify(data))];
  return playbookOf({ vars_files, tasks: [{ assert: { that: `{{ (${expression}) > 0 }}` } }] });
}

export const wideRows: Record<string, () => Promise<void>> = {
  async sizes() {
    await scaled('lineinfile on 10 MB', 10, async (megabytes) => {
      await shell(`seq -f 'setting_%.0f = a value that is long enough to fill a line' ${megabytes * 17_000} >lines`);
      return playbookOf({
        tasks: [{ lineinfile: { path: 'lines', regexp: '^setting_9000 ', line: 'setting_9000 = new' } }],
      });
    });
    await scaled('a loop of 5,000 items', 5000, (count) => {
      return playbookOf({
        tasks: [{ debug: { msg: '{{ item * 2 }}' }, loop: `{{ range(${count}) | list }}`, register: 'all' }],
      });
    });
    await scaled('500 roles', 500, rolesOf);
    await scaled('10 MB of command output', 10, (megabytes) => {
      return playbookOf({ tasks: [{ shell: `yes ${'x'.repeat(79)} | head -c ${megabytes}M`, register: 'output' }] });
    });
  },

  async filters() {
    for (const [family, expression] of Object.entries(FAMILIES)) {
      await scaled(`${family} over 5,000 items`, 5000, (count) => evaluationOf(expression, count));
    }
  },
};

/** The recorded cases use every module, lookup and command, so timing them finds the worst gap. They bring their own labs. */
export async function timeCases() {
  const leads: { name: string; own: number; peer: number }[] = [];
  for (const name of caseNames().filter((candidate) => candidate.match(process.env.BENCH_CASES ?? ''))) {
    const testCase = readCase(name);
    const command = testCase.command ?? 'run';
    if (lacks(...(testCase.needs ?? []))) continue;
    const seconds = async (runner: string[]) => {
      const start = performance.now();
      await observe(testCase, runner);
      return (performance.now() - start) / 1000;
    };
    leads.push({
      name,
      own: await seconds([...PLAY, command]),
      peer: await seconds([join(ORACLE, 'bin', PROGRAMS[command])]),
    });
  }
  leads.sort((a, b) => a.peer / a.own - b.peer / b.own);
  const described = ({ name, own, peer }: (typeof leads)[0]) =>
    `${name} ${(peer / own).toFixed(1)}x (${own.toFixed(2)} s)`;
  const figures = `median ${described(leads[leads.length >> 1]!)}; lowest ${leads.slice(0, 25).map(described).join(', ')}`;
  report(`${leads.length} recorded cases, with their labs`, figures, 'none slower', leads[0]!.own < leads[0]!.peer);
}
