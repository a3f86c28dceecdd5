import { PlayError } from '../values/errors.js';
import { splitWords } from '../values/words.js';
import { SH } from './commands.js';
import type { Argv } from './host.js';
import { forLoginShell } from './quoting.js';

export interface Become {
  readonly method: string;
  readonly user: string;
  readonly executable: string;
  readonly flags: string;
  readonly password: string | undefined;
}

/** One way to start a program as the become user. */
export interface Attempt {
  readonly argv: Argv;
  /** Matches the end of stderr while the password is awaited. */
  readonly prompt?: RegExp;
  /** The next attempt, if what this one printed on failing shows that it needs a terminal. */
  withTerminal?(stderr: string): Attempt | undefined;
}

const SUDO_PROMPT = 'Become password for play:';
/** su and doas ask in the host's language, ending with a colon. A line that starts `program:` is half of a warning. */
const ANY_PROMPT = /(^|\n)(?![a-z_./-]+:)[^\n]*[:：] ?$/;

/**
 * The host's `script` supplies a terminal, while the program keeps the channel's own streams, so no byte is altered.
 * $1 is the command line. If $2 is set, the first line of stdin is typed into the terminal.
 */
const IN_TERMINAL = [
  'command -v script >/dev/null || { echo "A terminal is needed, and the host has no script program to make one." >&2; exit 127; }',
  'exec 3<&0 4>&1 5>&2',
  'run() { if [ "$(uname -s)" = Linux ]; then script -q -c "$1" /dev/null; else script -q /dev/null /bin/sh -c "$1"; fi; }',
  'export SHELL=/bin/sh',
  'if [ -z "$2" ]; then run "$1" </dev/null >&2; exit; fi',
  '{ { IFS= read -r line <&3; printf "%s\\n" "$line"; } 3<&3 4>&- 5>&- 2>&- & } | run "$1" >&2',
].join('; ');

function inTerminal(argv: Argv, { typed }: { typed: boolean }): Argv {
  const line = `${forLoginShell(argv)} <&3 >&4 2>&5 3<&- 4>&- 5>&-`;
  return [SH, '-c', IN_TERMINAL, 'sh', line, typed ? 'typed' : ''];
}

function sudo({ user, executable, flags, password }: Become, program: Argv): Attempt {
  const given = splitWords(flags);
  const asking = given.flatMap((flag) => {
    const without = flag === '--non-interactive' ? '-' : flag.replace(/^(-[ABbEHikPSs]*)n/, '$1');
    return without === '-' ? [] : [without];
  });
  const options = password === undefined ? [...given, '-n'] : [...asking, '-S', '-p', SUDO_PROMPT];
  const argv = [...splitWords(executable), ...options, '-u', user, ...program];
  const prompt = password === undefined ? undefined : new RegExp(SUDO_PROMPT);
  return {
    argv,
    prompt,
    withTerminal: (stderr) =>
      /\btty\b/.test(stderr) ? { argv: inTerminal(argv, { typed: false }), prompt } : undefined,
  };
}

function su({ user, executable, flags }: Become, program: Argv): Attempt {
  const argv = [...splitWords(executable), ...splitWords(flags), user, '-c', forLoginShell(program)];
  const typed = { argv: inTerminal(argv, { typed: true }), prompt: ANY_PROMPT };
  return {
    argv,
    prompt: ANY_PROMPT,
    withTerminal: (stderr) => (/terminal|\btty\b|Sorry/.test(stderr) ? typed : undefined),
  };
}

function doas({ user, executable, flags, password }: Become, program: Argv): Attempt {
  const given = [...splitWords(executable), ...splitWords(flags).filter((flag) => flag !== '-n')];
  const rest = ['-u', user, ...program];
  const typed = { argv: inTerminal([...given, ...rest], { typed: true }), prompt: ANY_PROMPT };
  return {
    argv: [...given, '-n', ...rest],
    withTerminal: (stderr) => (password !== undefined && PASSWORD_NEEDED.test(stderr) ? typed : undefined),
  };
}

const METHODS = new Map([
  ['sudo', sudo],
  ['su', su],
  ['doas', doas],
]);

export const BECOME_METHODS: readonly string[] = [...METHODS.keys()];

const PASSWORD_NEEDED = /password is required|uthentication (is )?required|Authorization required/;

export function firstAttempt(become: Become, program: Argv): Attempt {
  const method = METHODS.get(become.method);
  if (!method) {
    const hint = `Set become_method to one of ${BECOME_METHODS.join(', ')}.`;
    throw new PlayError(`The become method '${become.method}' is not supported.`, { hint });
  }
  if (/^-|[\n\0]/.test(become.user)) throw new PlayError(`${JSON.stringify(become.user)} cannot be a become user.`);
  return method(become, program);
}

export function missingPassword({ method }: Become): PlayError {
  return new PlayError(`Missing ${method} password`, { hint: 'Pass -K, or set ansible_become_password.' });
}

export function incorrectPassword({ method }: Become): PlayError {
  return new PlayError(`Incorrect ${method} password`);
}

/** Explains why the become program ended without starting a shell. */
export function refusal(become: Become, stderr: string, passwordSent: boolean): PlayError {
  if (!passwordSent && PASSWORD_NEEDED.test(stderr)) return missingPassword(become);
  if (passwordSent && /Authentication fail|incorrect password|Sorry$/im.test(stderr)) return incorrectPassword(become);
  return new PlayError(`Could not become ${become.user} with ${become.method}: ${stderr || 'it gave no reason.'}`);
}
