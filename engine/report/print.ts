import { EXIT, PlayError } from '../values/errors.js';
import type { Position } from '../values/source.js';
import { formatProblem, problemAt, problemOf } from './problem.js';

const MOST_UNWRITTEN = 32_768;

/** Spells out control characters, so that text from a host cannot drive the terminal. */
export function inert(text: string): string {
  return text.replace(/[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)/g, (control) => {
    return `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`;
  });
}

let unwritten = '';

function flush(): void {
  if (unwritten) process.stdout.write(unwritten);
  unwritten = '';
}

/** Writes text that is already safe to show. Lines for a pipe or a file are joined until the next pause in the work. */
export function write(text: string, stderr = false): void {
  if (stderr || process.stdout.isTTY) {
    flush();
    (stderr ? process.stderr : process.stdout).write(text);
    return;
  }
  if (!unwritten) setImmediate(flush);
  unwritten += text;
  if (unwritten.length > MOST_UNWRITTEN) flush();
}

/** Writes a command's data to stdout, as it is. */
export function print(data: string | Uint8Array): void {
  flush();
  process.stdout.write(data);
}

/** Writes a message for the user to stderr. */
export function printNote(text: string): void {
  write(inert(text), true);
}

export function printWarning(message: string, position?: Position): void {
  printNote(formatProblem('WARNING', problemAt(message, position)));
}

/** Prints the error that ended a command, and gives its exit code. */
export function printFailure(error: unknown): number {
  printNote(formatProblem('ERROR', problemOf(error)));
  return error instanceof PlayError ? error.exitCode : EXIT.error;
}
