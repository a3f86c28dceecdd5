import { expect, test } from 'vitest';
import type { ModuleDefinition } from '../../engine/index.js';
import { shortName } from '../../engine/module/catalog.js';
import { moduleMarkdown } from '../../engine/reference/modules.js';
import { moduleFamilies } from '../../modules/index.js';

const GENERATED = '<!-- Generated from the declarations in modules/ by `npm run docs`. -->';

async function modulesOf(table: (typeof moduleFamilies)['files']) {
  const modules = new Map<ModuleDefinition, string[]>();
  for (const name of Object.keys(table).sort((a, b) => (shortName(a) < shortName(b) ? -1 : 1))) {
    const { default: module } = await table[name]!();
    modules.set(module, [...(modules.get(module) ?? []), name]);
  }
  return [...modules];
}

test.each(Object.entries(moduleFamilies))('the reference of %s is current', async (family, table) => {
  const sections = (await modulesOf(table)).map(([module, names]) => moduleMarkdown(module, names));
  const page = [GENERATED, `# Modules: ${family}`, ...sections].join('\n\n');
  await expect(`${page}\n`).toMatchFileSnapshot(`../../docs/modules/${family}.md`);
});

test('the list of modules is current', async () => {
  const rows: string[] = [];
  for (const [family, table] of Object.entries(moduleFamilies)) {
    const links = (await modulesOf(table)).map(([{ name }]) => `[${shortName(name)}](${family}.md#${shortName(name)})`);
    rows.push(`| ${family} | ${links.join(', ')} |`);
  }
  const page = [
    GENERATED,
    '# Modules',
    'Each answers to its short name and its full one. An argument of type `refused` is one that Ansible has and play stops at, by name.',
    ['| Family | Modules |', '| --- | --- |', ...rows].join('\n'),
  ];
  await expect(`${page.join('\n\n')}\n`).toMatchFileSnapshot('../../docs/modules/README.md');
});
