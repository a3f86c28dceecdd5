import { messageOf, PlayError } from '../../values/errors.js';
import type { Value } from '../../values/model.js';
import { toText } from '../../values/python.js';
import { compileRegex } from '../../values/regex.js';
import { linesOf } from '../../values/text.js';
import type { TemplateContext } from '../context.js';
import type { Family, Lookup } from '../library.js';
import { needFile } from './files.js';
import { flag, type Options, readTerm, text, wholeNumber } from './options.js';

const CSV_OPTIONS = ['file', 'col', 'keycol', 'delimiter', 'default', 'encoding'];
const INI_OPTIONS = [
  'file',
  'type',
  'section',
  're',
  'default',
  'encoding',
  'case_sensitive',
  'interpolation',
  'allow_no_value',
  'allow_none',
];
const DEEPEST_REFERENCE = 10;

function readTable(options: Options, usualFile: string, context: TemplateContext): string {
  const bytes = context.services.files.readBytes(needFile(text(options, 'file', usualFile), 'files', context));
  const encoding = text(options, 'encoding', 'utf-8').replace(/^latin[-_]1$|^(utf)[-_]?8[-_]sig$/i, (_, utf) =>
    utf ? 'utf-8' : 'latin1',
  );
  try {
    return new TextDecoder(encoding).decode(bytes);
  } catch (error) {
    throw new PlayError(messageOf(error));
  }
}

/** Rows as Python's `csv` reads them: a quote counts only at the start of a field. */
function* rowsOf(table: string, delimiter: string): Generator<string[]> {
  const between = `\\u{${delimiter.codePointAt(0)!.toString(16)}}`;
  const field = new RegExp(`(?:"([^"]*(?:""[^"]*)*)"?)?([^${between}\\r\\n]*)(${between}|\\r\\n?|\\n|$)`, 'gu');
  let row: string[] = [];
  for (const [, quoted = '', bare = '', end] of table.matchAll(field)) {
    row.push(quoted.replaceAll('""', '"') + bare);
    if (end === delimiter) continue;
    if (row.join(delimiter)) yield row;
    row = [];
  }
}

function csvCell(term: Value, keywords: Options, context: TemplateContext): Value[] {
  const { rest: key, options } = readTerm(term, CSV_OPTIONS, keywords);
  if (!key) throw new PlayError('Search key is required but was not found');
  const delimiter = text(options, 'delimiter', 'TAB').replace(/^(?:TAB|\\t)$/, '\t');
  if ([...delimiter].length !== 1) throw new PlayError('the delimiter must be one character, or TAB');
  const [column, keyColumn] = [wholeNumber(options, 'col', 1), wholeNumber(options, 'keycol', 0)];
  for (const row of rowsOf(readTable(options, 'ansible.csv', context), delimiter)) {
    if (row.at(keyColumn) !== key) continue;
    if (row.at(column) === undefined) throw new PlayError(`the row of '${key}' has no column ${column}`);
    return [row.at(column)!];
  }
  return [options.get('default') ?? []].flat();
}

type Section = Map<string, string | null>;

/** Sections as Python's `configparser` reads them. */
function readSections(table: string, fold: (name: string) => string, allowsBareNames: boolean): Map<string, Section> {
  const sections = new Map<string, Section>();
  let section: Section | undefined;
  let last: { name: string; indent: number } | undefined;
  for (const { text: whole } of linesOf(table)) {
    const [line, indent] = [whole.trim(), whole.search(/\S/)];
    if (!line || /^[#;]/.test(line)) continue;
    const header = /^\[(.+)\]/.exec(line)?.[1];
    if (section && last && indent > last.indent) {
      section.set(last.name, `${section.get(last.name) ?? ''}\n${line}`);
    } else if (header !== undefined) {
      if (sections.has(header) && header !== 'DEFAULT') throw new PlayError(`the section '${header}' appears twice`);
      sections.set(header, (section = sections.get(header) ?? new Map()));
      last = undefined;
    } else {
      const split = line.search(/[=:]/);
      const name = fold(split < 0 ? line : line.slice(0, split).trim());
      if (!section) throw new PlayError(`'${name}' comes before any [section]`);
      if (split < 0 && !allowsBareNames)
        throw new PlayError('a line has no value', { hint: 'Set allow_no_value=true.' });
      if (section.has(name)) throw new PlayError(`Duplicate option '${name}'`);
      section.set(name, split < 0 ? null : line.slice(split + 1).trim());
      last = { name, indent };
    }
  }
  return sections;
}

/** Fills in `%(name)s` and `%%`. */
function interpolate(value: string, entry: (name: string) => string | null | undefined, depth = 0): string {
  return value.replace(/%(?:%|\(([^)]+)\)s)?/g, (whole, name: string | undefined) => {
    if (whole === '%%') return '%';
    const referred = name === undefined || depth >= DEEPEST_REFERENCE ? undefined : entry(name);
    if (typeof referred === 'string') return interpolate(referred, entry, depth + 1);
    throw new PlayError(`'${whole}' in a value refers to nothing`, {
      hint: 'Write %% for %, or set interpolation=false.',
    });
  });
}

function iniValues(term: Value, keywords: Options, context: TemplateContext): Value[] {
  const written = toText(term);
  // A key may be a regular expression, whose backslashes and equals signs are not options.
  const optionsStart = written.search(new RegExp(`(?:^|\\s)(?:${INI_OPTIONS.join('|')})=`));
  const [first, others] =
    optionsStart < 0 ? [written, ''] : [written.slice(0, optionsStart), written.slice(optionsStart)];
  const { rest, options } = readTerm(others, INI_OPTIONS, keywords);
  const key = first.trim() || rest;
  const isProperties = text(options, 'type', 'ini') === 'properties';
  const name = isProperties ? 'java_properties' : text(options, 'section', 'global');
  const fold = (given: string): string => (flag(options, 'case_sensitive', false) ? given : given.toLowerCase());
  const table = (isProperties ? `[${name}]\n` : '') + readTable(options, 'ansible.ini', context);
  const sections = readSections(table, fold, flag(options, 'allow_no_value', flag(options, 'allow_none', false)));
  if (!sections.has(name)) throw new PlayError(`No section '${name}' in the file`);
  const entries = new Map([...(sections.get('DEFAULT') ?? []), ...sections.get(name)!]);
  const finish = (value: string | null): Value[] => {
    if (value === null) return [];
    return [flag(options, 'interpolation', true) ? interpolate(value, (other) => entries.get(fold(other))) : value];
  };
  if (flag(options, 're', false))
    return [...entries].flatMap(([each, value]) => (compileRegex(key).match(each) ? finish(value) : []));
  const value = entries.get(fold(key));
  return value === undefined ? [options.get('default') ?? ''].flat() : finish(value);
}

export const TABLE_LOOKUPS: Family<Lookup> = {
  csvfile: {
    summary: 'A cell from the row of a CSV or TSV file that has a key.',
    options: CSV_OPTIONS,
    run: (terms, keywords, { context }) => terms.flatMap((term) => csvCell(term, keywords, context)),
  },
  ini: {
    summary: 'A value from an INI or Java properties file.',
    options: INI_OPTIONS,
    run: (terms, keywords, { context }) => terms.flatMap((term) => iniValues(term, keywords, context)),
  },
};
