import { ParseError } from './errors.js';
import type { Source } from './source.js';

/** A key with no `=` has the value null. */
export type IniSection = Map<string, string | null>;

export interface IniOptions {
  allowNoValue?: boolean;
  /** Told where each key is written. */
  onKey?: (section: IniSection, key: string, offset: number) => void;
}

/** The sections of INI text, as Python's `configparser` reads them. Keys keep their case; `DEFAULT` is not merged in. */
export function parseIni(source: Source, { allowNoValue = false, onKey }: IniOptions = {}): Map<string, IniSection> {
  const sections = new Map<string, IniSection>();
  let section: IniSection | undefined;
  let open: { key: string; indent: number; blanks: number } | undefined;
  for (const { 0: text, index } of source.text.matchAll(/[^\n]*\n|[^\n]+/g)) {
    const fail = (reason: string): never => {
      throw new ParseError(`INI parsing failed: ${reason}.`, { position: { source, offset: index } });
    };
    const [line, indent] = [text.trim(), text.search(/\S/)];
    if (line === '' && open) open.blanks += 1;
    if (/^(?:[#;]|$)/.test(line)) continue;
    if (section && open && indent > open.indent) {
      section.set(open.key, (section.get(open.key) ?? '') + '\n'.repeat(open.blanks + 1) + line);
      open.blanks = 0;
      continue;
    }
    const name = /^\[(.+)\]/.exec(line)?.[1];
    if (name !== undefined) {
      if (sections.has(name)) fail('this section is there twice');
      sections.set(name, (section = new Map()));
      open = undefined;
      continue;
    }
    const split = line.search(/[=:]/);
    const key = split < 0 ? line : line.slice(0, split).trimEnd();
    if (!section) return fail('a setting comes before any [section]');
    if (split === 0 || (split < 0 && !allowNoValue)) fail("this line is not 'name = value'");
    if (section.has(key)) fail('this key is set twice');
    section.set(key, split < 0 ? null : line.slice(split + 1).trimStart());
    onKey?.(section, key, index + indent);
    open = { key, indent, blanks: 0 };
  }
  return sections;
}
