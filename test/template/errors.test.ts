import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { inspectTemplate, renderFile, resolve } from '../../engine/template/index.js';
import type { PlayError } from '../../engine/values/errors.js';
import { describePosition } from '../../engine/values/source.js';
import { inFolder } from '../support/play.js';
import { contextOf } from './support.js';

async function failureOf(work: Promise<unknown>): Promise<string> {
  const { position, message, hint } = await work.then(
    () => expect.unreachable(),
    (error: PlayError) => error,
  );
  return [basename(describePosition(position!)), message, hint].filter(Boolean).join(' | ');
}

test.each([
  ['x: "a {{ prot }}"', "vars.yml:1:10 | 'prot' is undefined | Did you mean 'port'?"],
  ['x: "{{ db.nmae }}"', "vars.yml:1:11 | object of type 'dict' has no attribute 'nmae' | Did you mean 'name'?"],
  ['x: >-\n  one\n  two {{ port +\n    nope }}', "vars.yml:4:5 | 'nope' is undefined"],
  ["x: '{{ ''a'' ~ port // 0 }}'", 'vars.yml:1:21 | division by zero'],
  ['x: "{{ port | uper }}"', "vars.yml:1:15 | No filter named 'uper' | Did you mean 'upper'?"],
  ['x: "{{ port | dict2items }}"', "vars.yml:1:15 | The filter plugin 'ansible.builtin.dict2items' failed"],
  [
    'x: "{{ db.items }}"',
    "vars.yml:1:11 | Type 'builtin_function_or_method' is unsupported for variable storage | Call it",
  ],
  ['x: "{{ port + {{ port }} }}"', 'without {{ }}'],
  [
    'x: "{{ port "',
    "vars.yml:1:5 | Syntax error in template: unexpected end of template: this tag is missing its '}}'",
  ],
])('an error in %j points into the YAML', async (yaml, expected) => {
  const context = contextOf(`${yaml}\nport: 80\ndb: {name: a}\nfine: "{{ 1 }}"`);
  const written = ['fine', 'x'].map((name) => context.scope.get(name)!);
  expect(await failureOf(resolve(written, context))).toContain(expected);
});

test.each([
  [
    'a\r\n{% if x %}\r\n',
    "main.j2:2:4 | Syntax error in template: unexpected end of template: this 'if' is missing its 'endif'",
  ],
  [
    '{% for a in [] %}\n{% endif %}',
    "main.j2:2:4 | Syntax error in template: Encountered unknown tag 'endif' | The open 'for'",
  ],
  ['#jinja2: trim_blocks: False\n\n{{ nope }}', "main.j2:3:4 | 'nope' is undefined"],
  ['${#list[@]}', "main.j2:1:2 | Syntax error in template: this comment is missing its '#}'"],
  ['{% include "part.j2" %}', "part.j2:2:4 | 'nope' is undefined"],
  [
    '{% from "macros.j2" import m %}{{ m() }}',
    "macros.j2:1:19 | 'x' is undefined | An imported template sees variables only",
  ],
  ['\n{% include "nope.j2" %}', "main.j2:2:12 | The template 'nope.j2' was not found"],
  ['{% do x %}', "main.j2:1:4 | Syntax error in template: Encountered unknown tag 'do' | It needs jinja2_extensions"],
])('an error in the file %j points into it', (text, expected) =>
  inFolder(
    { 'main.j2': text, 'part.j2': '\n{{ nope }}', 'macros.j2': '{% macro m() %}{{ x }}{% endmacro %}' },
    async (folder) => {
      expect(await failureOf(renderFile(join(folder, 'main.j2'), contextOf('x: 1', { folder })))).toContain(expected);
    },
  ),
);

test('inspection lists what a template names, and where', () => {
  const text =
    "{% for u in users if u is mapping %}\n{{ loop.index }} {{ a.b | default(lookup('env', c)) }}{% endfor %}";
  const { variables, filters, tests, lookups } = inspectTemplate({ path: 't.j2', text }, 'file');
  expect(variables.map(({ name, isGuarded }) => [name, isGuarded])).toEqual([
    ['users', false],
    ['a', true],
    ['c', false],
  ]);
  expect(
    [...filters, ...tests, ...lookups].map(({ name, position }) => `${name} ${describePosition(position!)}`),
  ).toEqual(['default t.j2:2:27', 'mapping t.j2:1:27', 'env t.j2:2:42']);
  expect(inspectTemplate({ text: 'a ==' }, 'expression').error?.message).toContain('expected an expression');
});
