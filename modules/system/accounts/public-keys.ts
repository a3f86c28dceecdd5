import { TaskFailure } from '../../../engine/module/index.js';

export interface PublicKey {
  readonly options: readonly string[];
  readonly type: string;
  readonly blob: string;
  readonly comment: string;
}

const KEY_LINE = /^(?:((?:[^\s"]|"(?:\\.|[^"\\])*")+)[ \t]+)??((?:sk-)?(?:ssh|ecdsa|rsa)-\S+)[ \t]+(\S+)[ \t]*(.*)$/;

/** Splits at the commas that are outside quotes. */
export function splitOptions(options: string): string[] {
  return options.match(/(?:[^,"]|"(?:\\.|[^"\\])*")+/g) ?? [];
}

/** Reads a line of authorized_keys; `undefined` for a comment or anything else. */
function parseKey(line: string): PublicKey | undefined {
  const text = line.replace(/^[ \t]+|[ \t\r]+$/g, '');
  const [, options = '', type, blob = '', comment = ''] = (!text.startsWith('#') && KEY_LINE.exec(text)) || [];
  return type === undefined ? undefined : { options: splitOptions(options), type, blob, comment };
}

export function parseKeys(text: string): PublicKey[] {
  const lines = text.split(/\r?\n/).filter((line) => line.trim() && !line.startsWith('#'));
  return lines.map((line) => {
    const key = parseKey(line);
    if (!key) throw new TaskFailure(`invalid key specified: ${line}`);
    return key;
  });
}

function format({ options, type, blob, comment }: PublicKey): string {
  return `${options.length > 0 ? `${options.join(',')} ` : ''}${type} ${blob} ${comment}`;
}

/** The order of options means nothing. */
function identityOf(key: PublicKey): string {
  return format({ ...key, options: key.options.toSorted() });
}

/** Adds keys. One that is there with other options or another comment is written anew, at the end. */
export function withKeys(lines: readonly string[], keys: readonly PublicKey[], exclusive: boolean): string[] {
  const missing = new Map(keys.map((key) => [key.blob, key]));
  const wanted = new Map(missing);
  const kept = lines.filter((line) => {
    const old = parseKey(line);
    const key = old && wanted.get(old.blob);
    if (!key) return !exclusive;
    const isSame = identityOf(key) === identityOf(old);
    if (isSame) missing.delete(key.blob);
    return isSame;
  });
  return [...kept, ...[...missing.values()].map(format)];
}

/** As in Ansible, a file that changes at all has each of its keys written in the one format. */
export function rewritten(old: readonly string[], edited: readonly string[]): readonly string[] {
  if (edited.length === old.length && edited.every((line, at) => line === old[at])) return old;
  return edited.map((line) => {
    const key = parseKey(line);
    return key ? format(key) : line;
  });
}

export function withoutKeys(lines: readonly string[], keys: readonly PublicKey[]): string[] {
  const blobs = new Set<string | undefined>(keys.map(({ blob }) => blob));
  return lines.filter((line) => !blobs.has(parseKey(line)?.blob));
}
