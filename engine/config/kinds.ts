import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { spelledBoolean } from '../values/coerce.js';
import { PlayError } from '../values/errors.js';
import { expandHome } from '../values/local-files.js';

/** What a setting's text is read against. */
export interface Surroundings {
  /** The folder that relative paths start from. */
  readonly base: string;
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
}

export interface Setting<T> {
  /** Ansible's name for it, which the `config` lookup uses. */
  readonly name: string;
  /** `section.key` entries and environment variables. Later ones outrank earlier ones. */
  readonly ini: readonly string[];
  readonly env: readonly string[];
  /** The default, as it would be written. */
  readonly fallback: string | undefined;
  readonly description: string;
  read(text: string, around: Surroundings): T;
}

/** Where a setting is written, if that does not follow from its name. */
interface Spelling {
  readonly section?: string;
  /** Keys, separated by spaces, each with its section unless that is `section`. */
  readonly ini?: string;
  /** Variables, separated by spaces. */
  readonly env?: string;
}

type Declare<T> = <Default extends string | undefined>(
  name: string,
  fallback: Default,
  description: string,
  spelling?: Spelling,
) => Setting<Default extends string ? T : T | undefined>;

function kind<T>(read: (text: string, around: Surroundings) => T): Declare<T> {
  return (name, fallback, description, { section = 'defaults', ini, env } = {}) => {
    const stem = name.replace(/^(DEFAULT|ANSIBLE)_/, '');
    const words = (text: string): string[] => text.split(' ').filter(Boolean);
    return {
      name,
      ini: words(ini ?? stem.toLowerCase()).map((key) => (key.includes('.') ? key : `${section}.${key}`)),
      env: words(env ?? `ANSIBLE_${stem.toUpperCase()}`),
      fallback,
      description,
      read: read as Setting<never>['read'],
    };
  };
}

export function unquote(text: string): string {
  return /^(".*(?<!\\)"|'.*(?<!\\)')$/s.test(text) ? text.slice(1, -1) : text;
}

/** Makes a path absolute after expanding `~` and environment variables. */
export function expandPath(text: string, { base, cwd, env }: Surroundings): string {
  const expanded = text
    .replaceAll('{{CWD}}', () => cwd)
    .replace(/\$(\w+)|\$\{(\w+)\}/g, (whole, bare?: string, braced?: string) => env[bare ?? braced!] ?? whole)
    .replace(/^~(?=\/|$)/, () => env['HOME'] ?? homedir());
  return resolve(base, expandHome(expanded));
}

/** The same for a path in a flag, where no shell expands `--flag=~/file`. */
export function userPath(text: string): string {
  const cwd = process.cwd();
  return expandPath(text, { base: cwd, cwd, env: process.env });
}

export function isYes(text: string): boolean {
  return spelledBoolean(text) === true;
}

function readInteger(text: string): number {
  if (/^\s*[+-]?\d+(\.0*)?\s*$/.test(text)) return Number(text);
  const advice = text.includes('#') ? ' After a value, start a comment with ; and not with #.' : '';
  throw new PlayError(`'${text}' is not a whole number.${advice}`);
}

function readList(text: string): readonly string[] {
  return text
    .split(',')
    .map((item) => unquote(item.trim()))
    .filter(Boolean);
}

export const text = kind((written) => written);
export const flag = kind(isYes);
export const integer = kind(readInteger);
export const list = kind(readList);
/** Empty text is one empty name, which selects nothing, where an empty list would select everything. */
export const selection = kind((written) => (readList(written).length > 0 ? readList(written) : ['']));
export const path = kind((written, around) => (written ? expandPath(written, around) : undefined));
/** Paths separated by commas. */
export const pathList = kind((written, around): readonly string[] => {
  return readList(written).map((item) => expandPath(item, around));
});
/** Paths separated by colons. */
export const searchPath = kind((written, around): readonly string[] => {
  return written.split(':').map((item) => expandPath(item, around));
});

export function choice<const Choice extends string>(...choices: Choice[]): Declare<Choice> {
  return kind((written) => {
    if (choices.includes(written as Choice)) return written as Choice;
    throw new PlayError(`'${written}' is not one of: ${choices.join(', ')}.`);
  });
}
