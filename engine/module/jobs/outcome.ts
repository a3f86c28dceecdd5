import type { Argv, Output, Result } from '../index.js';
import { localTime } from '../../values/strftime.js';
import { commandLine } from '../programs.js';

/** What is needed, besides its output, to word a command's result. It is plain JSON, so a detached job can store it. */
export interface Wording {
  readonly cmd: string | Argv;
  readonly argv: Argv;
  readonly stripEnds: boolean;
}

export type Printed = Pick<Output, 'rc' | 'stdout' | 'stderr'>;

const NO_FOLDER = 'play: cannot enter the working folder';
/** Shell text that enters "$1", unless it is empty, and shifts it away. */
export const ENTER_FOLDER = `[ -z "$1" ] || cd -P -- "$1" 2>/dev/null || { echo '${NO_FOLDER}' >&2; exit 125; }\nshift`;

const ERRNO_BY_STATUS: Readonly<Record<number, number>> = { 126: 13, 127: 2 };

export const NOT_RUN = { stdout: '', stderr: '', rc: null, start: null, end: null, delta: null };

export function exitStatus({ rc, stdout, stderr }: Printed): Result {
  return { changed: true, rc, stdout, stderr, ...(rc !== 0 && { failed: true, msg: 'non-zero return code' }) };
}

export function commandResult({ cmd, argv, stripEnds }: Wording, output: Printed, start: Date, end: Date): Result {
  if (output.stderr === `${NO_FOLDER}\n`) {
    return { ...NOT_RUN, changed: false, failed: true, cmd, msg: 'Unable to change directory before execution.' };
  }
  const errno = ERRNO_BY_STATUS[output.rc];
  // The shell names the program that it could not start; a program that itself exits with 127 does not.
  if (errno && !output.stdout && output.stderr.includes(`: ${argv[0]}: `)) {
    const line = commandLine(argv);
    return {
      changed: false,
      failed: true,
      cmd: line,
      msg: 'Error executing command.',
      rc: errno,
      stdout: '',
      stderr: '',
    };
  }
  const [stdout = '', stderr = ''] = [output.stdout, output.stderr].map((text) => (stripEnds ? chomp(text) : text));
  return { msg: '', cmd, ...timing(start, end), ...exitStatus({ rc: output.rc, stdout, stderr }) };
}

export function chomp(text: string): string {
  let end = text.length;
  while (text[end - 1] === '\n' || text[end - 1] === '\r') end--;
  return text.slice(0, end);
}

export function timing(start: Date, end: Date): Result {
  const elapsed = end.getTime() - start.getTime();
  const delta = `${Math.floor(elapsed / 3_600_000)}${new Date(elapsed).toISOString().slice(13, -1)}000`;
  return { start: localTime(start), end: localTime(end), delta };
}
