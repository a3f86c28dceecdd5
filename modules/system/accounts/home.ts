import type { Host, Result, Script, Step, Task } from '../../../engine/module/index.js';
import { flag } from '../parts/text.js';
import type { UserArgs } from './user-args.js';
import { failureOf } from './user-tools.js';

/**
 * Sets `$home` to "$2" or else the home of the account "$1". The host works it out, so that reads of the home need not
 * wait for the account's entry, and steps can follow the `useradd` that chooses it.
 */
const FIND_HOME = `home=$2
if [ -z "$home" ]; then
  case $1 in *[!A-Za-z0-9._-]* | [!A-Za-z_]*) home=$(getent passwd "$1" | cut -d: -f6) ;; *) eval "home=~$1" ;; esac
fi
`;

function inHome({ name, home = '' }: UserArgs, script: string, ...args: string[]): Script & Step {
  return { script: FIND_HOME + script, args: [name, home, ...args], onFailure: failureOf(name) };
}

export interface HomeState {
  readonly exists: boolean;
  readonly hasParent: boolean;
}

export async function readHome(host: Host, wanted: UserArgs): Promise<HomeState> {
  const script = '[ -e "$home" ] && echo home; home=${home%/}; [ -d "${home%/*}/" ] && echo parent';
  const { stdout } = await host.run(inHome(wanted, script));
  return { exists: stdout.includes('home'), hasParent: stdout.includes('parent') };
}

const MAKE_HOME = `set -e
mask=022 mode=
[ ! -r /etc/login.defs ] || while read -r setting value rest; do
  case $setting in UMASK) mask=$value ;; HOME_MODE) mode=$value ;; esac
done </etc/login.defs
mkdir -p -- "$home"
[ ! -d "$3" ] || cp -RPp -- "$3/." "$home"
chmod -- "\${mode:-$(printf %o $((0777 & ~0$mask)))}" "$home"`;

export function makeHome(wanted: UserArgs): Step {
  return inHome(wanted, MAKE_HOME, wanted.skeleton ?? '/etc/skel');
}

const OWNER = '"$(id -u -- "$1"):$(id -g -- "$1")"';
const OWN_HOME = `chown -Rh -- ${OWNER} "$home"`;

export function ownHome(wanted: UserArgs): Step {
  return inHome(wanted, OWN_HOME);
}

/** For an account that exists: an earlier step may have moved its old home here. */
export function makeMissingHome(wanted: UserArgs): Step {
  return inHome(wanted, `[ ! -e "$home" ] || exit 0\n${MAKE_HOME}\n${OWN_HOME}`, wanted.skeleton ?? '/etc/skel');
}

function withKey(wanted: UserArgs, script: string, ...args: string[]): Script & Step {
  const file = wanted.ssh_key_file ?? `.ssh/id_${wanted.ssh_key_type}`;
  return inHome(wanted, `case $3 in /*) key=$3 ;; *) key=$home/$3 ;; esac\n${script}`, file, ...args);
}

export interface SshKey {
  readonly exists: boolean;
  readonly result: Result & { ssh_key_file: string };
}

export async function readSshKey(host: Host, wanted: UserArgs): Promise<SshKey> {
  const script = String.raw`printf '%s\0' "$key"; [ -e "$key" ] && ssh-keygen -l -f "$key" 2>&1; printf '\0'; cat "$key.pub"`;
  const { stdout } = await host.run(withKey(wanted, script));
  const [file = '', fingerprint = '', publicKey = ''] = stdout.split('\0');
  return {
    exists: fingerprint !== '',
    result: { ssh_fingerprint: fingerprint.trim(), ssh_key_file: file, ssh_public_key: publicKey.trim() || null },
  };
}

/** With no terminal and no askpass program, ssh-keygen reads the passphrase from stdin. */
const MAKE_KEY = `set -e
[ "$key" = "$3" ] || [ -d "$home" ] || { printf 'User %s home directory does not exist' "$1" >&2; exit 1; }
owner=${OWNER} comment=\${4-}
[ "$5" ] || comment="ansible-generated on $(uname -n)"
shift 5
[ -d "\${key%/*}" ] || { mkdir -m 700 "\${key%/*}"; chown -h "$owner" "\${key%/*}"; }
rm -f "$key" "$key.pub"
DISPLAY= SSH_ASKPASS_REQUIRE=never $(command -v setsid) ssh-keygen -q -C "$comment" -f "$key" "$@" >/dev/null
chown -h "$owner" "$key" "$key.pub"`;

export function sshKeySteps(wanted: UserArgs, key: SshKey, task: Task): Step[] {
  const { ssh_key_comment: comment, ssh_key_passphrase: passphrase = '' } = wanted;
  const file = `ssh key private file "${key.result.ssh_key_file}"`;
  if (key.exists && !wanted.force) {
    task.warn(`Found existing ${file}, no force, so skipping ssh-keygen generation`);
    return [];
  }
  if (key.exists) task.warn(`Overwriting existing ${file}`);
  const flags = ['-t', wanted.ssh_key_type, ...flag('-b', wanted.ssh_key_bits || undefined)];
  const step = withKey(wanted, MAKE_KEY, comment ?? '', comment === undefined ? '' : 'given', ...flags);
  return [{ ...step, stdin: `${passphrase}\n${passphrase}\n` }];
}
