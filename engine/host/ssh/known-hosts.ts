import { randomBytes } from 'node:crypto';
import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { addTo } from '../../support/maps.js';
import { readIfPossible } from './files.js';
import { hashedName } from './hashed-name.js';
import { patternMatcher } from './patterns.js';

export interface KnownKey {
  readonly marker: string | undefined;
  readonly type: string;
  /** In base64. */
  readonly key: string;
  /** File and line. */
  readonly place: string;
}

/** One known_hosts file. */
export class KnownHostsFile {
  private readonly byName = new Map<string, KnownKey[]>();
  private readonly byTest: [matches: (name: string) => boolean, key: KnownKey][] = [];
  private needsNewline: boolean;

  constructor(readonly path: string) {
    const text = readIfPossible(path) ?? '';
    this.needsNewline = text !== '' && !text.endsWith('\n');
    text.split('\n').forEach((line, index) => this.read(line, `${path}:${index + 1}`));
  }

  /** `name` is `host`, or `[host]:port`, in lower case. */
  find(name: string): KnownKey[] {
    const tested = this.byTest.filter(([matches]) => matches(name)).map(([, key]) => key);
    return [...(this.byName.get(name) ?? []), ...tested];
  }

  /** The key is known for the rest of the run even if the file cannot be written. */
  add(name: string, type: string, key: string, hashed: boolean): void {
    if (this.path === '/dev/null') return;
    this.read(`${name} ${type} ${key}`, this.path);
    const written = hashed ? hashedName(name, randomBytes(20)) : name;
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
    appendFileSync(this.path, `${this.needsNewline ? '\n' : ''}${written} ${type} ${key}\n`);
    this.needsNewline = false;
  }

  private read(line: string, place: string): void {
    const fields = line.trim().split(/\s+/);
    const marker = fields[0]!.startsWith('@') ? fields.shift() : undefined;
    const [names = '', type, key] = fields;
    if (!type || !key || names.startsWith('#')) return;
    const known = { marker, type, key, place };
    const patterns = names.toLowerCase().split(',');
    if (names.startsWith('|1|')) {
      const salt = Buffer.from(names.split('|')[2]!, 'base64');
      this.byTest.push([(name) => hashedName(name, salt) === names, known]);
    } else if (/[*?!]/.test(names)) {
      this.byTest.push([patternMatcher(patterns), known]);
    } else {
      for (const name of patterns) addTo(this.byName, name, known);
    }
  }
}
