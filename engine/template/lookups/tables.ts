import { parseCsv } from '../../values/csv.js';
import { messageOf, PlayError } from '../../values/errors.js';
import { parseIni } from '../../values/ini.js';
import type { Value } from '../../values/model.js';
import { toText } from '../../values/python.js';
import { compileRegex } from '../../values/regex.js';
import type { Source } from '../../values/source.js';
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

function readTable(options: Options, usualFile: string, context: TemplateContext): Source {
  const path = needFile(text(options, 'file', usualFile), 'files', context);
  const bytes = context.services.files.readBytes(path);
  const encoding = text(options, 'encoding', 'utf-8').replace(/^latin[-_]1$|^(utf)[-_]?8[-_]sig$/i, (_, utf) =>
    utf ? 'utf-8' : 'latin1',
  );
  try {
    // Such files often hold passwords, so an error gives a line's number but not its text.
    return { path, text: new TextDecoder(encoding).decode(bytes), secret: true };
  } catch (error) {
    throw new PlayError(messageOf(error));
  }
}

function csvCell(term: Value, keywords: Options, context: TemplateContext): Value[] {
  const { rest: key, options } = readTerm(term, CSV_OPTIONS, keywords);
  if (!key) throw new PlayError('Search key is required but was not found');
  const delimiter = text(options, 'delimiter', 'TAB').replace(/^(?:TAB|\\t)$/, '\t');

  const [column, keyColumn] = [wholeNumber(options, 'col', 1), wholeNumber(options, 'keycol', 0)];
  for (const row of parseCsv(readTable(options, 'ansible.csv', context).text, { delimiter })) {
    if (row.at(keyColumn) !== key) continue;
    if (row.at(column) === undefined) throw new PlayError(`the row of '${key}' has no column ${column}`);
    return [row.at(column)!];
  }
  return [options.get('default') ?? []].flat();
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
  const source = readTable(options, 'ansible.ini', context);
  const allowNoValue = flag(options, 'allow_no_value', flag(options, 'allow_none', false));
  const sections = parseIni(isProperties ? { ...source, text: `[${name}]\n${source.text}` } : source, { allowNoValue });
  if (!sections.has(name)) throw new PlayError(`No section '${name}' in ${source.path}`);
  const entries = new Map(
    [...(sections.get('DEFAULT') ?? []), ...sections.get(name)!].map(([each, value]) => [fold(each), value]),
  );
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
