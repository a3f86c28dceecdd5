import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import type { Duplex } from 'node:stream';
import { PlayError } from '../../values/errors.js';
import { reasonOf } from '../../values/local-files.js';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Finished {
  readonly rc: number;
  readonly stdout: string;
  readonly stderr: string;
}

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

interface ProgramOptions {
  readonly env?: Environment;
  readonly cwd?: string;
  readonly stdin?: string;
  readonly signal?: AbortSignal;
}

const MOST_OUTPUT = 256 * 2 ** 20;

/** Runs a program where play runs. One that cannot be started has `rc` 127. */
export function runProgram(argv: readonly string[], { env, stdin, ...rest }: ProgramOptions = {}): Promise<Finished> {
  return new Promise((resolve) => {
    const options = { ...rest, env: { ...process.env, ...env }, maxBuffer: MOST_OUTPUT };
    const child = execFile(argv[0]!, argv.slice(1), options, (error, stdout, stderr) => {
      if (typeof error?.code === 'string') resolve({ rc: 127, stdout, stderr: error.message });
      else resolve({ rc: error ? (error.code ?? 1) : 0, stdout, stderr });
    });
    // A program is free not to read its input.
    child.stdin?.on('error', () => {}).end(stdin);
  });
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
