import type { Argv, Host, Output, Result, Script, Step } from '../../../engine/module/index.js';
import { commandFailure, ENGLISH, missingProgram } from '../../../engine/module/programs.js';

const NOT_FOUND = 127;

/** Administrators' programs are often outside the PATH of a shell that sshd or sudo started. */
export const WITH_SBIN = 'PATH=$PATH:/usr/local/sbin:/usr/sbin:/sbin';

/** Runs a program that may be in an sbin folder, with its messages in English. */
export function admin(argv: Argv, onFailure?: (output: Output) => Result): Step & Script {
  return {
    script: `${WITH_SBIN}; exec "$@"`,
    args: argv,
    env: ENGLISH,
    onFailure(output) {
      if (output.rc !== NOT_FOUND && onFailure) return onFailure(output);
      const { message, result } = output.rc === NOT_FOUND ? missingProgram(argv[0]!) : commandFailure(argv, output);
      return { ...result, msg: message };
    },
  };
}

/** Runs such a program to read something, failing the task if the host lacks it. */
export async function query(host: Host, argv: Argv): Promise<Output> {
  const output = await host.run(admin(argv));
  if (output.rc === NOT_FOUND) throw missingProgram(argv[0]!);
  return output;
}

/** What such a program prints, failing the task unless it succeeds. */
export async function printedBy(host: Host, argv: Argv): Promise<string> {
  const output = await query(host, argv);
  if (output.rc !== 0) throw commandFailure(argv, output);
  return output.stdout;
}
