import { TaskFailure } from '../../../engine/module/index.js';
import { lines } from '../../../engine/module/programs.js';

export function words(text = ''): string[] {
  return text.split(/[ \t\r\n]+/).filter(Boolean);
}

/** The `name SEPARATOR value` lines of a text, trimmed. Other lines are left out. */
export function pairs(text: string | undefined, separator: string): [string, string][] {
  return lines(text).flatMap((line): [string, string][] => {
    const at = line.indexOf(separator);
    return at < 0 ? [] : [[line.slice(0, at).trim(), line.slice(at + separator.length).trim()]];
  });
}

/** The `NAME="value"` lines of a file such as /etc/os-release. */
export function assignments(text: string | undefined): Record<string, string | undefined> {
  return Object.fromEntries(pairs(text, '=').map(([name, value]) => [name, value.replace(/^(["'])(.*)\1$/, '$2')]));
}

/** A flag and its value, or nothing if there is no value. */
export function flag(name: string, value: string | number | undefined): string[] {
  return value === undefined ? [] : [name, String(value)];
}

/** The words, if `condition` holds. */
export function when(condition: boolean | undefined, ...given: string[]): string[] {
  return condition ? given : [];
}

/** Refuses arguments that would add lines of their own to a file. */
export function checkOneLine(values: Readonly<Record<string, unknown>>): void {
  for (const [name, value] of Object.entries(values)) {
    if (typeof value === 'string' && /[\r\n]/.test(value)) throw new TaskFailure(`'${name}' cannot hold a line break.`);
  }
}
