import { Unreachable } from '../host.js';

export function sshFailure(reason: string, hint?: string): Unreachable {
  return new Unreachable(`Failed to connect to the host via ssh: ${reason}`, { hint });
}

/** The built-in client cannot make this connection, but the system's `ssh` may. The message says what it lacks. */
export class NeedsSystemSsh extends Error {
  constructor(
    reason: string,
    /** A password that has been refused is not tried again. */
    readonly passwordRefused = false,
  ) {
    super(reason);
  }
}
