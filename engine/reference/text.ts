import { shortName } from '../module/catalog.js';
import type { Filter, Lookup } from '../template/library.js';
import type { Declared, Entry } from './entries.js';
import { argumentRows, examplesText } from './modules.js';

const WIDTH = 80;

function wrapped(text: string, indent: string): string {
  const lines = text.match(new RegExp(`\\S.{0,${WIDTH - indent.length - 1}}(?=\\s|$)|\\S+`, 'g')) ?? [];
  return lines.map((line) => indent + line).join('\n');
}

function moduleSections(module: Declared): string[] {
  const rows = argumentRows(module.args).map(({ name, aliases, type, presence, description }) => {
    const facts = [
      type,
      presence.startsWith('`') ? `default ${presence}` : presence,
      name === module.freeForm ? 'free-form' : '',
    ];
    const heading = `${[name, ...aliases].join(', ')} (${facts.filter(Boolean).join('; ').replaceAll('`', '')})`;
    return [wrapped(heading, '  '), wrapped(description, '      ')].filter(Boolean).join('\n');
  });
  const notes = module.notes?.map((note) => wrapped(note, '  ')) ?? [];
  const examples =
    examplesText(module)
      .match(/.+/g)
      ?.map((line) => `  ${line}`) ?? [];
  return Object.entries({ Arguments: rows, Notes: notes, Examples: examples }).flatMap(([title, lines]) =>
    lines.length > 0 ? [`${title}:`, ...lines].join('\n') : [],
  );
}

function usageOf(
  kind: Entry['kind'],
  name: string,
  { parameters = [], options = [] }: Partial<Filter> & Partial<Pick<Lookup, 'options'>>,
): string {
  if (kind === 'lookup')
    return `lookup(${[`'${name}'`, '*terms', ...options.map((option) => `${option}=...`)].join(', ')})`;
  const list = parameters.map((parameter) => parameter.replace(/(.*)\?$/, '[$1]')).join(', ');
  return `value ${kind === 'test' ? 'is' : '|'} ${name}${list && `(${list})`}`;
}

/** One entry's page, for a terminal. */
export function entryText(entry: Entry): string {
  const { kind, names } = entry;
  const details =
    entry.kind === 'module'
      ? moduleSections(entry.declared)
      : [`Usage:\n${wrapped(usageOf(kind, names[0]!, { ...entry.declared, run: undefined }), '  ')}`];
  return [`${names.join(', ')} (${kind})\n${wrapped(entry.declared.summary, '  ')}`, ...details].join('\n\n');
}

/** A line for each entry, under a heading for each kind. */
export function indexText(entries: readonly Entry[]): string {
  const kinds = [...new Set(entries.map(({ kind }) => kind))];
  const line = ({ names, declared }: Entry): string =>
    `  ${[...new Set(names.map(shortName))].join(', ').padEnd(25)} ${declared.summary}`;
  const section = (kind: string): string[] => [
    `${kind[0]!.toUpperCase()}${kind.slice(1)}s:`,
    ...entries
      .filter((entry) => entry.kind === kind)
      .map(line)
      .sort(),
  ];
  return kinds.map((kind) => section(kind).join('\n')).join('\n\n');
}
