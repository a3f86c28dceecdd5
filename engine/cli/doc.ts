import { type Command, Option } from 'commander';
import { builtinName, shortName } from '../module/catalog.js';
import { type Entry, ENTRY_KINDS, moduleEntries, nearbyCatalog, pluginEntries } from '../reference/entries.js';
import { entryText, indexText } from '../reference/text.js';
import { inert, print } from '../report/print.js';
import { EXIT, PlayError } from '../values/errors.js';
import { didYouMean } from '../values/suggest.js';
import { newCommand } from './options.js';

export function command(): Command {
  return newCommand('doc')
    .description('Describe a module, filter, test or lookup. With no name, list them all.')
    .argument('[name]', 'a short or a full name')
    .addOption(new Option('-t, --type <type>', 'only this kind').choices(ENTRY_KINDS))
    .option('--names', 'list only the names, one a line');
}

export async function main(argv: string[]): Promise<number> {
  const parsed = command().parse(argv, { from: 'user' });
  const { type, names } = parsed.opts<{ type?: Entry['kind']; names?: boolean }>();
  const [name] = parsed.args;
  const catalog = await nearbyCatalog();
  const entries: Entry[] = [];
  for (const kind of type ? [type] : ENTRY_KINDS)
    entries.push(...(await (kind === 'module' ? moduleEntries(catalog) : pluginEntries(kind, catalog))));
  const shortNames = [...new Set(entries.flatMap((entry) => entry.names.map(shortName)))].sort();
  if (name === undefined) {
    print(inert(`${names ? shortNames.join('\n') : indexText(entries)}\n`));
    return EXIT.ok;
  }
  const found = entries.filter((entry) =>
    entry.names.some((known) => known === name || shortName(known) === builtinName(name)),
  );
  if (found.length === 0) {
    const elsewhere = name.includes('.') ? " For an installed collection's, run 'ansible-doc'." : '';
    const hint = didYouMean(shortName(name), shortNames) ?? `Run 'play doc' for the list.${elsewhere}`;
    throw new PlayError(`play has no ${type ?? 'module, filter, test or lookup'} named '${name}'.`, { hint });
  }
  print(inert(`${found.map(entryText).join('\n\n\n')}\n`));
  return EXIT.ok;
}
