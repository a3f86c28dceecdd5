import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { TemplateContext } from '../../engine/template/context.js';
import { evaluate, loopItems, resolve, variableNow, waitFor, withVariables } from '../../engine/template/index.js';
import { defineFilter } from '../../engine/template/library.js';
import { toJs } from '../../engine/values/convert.js';
import { PlayError, UndefinedError } from '../../engine/values/errors.js';
import { type Dict, LazyDict, OMIT, trust, type Value } from '../../engine/values/model.js';
import { inFolder } from '../support/play.js';
import { contextOf, projectYaml, render } from './support.js';

function withHostvars(hosts: Record<string, string>): TemplateContext {
  const contextFor = (host: Value): TemplateContext =>
    withVariables(contextOf(hosts[host as string]), new Map([['hostvars', hostvars]]));
  const hostvars: LazyDict = new LazyDict(
    () => Object.keys(hosts),
    (host) =>
      new LazyDict(
        () => [],
        (name) => variableNow(name as string, contextFor(host)),
      ),
  );
  return contextFor(Object.keys(hosts)[0]!);
}

describe('resolve', () => {
  test('evaluates at any depth, drops omit, and leaves keys alone', async () => {
    const written = projectYaml('{a: [1, "{{ omit }}", {b: "{{ n }}", c: "{{ omit }}"}], "{{ n }}": 1}');
    expect(toJs(await resolve(written, contextOf('n: 2')))).toEqual({ a: [1, { b: 2 }], '{{ n }}': 1 });
    expect(await render('{{ omit }}')).toBe(OMIT);
  });

  test('hands back a container with nothing to evaluate as it is', async () => {
    const hosts = Array.from({ length: 100 }, (_, index) => `web${index}`);
    const context = contextOf(new Map([['hosts', hosts]]));
    expect(await resolve(hosts, context)).toBe(hosts);
    expect(await render('{{ hosts }}', context)).toBe(hosts);
  });

  test('gives concrete containers, and refuses what is undefined inside them', async () => {
    const context = contextOf('tree: {good: ["{{ 1 }}"], bad: "{{ nope }}"}\nfine: {a: "{{ 1 }}"}');
    expect(((await render('{{ fine }}', context)) as Dict).constructor).toBe(Map);
    expect(structuredClone(await render('{{ tree.good }}', context))).toEqual([1]);
    await expect(render('{{ tree }}', context)).rejects.toThrow(UndefinedError);
  });

  test('never evaluates data', async () => {
    const context = contextOf(new Map([['stdout', '{{ 7 * 7 }}']]));
    expect(await render("{{ [stdout, lookup('vars', 'stdout'), lookup('list', stdout)] | unique }}", context)).toEqual([
      '{{ 7 * 7 }}',
    ]);
  });
});

describe('changing a list or dict', () => {
  test.each(['l', 'd.l', 'alias', 'hostvars.a.l', "lookup('vars', 'l')", 'd.values() | first'])(
    'through %s lasts for the template only',
    async (path) => {
      const variables = projectYaml('{l: [1], d: {l: [1]}, alias: "{{ l }}"}') as Dict;
      const host = contextOf(variables);
      const view = new LazyDict(
        () => variables.keys(),
        (name) => variableNow(name as string, host),
      );
      const context = withVariables(host, new Map([['hostvars', new Map([['a', view]])]]));
      expect(await render(`{% set x = ${path} %}{{ x.append(2) }}{{ x }}`, context)).toEqual([1, 2]);
      expect(toJs(variables)).toEqual({ l: [1], d: { l: [1] }, alias: '{{ l }}' });
    },
  );

  test('by a computed method name leaves the variable as it was', async () => {
    const context = contextOf('l: []');
    expect(await render("{{ l['app' ~ 'end'](1) }}{{ l }}", context)).toEqual([1]);
    expect(await render('{{ l }}', context)).toEqual([]);
  });
});

