import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lacksCluster, newNamespace } from '../support/cluster.js';
import { inFolder, play } from '../support/play.js';
import { playOf, runFiles } from '../support/run.js';

const fleet = {
  hosts: '[web]\nh[1:12] ansible_connection=local zone=a\n',
  ...playOf(`
    - set_fact: {own: "{{ inventory_hostname | upper }}"}
    - shell: echo {{ own }} {{ groups.web | map('extract', hostvars, 'zone') | join }} {{ ansible_play_hosts | length }} {{ hostvars.h1.nope | d('-') }} >> out/{{ inventory_hostname }}`),
  'out/.keep': '',
};

function filesAfter(runs: string[][]) {
  return inFolder(fleet, async (cwd) => {
    for (const flags of runs) expect((await play(['run', 'site.yml', '-i', 'hosts', ...flags], { cwd })).code).toBe(0);
    return readdirSync(join(cwd, 'out')).map((name) => readFileSync(join(cwd, 'out', name), 'utf8'));
  });
}

test('the slices together equal one whole run, counted from 1 or from 0', async () => {
  const whole = await filesAfter([[]]);
  expect(whole).toContain('H3 aaaaaaaaaaaa 12 -\n');
  for (const indexes of [
    [1, 2, 3],
    [0, 1, 2],
  ])
    expect(await filesAfter(indexes.map((index) => ['--slice', `${index}/3`]))).toEqual(whole);
  expect((await filesAfter([['--slice', '1/3']])).length).toBeLessThan(whole.length);
});

const sliced = { hosts: 8, slice: { index: 1, count: 2 } };

test.each([
  ['- debug: {}', 'serial: 2', 3, "'serial'"],
  ['- debug: {}', 'max_fail_percentage: 5', 3, "'max_fail_percentage'"],
  ['- debug: {}', 'any_errors_fatal: true', 3, "'any_errors_fatal'"],
  ['- debug: {}', `vars: {pw: "{{ lookup('password', 'a') }}"}`, 3, 'generated password'],
  ['- debug: {}\n- {debug: {}, throttle: 1}', '', 5, "'throttle'"],
  ['- debug: {}\n- include_tasks: once.yml', '', 1, "'run_once'"],
  ['- add_host: {name: a}', '', 4, "'add_host'"],
  ['- group_by: {key: a}', '', 4, "'group_by'"],
  ['- debug: {}', 'hosts: localhost', 1, 'a play on localhost'],
])('%j with %j is refused before anything runs', async (tasks, keywords, line, cause) => {
  const { exitCode, error, results } = await runFiles(
    { ...playOf(tasks, keywords), 'once.yml': '- {debug: {}, run_once: true}' },
    sliced,
  );
  expect([exitCode, results, error]).toMatchObject([
    4,
    [],
    { message: expect.stringContaining(cause), location: { line } },
  ]);
});

test.each(['ansible_facts.system', 'own'])("another slice's %s is an error that default cannot hide", async (name) => {
  const tasks = `- set_fact: {own: 1}\n- debug: {msg: "{% for host in groups.all %}{{ hostvars[host].${name} | default(0) }}{% endfor %}"}`;
  const { exitCode, results } = await runFiles(playOf(tasks), sliced);
  expect([exitCode, results.at(-1)!.problem!.message]).toEqual([
    2,
    expect.stringContaining('another slice runs that host'),
  ]);
});

test.skipIf(lacksCluster())('the API server accepts the Job', async () => {
  const cluster = await newNamespace();
  const flags = [
    '-i',
    'hosts',
    '--slices',
    '3',
    '--image',
    'example.test/site',
    '--secret',
    'ssh',
    '-e',
    'a=$(b)',
    '--',
    '--diff',
  ];
  const { stdout } = await inFolder(fleet, (cwd) => play(['job', 'site.yml', ...flags], { cwd }));
  const { spec } = JSON.parse(await cluster.kubectl(['create', '--validate=strict', '-o', 'json', '-f', '-'], stdout));
  expect(spec).toMatchObject({ completionMode: 'Indexed', completions: 3 });
  expect(spec.template.spec.containers[0].args.join(' ')).toMatch(
    /^run site.yml -i hosts -e a=\$\$\(b\) .* --diff --slice \$\(JOB_COMPLETION_INDEX\)\/3$/,
  );
});
