import { splitLines } from '../../../engine/module/files/index.js';
import { escapeRegex } from '../../../engine/values/regex.js';

export interface IniChange {
  readonly section?: string;
  readonly option?: string;
  readonly values: readonly string[];
  /** Options that a section must have, each with one of these values if any are given. */
  readonly conditions: readonly { readonly option: string; readonly values: readonly string[] }[];
  readonly state: 'present' | 'absent';
  readonly exclusive: boolean;
  readonly allow_no_value: boolean;
  readonly modify_inactive_option: boolean;
  readonly no_extra_spaces: boolean;
  readonly ignore_spaces: boolean;
}

interface Edited {
  readonly lines: readonly string[];
  /** Absent if nothing was changed. */
  readonly msg?: string;
}

interface Setting {
  readonly commented: boolean;
  readonly value: string;
}

function settingReader(option: string): (line: string) => Setting | undefined {
  const pattern = new RegExp(`^[ \\t]*([#;]?)[ \\t]*${escapeRegex(option)}[ \\t]*(?:=|(?=\\n))[ \\t]*([^\\n]*)`);
  return (line) => {
    const match = pattern.exec(line);
    return match ? { commented: match[1] !== '', value: match[2]! } : undefined;
  };
}

function assignment({ no_extra_spaces }: IniChange, option: string, value: string | undefined): string {
  return value === undefined ? `${option}\n` : `${option}${no_extra_spaces ? '=' : ' = '}${value}\n`;
}

/** The span of the first section with the wanted name and values, from its heading. No name means the file's top. */
function findSection(lines: readonly string[], { section, conditions }: IniChange): [number, number] | undefined {
  const starts = lines.flatMap((line, at) => (line.startsWith('[') ? [at] : []));
  const meets = (span: [number, number]): boolean =>
    conditions.every(({ option, values }) =>
      lines
        .slice(...span)
        .map(settingReader(option))
        .some((found) => found && (values.length === 0 || values.includes(found.value))),
    );
  if (!section) return [0, starts[0] ?? lines.length];
  const heading = new RegExp(`^\\[\\s*${escapeRegex(section.trim())}\\s*]`);
  const spans = starts.map((start, at): [number, number] => [start, starts[at + 1] ?? lines.length]);
  return spans.find((span) => heading.test(lines[span[0]]!) && meets(span));
}

function setOption(body: readonly string[], option: string, change: IniChange): Edited {
  const { allow_no_value, exclusive } = change;
  const settings = body
    .map(settingReader(option))
    .map((found) => (found?.commented && !change.modify_inactive_option ? undefined : found));
  const missing: (string | undefined)[] = change.values.length > 0 ? [...change.values] : [undefined];
  const lines = [...body];
  const spare: number[] = [];
  for (const [at, found] of settings.entries()) {
    if (!found) continue;
    const bare = allow_no_value && found.value === '';
    // An option that should have no value takes the first of its lines, whatever that holds.
    const wanted = missing.findIndex((value) => value === undefined || value === found.value);
    if (wanted < 0) spare.push(at);
    else {
      const [value] = missing.splice(wanted, 1);
      const isRight = !found.commented && (value ?? '') === found.value;
      if (!isRight || !change.ignore_spaces) lines[at] = assignment(change, option, bare ? undefined : value);
    }
  }
  if (exclusive && !allow_no_value) {
    for (const at of spare) lines[at] = missing.length > 0 ? assignment(change, option, missing.shift()) : '';
  }
  if (missing.length === 0)
    return { lines, msg: lines.some((line, at) => line !== body[at]) ? 'option changed' : undefined };
  const end = lines.findLastIndex((line) => !/^[ \t]*([#;].*)?\n?$/s.test(line)) + 1;
  return {
    lines: lines.toSpliced(end, 0, ...missing.map((value) => assignment(change, option, value))),
    msg: 'option added',
  };
}

function removeOption(body: readonly string[], option: string, { exclusive, values }: IniChange): Edited {
  const read = settingReader(option);
  const lines = body.filter((line) => {
    const found = read(line);
    return !found || found.commented || !(exclusive || values.includes(found.value));
  });
  return { lines, msg: lines.length < body.length ? 'option changed' : undefined };
}

function newSection(change: IniChange): Edited {
  const { section, option, values, conditions } = change;
  const assignments = (name: string, all: readonly string[]): string[] =>
    all.length > 0 ? all.map((value) => assignment(change, name, value)) : change.allow_no_value ? [`${name}\n`] : [];
  const own = conditions.filter((each) => each.option === option && !change.exclusive).flatMap((each) => each.values);
  const others = conditions
    .filter((each) => each.option !== option)
    .flatMap((each) => assignments(each.option, each.values));
  const added = option ? assignments(option, [...new Set([...values, ...own])]) : [];
  return {
    lines: [`[${section}]\n`, ...others, ...added],
    msg: added.length > 0 ? 'section and option added' : 'only section added',
  };
}

function editSection(body: readonly string[], change: IniChange): Edited {
  const { option, state } = change;
  if (option) return state === 'present' ? setOption(body, option, change) : removeOption(body, option, change);
  return state === 'absent' && body.length > 0 ? { lines: [], msg: 'section removed' } : { lines: body };
}

/** Applies one change to INI text, and says what it did. */
export function editIni(text: string, change: IniChange): { text: string; msg: string } {
  const lines = splitLines(text.endsWith('\n') ? text : `${text}\n`);
  const span = findSection(lines, change);
  const [start, end] = span ?? [lines.length, lines.length];
  const absent: Edited = change.state === 'present' && !span ? newSection(change) : { lines: [] };
  const edited = span ? editSection(lines.slice(start, end), change) : absent;
  if (!edited.msg && text === '') return { text, msg: 'OK' };
  return { text: [...lines.slice(0, start), ...edited.lines, ...lines.slice(end)].join(''), msg: edited.msg ?? 'OK' };
}