describe('waiting', () => {
  test('runs each command once, and replays chance and changes from the start', () =>
    inFolder({}, async (folder) => {
      const text = `{% set n = 1000000000 | random %}{{ l.append(n) }}
        {%- for i in [1, 2] %}{{ l.append(lookup('pipe', 'echo %d | tee -a log' % n) | int) }}{% endfor %}{{ l }}`;
      const [n, ...echoed] = (await render(text, contextOf('l: []', { folder }))) as Value[];
      expect(echoed).toEqual([n, n]);
      expect(readFileSync(join(folder, 'log'), 'utf8')).toBe(`${Number(n)}\n`.repeat(2));
    }));

  test('lets other evaluations go on', () =>
    inFolder({}, async (folder) => {
      const context = contextOf(undefined, { folder });
      const waiter = render("{{ lookup('pipe', 'until test -e go; do sleep 0.02; done; echo done') }}", context);
      await render("{{ lookup('pipe', 'touch go') }}", context);
      expect(await waiter).toBe('done');
    }));

  test('works for a variable that is fetched when it is read, even under default', async () => {
    const cluster = new LazyDict(
      () => ['version'],
      () => waitFor(() => Promise.resolve('1.33')),
    );
    expect(await render('{{ cluster.version | default(0) }}', contextOf(new Map([['cluster', cluster]])))).toBe('1.33');
  });

  test("passes beforeEffect's error out unchanged from another host's variable", async () => {
    const stop = new PlayError('planning ahead');
    const beforeEffect = () => {
      throw stop;
    };
    const context = withHostvars({ a: '{}', b: `x: "{{ lookup('pipe', 'true', errors='ignore') }}"` });
    await expect(render('{{ 1 | default(hostvars.b.x) }}', { ...context, beforeEffect })).rejects.toBe(stop);
  });
});

describe('limits', () => {
  test.each([
    ['{{ a }}', 'defined by way of itself'],
    ['{{ tree }}', 'Recursive loop'],
    ['{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}', 'more than 250 calls deep'],
    ['{% set l = [] %}{{ l.append(l) }}{{ l }}', 'Recursive loop'],
    ['{{ range(10 ** 9) }}', 'limit of 10 million items'],
    ['{{ [0] * 10 ** 9 }}', 'limit of 10 million items'],
    ["{{ 'a' * 10 ** 9 }}", 'limit of 100 million characters'],
    ["{{ '%999999999d' % 1 }}", 'limit of 100 million characters'],
    ["{% for n in range(200) %}{{ 'a' * 10 ** 6 }}{% endfor %}", 'limit of 100 million characters'],
    ['{{ 9 ** (9 ** 9) }}', 'limit of a million bits'],
    [`{{ ${'['.repeat(5000)} }}`, 'limit of 100 levels'],
    [`{{ ${'not '.repeat(50_000)} 1 }}`, 'nests too deeply'],
  ])('refuse case %#', async (text, message) => {
    const context = contextOf('{a: "{{ b }}", b: "{{ a }}", tree: {branch: "{{ tree }}"}}');
    await expect(render(text, context)).rejects.toThrow(message);
  });

  test('stop a loop through other hosts', async () => {
    const context = withHostvars({ a: 'x: "{{ [hostvars.b.x, hostvars.b.x] }}"', b: 'x: "{{ hostvars.a.x }}"' });
    await expect(render('{{ x }}', context)).rejects.toThrow('Recursive loop');
  });
});

test.each(['range', "''", '[]', '{}', '1', 'lookup', 'r/a/', 'now()', 'namespace()', 'cycler(1)', "''.upper"])(
  'JavaScript is out of reach from %s',
  async (start) => {
    for (const name of ['constructor', '__proto__', 'prototype', 'call', 'toString', 'typeName']) {
      const reached = `[(${start}).${name}, (${start})['${name}'], (${start}) | attr('${name}'), ${name}]`;
      expect(await evaluate(`${reached} | select('defined')`, contextOf())).toEqual([]);
    }
  },
);

test("a project's own filter comes before a built-in one", async () => {
  const context = contextOf();
  const upper = defineFilter({ summary: 'Its own.', run: () => 'own' });
  const plugins = { own: (_kind, name) => (name === 'upper' ? upper : undefined) };
  expect(await render("{{ 'a' | upper }}", { ...context, services: { ...context.services, plugins } })).toBe('own');
});

test('with_items refuses text that was built to look like a list', async () => {
  const terms = trust('[{% for n in [1, 2] %}{{ n }},{% endfor %}]');
  await expect(loopItems('items', terms, contextOf())).rejects.toThrow('looks like a list');
});

test('text can be encoded for filters that take bytes', async () => {
  const expression = "['é'.encode() | length, 'é'.encode().decode(), 'a'.encode('utf-16-le') | b64encode]";
  expect(await evaluate(expression, contextOf())).toEqual([2, 'é', 'YQA=']);
});
