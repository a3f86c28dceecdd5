import { fromBytes, toBytes } from './bytes.js';
import { compileRegex, type Match, type Regex, type RegexOptions } from './regex.js';

export type ByteRegex = Pick<Regex, 'pattern' | 'names' | 'search'>;

const encoded = (text: string): string => (/[^\0-\x7f]/.test(text) ? toBytes(text).toString('latin1') : text);
const decoded = (bytes: string): string => fromBytes(Buffer.from(bytes, 'latin1'), 'utf8');

/** For the modules in which Ansible matches UTF-8 bytes: `.` is one byte, and `\w` and case cover ASCII alone. */
export function compileByteRegex(pattern: string, options: RegexOptions = {}): ByteRegex {
  const regex = compileRegex(encoded(pattern), { ...options, bytes: true });
  const search = (text: string): Match | undefined => {
    const bytes = encoded(text);
    const match = regex.search(bytes);
    if (!match || bytes === text) return match;
    const groups = match.groups.map((group) => group && decoded(group)) as [string];
    const start = decoded(bytes.slice(0, match.start)).length;
    return { start, end: start + groups[0].length, groups };
  };
  return { pattern, names: regex.names, search };
}
