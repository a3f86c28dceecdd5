import { isDict, sourceText, type Value } from './model.js';
import { StringSet } from './string-set.js';

export const MASK = '********';
/** The annotation in which kubectl and Ansible keep a copy of an object, and so of a Secret's values. */
export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

/** Shorter strings would mask ordinary words and numbers. */
const SHORTEST_SECRET = 6;
/** A vaulted file larger than this is never shown in a diff, and too costly to look for. */
const LARGEST_SECRET_FILE = 1 << 20;

const SECRET_NAME = /pass|pw|secret|token|key|cred|salt|auth|pin\b/i;
const PASSWORD_VARIABLE = /^ansible_(\w+_)?(pass|password|passphrase|private_key|token|api_key)$/;
const SETTING = /^["']?([\w.-]{1,100})["']?\s*[:=]\s*["']?(.*?)["']?,?$/;
const WORD = /^[a-z]{1,12}$/;
/** Values that settings hold in every project, and so keep nothing secret. */
const COMMON_WORDS = new Set(
  (
    'absent always ansible debian default deploy development directory disabled enabled latest localhost postgres ' +
    'postgresql present production reloaded restarted running staging started stopped testing ubuntu'
  ).split(' '),
);

export function isSecretName(name: Value): boolean {
  return SECRET_NAME.test(sourceText(name) ?? '');
}

/** Whether a variable holds what logs in to a host or becomes a user on it. */
export function isPasswordVariable(name: Value): boolean {
  return typeof name === 'string' && PASSWORD_VARIABLE.test(name);
}

/** The base64 of `text` wherever it lies in longer data, less the characters that its neighbours affect. */
function base64Within(text: string): string[] {
  const bytes = Buffer.from(text);
  return [0, 1, 2].map((skipped) => {
    const whole = Math.floor((bytes.length - skipped) / 3) * 3;
    return bytes.toString('base64', skipped, skipped + whole);
  });
}

/** How text looks in JSON, Python's `repr`, YAML, a shell word and a URL. */
function quotedForms(text: string): string[] {
  if (/^[\w.-]+$/.test(text)) return [];
  const json = JSON.stringify(text).slice(1, -1);
  const url = encodeURIComponent(text.toWellFormed()).replace(/[!'()*]/g, (mark) => `%${hex(mark, 2).toUpperCase()}`);
  return [
    json,
    json.replace(/[^\0-~]/g, (unit) => `\\u${hex(unit, 4)}`),
    ...["'", "\\'"].map((quote) => json.replaceAll('\\"', '"').replaceAll("'", quote)),
    ...["''", `'"'"'`].map((quote) => text.replaceAll("'", quote)),
    url,
    url.replaceAll('%2F', '/'),
  ];
}

function hex(unit: string, width: number): string {
  return unit.charCodeAt(0).toString(16).padStart(width, '0');
}

/** The strings that no output may show: vaulted values, passwords and Secret data. */
export class Secrets {
  private readonly added = new Set<string>();
  private readonly forms = new StringSet(SHORTEST_SECRET);
  /** Plain words that merely stand in a vaulted file. They are masked only where they stand alone. */
  private readonly words = new StringSet(SHORTEST_SECRET);

  /** Grows whenever there is more to mask. */
  get count(): number {
    return this.forms.size + this.words.size;
  }

  add(secret: string): void {
    const text = secret.trim();
    if (text.length < SHORTEST_SECRET || this.added.has(secret)) return;
    this.added.add(secret);
    const whole = [text, secret].map((plain) => Buffer.from(plain).toString('base64'));
    for (const form of [text, ...quotedForms(text), ...whole, ...base64Within(text)]) this.forms.add(form);
    // Results and diffs show text a line at a time.
    if (text.includes('\n')) for (const line of text.split('\n')) this.addLine(line.trim());
  }

  private addLine(line: string): void {
    const [, name = '', value = ''] = SETTING.exec(line) ?? [];
    if (isSecretName(name)) this.add(value);
    if (WORD.test(line)) this.addWord(line);
    else if (/[\p{L}\d]/u.test(line))
      for (const form of [line, JSON.stringify(line).slice(1, -1)]) this.forms.add(form);
  }

  private addWord(word: string): void {
    if (!COMMON_WORDS.has(word)) this.words.add(word);
  }

  /** Adds the content of a vaulted file, if it is text. */
  addFile(content: Buffer | string): void {
    if (content.length > LARGEST_SECRET_FILE || content.includes('\0')) return;
    const text = content.toString();
    this.add(text);
    if (!text.trim().includes('\n')) this.addLine(text.trim());
  }

  /** Adds the strings in vaulted variables, but no keys. `named` says that the name above them marks them as secret. */
  addVariables(value: Value, named = false): void {
    const text = sourceText(value);
    if (isDict(value)) for (const [key, item] of value) this.addVariables(item, named || isSecretName(key));
    else if (Array.isArray(value)) for (const item of value) this.addVariables(item, named);
    else if (named && (typeof value === 'number' || typeof value === 'bigint')) this.add(String(value));
    else if (text !== undefined && !named && WORD.test(text)) this.addWord(text);
    else if (text !== undefined) this.add(text);
  }

  /** Hears of each variable that a template reads, since one may show a password before any connection uses it. */
  notice(name: string, value: Value | undefined): void {
    if (name.startsWith('ansible_') && isPasswordVariable(name)) this.addVariables(value ?? null, true);
  }

  /** For data. */
  mask(text: string): string {
    const isAlone = (rest: string, start: number, end: number): boolean =>
      !/[a-z]/i.test(rest.charAt(start - 1) + rest.charAt(end));
    return this.words.replace(this.maskName(text), MASK, isAlone);
  }

  /** For names, keys and source lines, in which a plain word is the project's own. */
  maskName(text: string): string {
    return this.forms.replace(text, MASK);
  }
}

/** Judged by the text alone, since it may not parse. */
export function holdsKubernetesSecret(text: string): boolean {
  return /\bkind["']?:\s*["']?Secret\b/.test(text);
}
