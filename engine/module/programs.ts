import {
  type Argv,
  type CommandOptions,
  type Host,
  type Output,
  type Plan,
  PlayError,
  type Result,
  type Script,
  type Task,
  TaskFailure,
  type Value,
} from './index.js';
import { LimitError } from '../values/errors.js';
import { parseJson } from '../values/json.js';
import { quoteWord } from '../values/words.js';

const SHOWN_LINES = 5;
const MOST_REPLY_VALUES = 1_000_000;
const SHOWN_TAIL = 2048;
const LONGEST_SHOWN_LINE = 16_384;

/** Makes programs print the English that is parsed here. */
export const ENGLISH = { LC_ALL: 'C', LANGUAGE: 'C' };

export function commandLine(argv: Argv): string {
  return argv.map(quoteWord).join(' ');
}

export function lines(text = ''): string[] {
  return text.split('\n').filter(Boolean);
}

/** What a program or a server sent, if it is JSON. */
export function jsonIn(text: string): Value | undefined {
  try {
    return parseJson({ path: 'The reply', text }, { mostValues: MOST_REPLY_VALUES });
  } catch (error) {
    if (error instanceof PlayError && !(error instanceof LimitError)) return undefined;
    throw error;
  }
}

/** The words whose condition holds, as in `flags({ '--purge': args.purge })`. */
export function flags(conditions: Readonly<Record<string, unknown>>): string[] {
  return Object.keys(conditions).filter((flag) => conditions[flag]);
}

/** Keeps a name from being read as an option. */
export function plainWord(word: string, what: string): string {
  if (word.startsWith('-')) throw new TaskFailure(`The ${what} '${word}' must not start with a dash.`);
  return word;
}

export function commandFailure(argv: Argv, { rc, stdout, stderr }: Output, msg = stderr.trimEnd()): TaskFailure {
  return new TaskFailure(msg, { cmd: commandLine(argv), rc, stdout, stderr });
}

/** The same, for a step's `onFailure`. */
export function failureResult(argv: Argv, output: Output, msg?: string): Result {
  const { message, result } = commandFailure(argv, output, msg);
  return { ...result, msg: message };
}

/** Runs a program that has to succeed. */
export async function mustRun(host: Host, argv: Argv, options: CommandOptions = {}): Promise<Output> {
  const output = await host.run({ ...options, argv, env: { ...ENGLISH, ...options.env } });
  if (output.rc !== 0) throw commandFailure(argv, output);
  return output;
}

export async function requireProgram(host: Host, name: string): Promise<string> {
  const path = await host.which(name);
  if (path) return path;
  throw missingProgram(name);
}

export function missingProgram(name: string): TaskFailure {
  return new TaskFailure(`Failed to find required executable "${name}"`, {}, { hint: 'Install it on the host first.' });
}

export function showing(task: Task): Pick<CommandOptions, 'onOutput'> {
  let unfinished = '';
  return {
    // Whole lines only, since half of a secret could not be masked.
    onOutput(chunk) {
      const text = unfinished + chunk;
      const lines = text.slice(text.lastIndexOf('\n', text.length - SHOWN_TAIL) + 1).split(/[\r\n]+/);
      unfinished = lines.pop()!.slice(0, LONGEST_SHOWN_LINE);
      if (lines.length > 0) task.progress(`${lines.slice(-SHOWN_LINES).join('\n')}\n`);
    },
  };
}

export function underUmask(umask: string | undefined, argv: Argv): Script {
  if (umask && !/^[0-7]{1,4}$/.test(umask)) throw new TaskFailure('umask must be an octal integer');
  return { script: '[ -z "$1" ] || umask "$1"; shift; exec "$@"', args: [umask ?? '', ...argv] };
}

/** A plan for work that minds `task.check` itself, by asking its program for a dry run. */
export async function rehearsed(task: Task, work: () => Promise<Result>): Promise<Plan> {
  return { apply: work, predicted: task.check ? await work() : undefined };
}

/** What a check reports for a module that cannot tell what it would do. */
export function noCheckMode(module: string): Result {
  return { changed: false, skipped: true, msg: `remote module (${module}) does not support check mode` };
}
