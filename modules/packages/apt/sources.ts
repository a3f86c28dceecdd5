import { type Host, TaskFailure } from '../../../engine/module/index.js';
import { mustRun } from '../../../engine/module/programs.js';

export const SOURCES_FOLDER = '/etc/apt/sources.list.d';

/** A line's source in its plain form, such as `deb http://deb.debian.org/debian stable main`. */
export function parseSource(line: string): { source: string; enabled: boolean } | undefined {
  const [, hash, text = ''] = /^\s*(#?)([^#]*)/.exec(line) ?? [];
  const words = text.trim().split(/\s+/);
  return /^deb(-src)?$/.test(words[0] ?? '') ? { source: words.join(' '), enabled: !hash } : undefined;
}

const READ_LISTS = `for file in /etc/apt/sources.list ${SOURCES_FOLDER}/*.list; do
  [ ! -f "$file" ] || { printf '%s\\000' "$file"; cat "$file" || exit; printf '\\000'; }
done`;

/** The one-line source lists by path, a character for each byte, so that other lines stay as they are. */
export async function readLists(host: Host): Promise<Map<string, string>> {
  const { rc, bytes, stderr } = await host.run({ script: READ_LISTS });
  if (rc !== 0) throw new TaskFailure(`Could not read apt's sources: ${stderr.trim()}`);
  const entries = bytes.toString('latin1').matchAll(/([^\0]*)\0([^\0]*)\0/g);
  return new Map([...entries].map(([, path = '', text = '']) => [Buffer.from(path, 'latin1').toString(), text]));
}

/** The file that a source goes in if none is named: its address in plain words. */
export function listName(source: string): string {
  const address =
    source
      .replace(/\[[^\]]+\]|\w+:\/\//g, '')
      .split(' ')
      .find((word) => !/^(deb(-src)?)?$/.test(word)) ?? '';
  return (
    address
      .replace(/^.*@/, '')
      .match(/[a-z\d]+/gi)
      ?.join('_') ?? ''
  );
}

export async function codenameOf(host: Host): Promise<string> {
  const script = '. /etc/os-release && printf %s "${UBUNTU_CODENAME:-$VERSION_CODENAME}"';
  return (await mustRun(host, ['sh', '-c', script])).stdout;
}
