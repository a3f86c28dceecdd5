import { expect, test } from 'vitest';
import { expand } from '../../engine/controller/render/expand.js';
import { configMapText } from './support.js';

function outcomeOf(spec: object, secret?: Record<string, string>) {
  return expand({
    release: { name: 'app', namespace: 'shop' },
    spec: { serviceAccountName: 'default', ...spec },
    layers: [{ values: { size: 1 }, secret }],
    limits: { seconds: 5, megabytes: 32 },
  });
}

test.each([
  "{{ lookup('env', 'PATH') }}",
  "{{ q('file', 'package.json', errors='ignore') | default('') }}",
  "{{ query('ansible.builtin.pipe', 'true') }}",
  "{% include 'package.json' ignore missing %}",
  "{% import 'package.json' as x %}",
  "{{ '$PATH' | expandvars }}",
  "{{ ['$PATH'] | map('ansible.builtin.expandvars') | list }}",
  "{{ '~' | expanduser }}",
  "{{ '.' | realpath }}",
  "{{ '/' | relpath }}",
  "{{ '*' | fileglob }}",
  "{{ '.' is exists }}",
  "{{ ['.'] | select('directory') | list }}",
  "{{ '.' is same_file('.') }}",
  "{{ 'localhost' is ansible.utils.resolvable }}",
  '{{ now() }}',
  "{{ '%Y' | strftime }}",
  '{{ 100 | random }}',
  "{{ 'a' | password_hash }}",
])('a template cannot use %s', async (text) => {
  expect(await outcomeOf({ template: configMapText('app', text) })).toMatch(/^spec\.template:6:\d+: .*cannot use/);
});

test('what depends on nothing outside still works', async () => {
  const template = configMapText('app', "{{ '/a/b' | basename }} {{ 1 | random(seed='x') }} {{ release.namespace }}");
  expect(await outcomeOf({ template })).toMatchObject({ objects: [{ data: { value: 'b 0 shop' } }] });
});

test.each([
  ["import 'node:fs';\nexport default [];", /could not load module/],
  ['export default () => process.env;', /^spec.script:1:.*process.* not defined/],
  ['export default () => Date.now();', /no clock/],
  ['\nexport default (;', /^spec.script:2:/],
  ['export const objects = [];', /no default export/],
  [
    "export default Array.from({ length: 1001 }, (_, i) => ({ apiVersion: 'v1', kind: 'A', metadata: { name: 'a' + i } }));",
    /more than 1000 objects/,
  ],
])('the script %j is refused', async (script, message) => {
  expect(await outcomeOf({ script })).toMatch(message);
});

test('values from a Secret stay out of the recorded values, and out of what a script throws', async () => {
  expect(await outcomeOf({ template: configMapText('app') }, { value: 'pin' })).toMatchObject({
    values: { size: 1 },
    secretWords: ['pin'],
  });
  const script = 'export default ({ values }) => { throw new Error(values.value.toUpperCase()); };';
  expect(await outcomeOf({ script }, { value: 'pin' })).toMatch(
    /^spec.script:1:\d+: It fails on a value from a Secret/,
  );
});
