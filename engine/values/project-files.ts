import type { Value, Vaulted } from './model.js';
import type { Position } from './source.js';

/** Reads the project's files, decrypting those that are vaulted. `from` is the place that named the file. */
export interface ProjectFiles {
  readBytes(path: string, from?: Position): Buffer;
  /** UTF-8, with `secret` set if the file was vaulted. */
  readSource(path: string, from?: Position): { path: string; text: string; secret?: boolean };
  /** Parses YAML or JSON once a run, with its text trusted as templates. Callers must not change the result. */
  load(path: string, from?: Position): Value;
  decrypt(value: Vaulted): string;
}
