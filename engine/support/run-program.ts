import { execFile } from 'node:child_process';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Finished {
  readonly rc: number;
  readonly stdout: string;
  readonly stderr: string;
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
