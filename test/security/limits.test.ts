import { test } from 'vitest';
import { execute, inFolder, PLAY } from '../support/play.js';
import { playOf } from '../support/run.js';

type Files = Record<string, string | Buffer>;

const levels = <T>(count: number, make: (level: number) => T) => Array.from({ length: count }, (_, at) => make(at));
const withVariables = (text: string | Buffer) => ({
  ...playOf('- debug: {var: a}', 'vars_files: [v.yml]'),
  'v.yml': text,
});
const doubling = (first: string, pair: (alias: string) => string) =>
  [`- &a0 ${first}`, ...levels(15, (at) => `- &a${at + 1} ${pair(`*a${at}`)}`)].join('\n');
const diamonds = (name: (level: number) => string) => ({
  ...playOf('- ping:', 'roles: [r0]'),
  ...Object.fromEntries(
    levels(41, (at) => [
      `roles/r${at}/meta/main.yml`,
      at < 40 ? `dependencies: [${name(at + 1)}, ${name(at + 1)}]` : '',
    ]),
  ),
});
const selfImport = { ...playOf('- import_tasks: t.yml'), 't.yml': '- import_tasks: t.yml\n'.repeat(2) };
const TOO_MANY = 'limit of 100,000 tasks and roles';

const CASES: Record<string, [files: () => Files, message: string, command?: string]> = {
  'a large file': [() => withVariables(Buffer.alloc(65 << 20, '- a\n')), 'limit of 64 MB'],
  'deep YAML': [() => withVariables(`a: ${'['.repeat(1e6)}`), 'more than 400 deep'],
  'aliases of long text': [
    () => withVariables(doubling('x'.repeat(100_000), (a) => `[${a}, ${a}]`)),
    '5 million values',
  ],
  'aliases of blocks': [() => playOf(doubling('{ping: }', (a) => `{block: [${a}, ${a}]}`)), TOO_MANY],
  'a file that imports itself twice': [() => selfImport, 'more than 500 deep', 'validate'],
  'a role that includes itself twice': [
    () => ({ ...playOf('- ping:', 'roles: [r]'), 'roles/r/tasks/main.yml': '- include_role: {name: r}\n'.repeat(2) }),
    'more than 500 deep',
  ],
  'diamonds of dependencies': [() => diamonds((at) => `r${at}`), TOO_MANY],
  'a macro that calls itself twice': [
    () => playOf('- debug: {msg: "{% macro m() %}{{ m() }}{{ m() }}{% endmacro %}{{ m() }}"}'),
    '250',
  ],
  'variables that double': [
    () =>
      withVariables([...levels(40, (at) => `a${at || ''}: "{{ a${at + 1} }}{{ a${at + 1} }}"`), 'a40: x'].join('\n')),
    '100 million characters',
  ],
  'a range of hosts': [() => ({ ...playOf('- ping:'), hosts: 'h[0:9999]x[0:9999]' }), 'more than'],
  'endless output': [() => playOf('- command: "yes"'), 'more than 256 MiB'],
  'a flood of lines': [() => playOf('- shell: yes | head -c 100000000'), '2 million lines'],
  'a flood of control characters': [() => playOf('- shell: head -c 100000000 /dev/zero; exit 1'), 'are not shown'],
  'a flood of JSON': [
    () => ({
      ...playOf('- flood:'),
      'library/flood': `#!/bin/sh\necho '{"a": ['; yes '{},' | head -c 50000000; echo '1]}'`,
    }),
    'too many JSON values',
  ],
};

test.for(Object.keys(CASES))('%s is refused within 512 MB', (name, { expect }) => {
  const [files, message, command = 'run -c local'] = CASES[name]!;
  return inFolder({ hosts: 'h1', ...files() }, async (cwd) => {
    const env = { NODE_OPTIONS: '--max-old-space-size=512' };
    const { code, output } = await execute([...PLAY, ...command.split(' '), 'site.yml', '-i', 'hosts'], { cwd, env });
    expect(output.includes(message), output.slice(-1000)).toBe(true);
    expect(code).toBeLessThan(5);
  });
});
