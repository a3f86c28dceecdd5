import type { Host } from '../../../engine/module/index.js';

export interface Guards {
  readonly chdir?: string | undefined;
  readonly creates?: string | undefined;
  readonly removes?: string | undefined;
}

/** Why a command need not run, as in `/etc/motd exists`. */
export interface Reason {
  readonly guard: 'creates' | 'removes';
  readonly pattern: string;
  readonly state: 'exists' | 'does not exist';
}

// With no field separator, an unquoted value is matched as a pattern but never split.
const MATCHES = `[ -z "$1" ] || cd -- "$1" || exit 2
IFS=
for path in $2; do if [ -e "$path" ] || [ -L "$path" ]; then exit 0; fi; done
exit 1`;

/** Checks the `creates` and `removes` patterns. A missing `chdir` is left for the command to report. */
export async function reasonToSkip({ chdir = '', creates, removes }: Guards, host: Host): Promise<Reason | undefined> {
  const [created, removable] = await Promise.all(
    [creates, removes].map(async (pattern) => (pattern ? host.run({ script: MATCHES, args: [chdir, pattern] }) : null)),
  );
  if (creates && created?.rc === 0) return { guard: 'creates', pattern: creates, state: 'exists' };
  if (removes && removable?.rc === 1) return { guard: 'removes', pattern: removes, state: 'does not exist' };
  return undefined;
}
