import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { FILTERS } from '../../engine/template/filters/index.js';
import { TESTS } from '../../engine/template/tests/index.js';
import { DiskFiles } from '../../engine/values/project-files.js';
import { seal } from '../../engine/values/vault-cipher.js';
import { Keyring } from '../../engine/values/vault.js';
import { inFolder, ROOT } from '../support/play.js';
import { contextOf, render } from './support.js';

async function loaded(table) {
  const entries = Object.entries(table).map(async ([name, entry]) => [
    name,
    typeof entry === 'function' ? (await entry())[name] : entry,
  ]);
  return Promise.all(entries);
}

/** One line for each plugin, with all its names. */
async function listing(table) {
  const names = new Map();
  for (const [name, plugin] of await loaded(table)) {
    if (!name.startsWith('ansible.netcommon.')) names.set(plugin, [...(names.get(plugin) ?? []), name]);
  }
  const lines = [...names].map(([{ summary, parameters = [] }, [name, ...aliases]]) => {
    const call = parameters.length > 0 ? `${name}(${parameters.join(', ')})` : name;
    const line = `- ${[call, ...aliases].map((text) => `\`${text}\``).join(', ')}: ${summary}`;
    return { order: name.includes('.') ? `~${name}` : name, line };
  });
  return lines
    .sort((a, b) => (a.order < b.order ? -1 : 1))
    .map(({ line }) => line)
    .join('\n');
}

test.each([FILTERS, TESTS])(
  'a family that loads on demand holds exactly the names listed for it (%#)',
  async (table) => {
    for (const load of new Set(Object.values(table).filter((entry) => typeof entry === 'function'))) {
      const listed = Object.keys(table).filter((name) => table[name] === load);
      expect(Object.keys(await load()).sort()).toEqual(listed.sort());
    }
  },
);

test('the list of filters and tests is current', async () => {
  const path = join(ROOT, 'docs/filters.md');
  const [prose] = readFileSync(path, 'utf8').split('## All filters');
  const key = 'A `?` marks an optional argument, `*` any number of arguments, and `**` named options.';
  const lists = `## All filters\n\n${key}\n\n${await listing(FILTERS)}\n\n## All tests\n\n${await listing(TESTS)}\n`;
  await expect(prose + lists).toMatchFileSnapshot(path);
});

describe("the controller's files", () => {
  const files = {
    'a.txt': '',
    '.hidden.txt': '',
    'sub/b.txt': '',
    'secret.yml': seal(Buffer.from('x'), Buffer.from('p')),
  };

  test.each([
    [
      "[d ~ '/a.txt', d ~ '/sub', d ~ '/link', d ~ '/broken', d ~ '/a.txt/x'] | select('exists') | map('basename')",
      ['a.txt', 'sub', 'link'],
    ],
    [
      "[(d ~ '/link') is file, (d ~ '/link') is link, (d ~ '/sub') is directory, (d ~ '/broken') is link_exists]",
      [true, true, true, true],
    ],
    ["[(d ~ '/link') is same_file(d ~ '/a.txt'), '/' is mount, (d ~ '/sub') is mount]", [true, true, false]],
    ["[(d ~ '/secret.yml') is vaulted_file, (d ~ '/a.txt') is vaulted_file]", [true, false]],
    ["((d ~ '/*.txt') | fileglob + (d ~ '/s*/*') | fileglob) | map('relpath', d)", ['a.txt', 'sub/b.txt']],
    ["[d ~ '/link', d ~ '/sub/../new/x'] | map('realpath') | map('relpath', d)", ['a.txt', 'new/x']],
  ])('%s', (expression, expected) =>
    inFolder(files, async (folder) => {
      symlinkSync('a.txt', join(folder, 'link'));
      symlinkSync('gone', join(folder, 'broken'));
      expect(await render(`{{ ${expression} }}`, contextOf(new Map([['d', folder]])))).toEqual(expected);
    }),
  );

  test('a file test stops a loop item that is evaluated ahead of time', async () => {
    const stop = new Error('too early');
    const beforeEffect = () => {
      throw stop;
    };
    await expect(render("{{ '/' is exists }}", { ...contextOf(), beforeEffect })).rejects.toBe(stop);
  });
});

test('vault_encrypted and redaction tell a vaulted value from plain text', async () => {
  const password = Buffer.from('pw');
  const context = contextOf(
    `hidden: !vault ${JSON.stringify(seal(Buffer.from('one'), password))}\nopen: two\nredacted: "{{ [hidden, open] | community.general.to_yaml(redact_sensitive_values=true) }}"`,
  );
  const files = new DiskFiles({ keyring: new Keyring([{ id: 'default', password }]) });
  const template = '{{ [hidden is vault_encrypted, open is vault_encrypted, redacted] }}';
  expect(await render(template, { ...context, services: { ...context.services, files } })).toEqual([
    true,
    false,
    '[<redacted>, two]\n',
  ]);
});

test.each([
  ["['b', 'a', 'c'] | difference(['c'])", ['b', 'a']],
  ["['10.0.0.1/8' | ipaddr('netmask'), '10.0.0.1/8' | ansible.netcommon.ipaddr('prefix')]", ['255.0.0.0', 8]],
  ['[missing is none, missing is string, missing is mapping]', [false, false, false]],
  ["{'a': 1, 'b': missing} | json_query('a')", 1],
  ["'localhost' is resolvable", true],
  ["'x' | password_hash('sha256', rounds=1000) != 'x' | password_hash('sha256', rounds=1000)", true],
  // As Python's bcrypt package gives it.
  [
    "'x' | password_hash('bcrypt', 'abcdefghijklmnopqrstuu', rounds=4)",
    '$2b$04$abcdefghijklmnopqrstuuPp7HPfoAs8I2dCQCQ/fW7zEJv8I8C8e',
  ],
])('%s', async (expression, expected) => {
  expect(await render(`{{ ${expression} }}`)).toEqual(expected);
});

test.each([
  ["'a: [' | from_yaml", /from_yaml' failed: YAML parsing failed: .* at line 1/],
  ["'{' | from_json", /Expecting property name.* at line 1, column 2/],
  ["'a' | regex_replace('(', '')", /Invalid regular expression '\(': missing \)/],
  ["'a' | regex_replace('a', '\\2')", /invalid group reference 2/],
  ['1 | to_json(indnet=2)', /must be one of 'indent'.*not 'indnet'/],
  ['missing | mandatory', /Mandatory variable 'missing' not defined/],
  ["[1] | json_query('[')", /the query '\[' failed/],
  ['range(100) | permutations', /longer than the limit/],
  ["'10.0.0.0/0' | ansible.utils.usable_range", /host bits set/],
  ["'::/0' | ansible.utils.usable_range", /longer than the limit/],
])('%s fails with its cause', async (expression, message) => {
  await expect(render(`{{ ${expression} }}`)).rejects.toThrow(message);
});

test('an option that Ansible passes over gets a warning', async () => {
  const warnings = [];
  expect(await render("{{ 'a' | regex_search('a', flags=1) }}", contextOf(undefined, { warnings }))).toBe('a');
  expect(warnings).toEqual([expect.stringContaining("'flags' is ignored")]);
});
