import { EXIT, PlayError } from '../values/errors.js';
import type { Position } from '../values/source.js';
import { formatProblem, problemAt, problemOf } from './problem.js';

/** Spells out control characters, so that text from a host cannot drive the terminal. */
export function inert(text: string): string {
  return text.replace(/[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)/g, (control) => {
    return `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`;
  });
}

/** Writes a command's data to stdout, as it is. */
export function print(data: string | Uint8Array): void {
  process.stdout.write(data);
}

/** Writes a message for the user to stderr. */
export function printNote(text: string): void {
  process.stderr.write(inert(text));
}

export function printWarning(message: string, position?: Position): void {
  printNote(formatProblem('WARNING', problemAt(message, position)));
}

/** Prints the error that ended a command, and gives its exit code. */
export function printFailure(error: unknown): number {
  printNote(formatProblem('ERROR', problemOf(error)));
  return error instanceof PlayError ? error.exitCode : EXIT.error;
}
