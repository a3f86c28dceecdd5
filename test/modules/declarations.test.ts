import { join } from 'node:path';
import { expect, it } from 'vitest';
import type { Argument, ModuleDefinition } from '../../engine/module/index.js';
import { builtinModules } from '../../modules/index.js';
import { lacks, ORACLE } from '../support/needs.js';
import { execute } from '../support/play.js';

interface Option {
  aliases?: string[];
  choices?: unknown[] | Record<string, string>;
  default?: unknown;
  type?: string;
}

/** Names in Ansible's reference that no playbook writes. */
const NOT_ARGUMENTS = /^(_|free[-_]form$|key_value$)/;
const DIFFERENT = [
  // For systems that play does not manage.
  ...['freebsd', 'macos', 'macosx', 'darwin', 'openbsd', 'openrc', 'solaris'].map((use) => `hostname.use lacks ${use}`),
  // A JSON patch is a list, which this module never sends.
  'k8s_service.merge_type lacks json',
];

function defaultOf({ type, default: value }: Option) {
  if (type === 'bool' && typeof value === 'string') return value === 'yes';
  return value === '\\n' ? '\n' : value;
}

function* differences(theirs: Option, ours: Argument, names: Map<string, Argument>) {
  for (const alias of theirs.aliases ?? []) if (names.get(alias) !== ours) yield `lacks ${alias}`;
  if (ours.kind === 'refused') return;
  const offered = (ours.choices ?? ours.element?.choices)?.map(String);
  const choices = Array.isArray(theirs.choices) ? theirs.choices.map(String) : Object.keys(theirs.choices ?? {});
  for (const choice of choices) if (offered && !offered.includes(choice)) yield `lacks ${choice}`;
  // Either side may leave a default to its code.
  const defaults = [defaultOf(theirs), ours.default];
  const [expected, actual] = defaults.map((value) => [value].flat().map(String).sort().join());
  if (defaults.every((value) => value !== undefined) && expected !== actual)
    yield `defaults to ${actual}, not ${expected}`;
}

function* compare({ name, args }: ModuleDefinition, options: Record<string, Option>) {
  const names = new Map(
    Object.entries(args).flatMap(([key, ours]) => [key, ...(ours.aliases ?? [])].map((each) => [each, ours] as const)),
  );
  for (const [key, theirs] of Object.entries(options)) {
    if (NOT_ARGUMENTS.test(key)) continue;
    const ours = names.get(key);
    for (const text of ours ? differences(theirs, ours, names) : ['is missing'])
      yield `${name.split('.')[2]}.${key} ${text}`;
  }
}

it.skipIf(lacks('ansible'))("modules take Ansible's arguments, aliases, choices and defaults", async () => {
  const { stdout } = await execute([join(ORACLE, 'bin/ansible-doc'), '--json', ...Object.keys(builtinModules)]);
  const reference = Object.entries<{ doc: { options?: Record<string, Option> } }>(JSON.parse(stdout));
  const found = [];
  for (const [name, { doc }] of reference)
    found.push(...compare((await builtinModules[name]!()).default, doc.options ?? {}));
  expect(reference.length).toBeGreaterThan(80);
  expect(found).toEqual(DIFFERENT);
});
