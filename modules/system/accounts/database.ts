import { type GroupEntry, type Host, type Script, TaskFailure } from '../../../engine/module/index.js';
import { ENGLISH, lines } from '../../../engine/module/programs.js';

/** Refuses text that would start another field or line of the account files, or be taken for a flag. */
export function checkFields(name: string, fields: Record<string, string | undefined> = {}): void {
  if (name === '' || name.startsWith('-'))
    throw new TaskFailure(`'${name}' cannot be the name of an account.`, { name });
  for (const [field, value] of Object.entries({ name, ...fields })) {
    if (/[:\n]/.test(value ?? '')) throw new TaskFailure(`'${field}' cannot hold a colon or a line break.`, { name });
  }
}

/** The fields of an entry in one of the host's own files, ignoring directory services. */
export async function localEntry(host: Host, file: string, name: string): Promise<string[] | undefined> {
  const start = `^${name.replace(/[.*[\\^$]/g, '\\$&')}:`;
  const { stdout } = await host.run({ argv: ['grep', '-e', start, file], env: ENGLISH });
  return lines(stdout)[0]?.split(':');
}

export async function allGroups(host: Host): Promise<GroupEntry[]> {
  const { stdout } = await host.run({ script: 'getent group || cat /etc/group' });
  return lines(stdout).map((line) => {
    const [name = '', , gid, members = ''] = line.split(':');
    return { name, gid: Number(gid), members: members.split(',') };
  });
}

const SET_FIELDS = `set -e
cp -p "$1" "$1+"
awk -F: -v OFS=: 'NR == 1 { name = $0; next }
  NR == FNR { fields[$1] = $2; next }
  ($1 "") == name { for (at in fields) $at = fields[at] }
  { print }' - "$1" >"$1+"
mv "$1+" "$1"`;

/** Sets fields of an entry, numbered from 1, for hosts that have no `usermod` or `groupmod`. */
export function setFields(file: string, name: string, fields: Record<number, string | number | undefined>): Script[] {
  const changes = Object.entries(fields).filter(([, value]) => value !== undefined);
  if (changes.length === 0) return [];
  return [
    { script: SET_FIELDS, args: [file], stdin: [name, ...changes.map((change) => change.join(':')), ''].join('\n') },
  ];
}

/** BusyBox has `adduser` and `addgroup` in place of the shadow tools. */
export async function hasOnlyBusyBox(host: Host): Promise<boolean> {
  return (await host.identity()).userland === 'busybox' && (await host.which('useradd')) === undefined;
}

/** Kept shells of become users hold their old groups, and their processes would block `userdel` and `usermod`. */
export async function beforeAccountChange(host: Host, task: { check: boolean }): Promise<void> {
  if (!task.check) await host.releaseAccounts();
}

export async function requireLinux(host: Host, module: string): Promise<void> {
  const { system } = await host.identity();
  if (system !== 'Linux')
    throw new TaskFailure(`play's ${module} module manages Linux only, and this host runs ${system}.`);
}
