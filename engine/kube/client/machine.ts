import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import type { Duplex } from 'node:stream';
import { type Environment, type Finished, runProgram } from '../../support/run-program.js';
import { PlayError } from '../../values/errors.js';
import { reasonOf } from '../../values/local-files.js';

/** Where a kubeconfig lives: its files are read there, its plugins run there, and its server is dialled from there. */
export interface Machine {
  /** For messages. */
  readonly name: string;
  readonly environment: Environment;
  /** `undefined` if the file does not exist. */
  readFile(path: string): Promise<Buffer | undefined>;
  run(argv: readonly string[], env: Readonly<Record<string, string>>): Promise<Finished>;
  /** Absent on the machine that play runs on. */
  readonly dial?: (address: string, port: number) => Promise<Duplex>;
}

/** Four turns of the thread pool take longer than reading a kubeconfig or a certificate does. */
async function readSmallFile(path: string): Promise<Buffer | undefined> {
  try {
    return readFileSync(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw new PlayError(`Cannot read ${path}: ${reasonOf(error)}.`);
  }
}

export function thisMachine(environment: Environment = process.env): Machine {
  return {
    name: 'this machine',
    environment: { HOME: homedir(), ...environment },
    readFile: readSmallFile,
    run: (argv, env) => runProgram(argv, { env: { ...environment, ...env } }),
  };
}
