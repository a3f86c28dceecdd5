import type { Position } from './source.js';

/** Ansible's exit codes. */
export const EXIT = {
  ok: 0,
  error: 1,
  hostsFailed: 2,
  unreachable: 4,
  syntax: 4,
  badOptions: 5,
  interrupted: 99,
} as const;

export interface ErrorDetails {
  position?: Position;
  /** The likely fix, as a sentence. */
  hint?: string;
  /** The process's exit code if this error ends the run. */
  exitCode?: number;
}

/** A fault that the user can mend. It is shown as place, cause and next step, never as a stack. */
export class PlayError extends Error {
  position: Position | undefined;
  hint: string | undefined;
  readonly exitCode: number;

  constructor(message: string, { position, hint, exitCode = EXIT.error }: ErrorDetails = {}) {
    super(message);
    this.position = position;
    this.hint = hint;
    this.exitCode = exitCode;
  }
}

/** A file that cannot be parsed, or whose structure is wrong. */
export class ParseError extends PlayError {
  constructor(message: string, details: ErrorDetails = {}) {
    super(message, { exitCode: EXIT.syntax, ...details });
  }
}

/** Input so large or deep that reading any more of it could exhaust time or memory. */
export class LimitError extends ParseError {}

/** An undefined value was used where a real one is needed. */
export class UndefinedError extends PlayError {}

export type Warn = (message: string, position?: Position) => void;

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
