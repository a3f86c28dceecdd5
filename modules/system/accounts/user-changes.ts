import { type GroupEntry, type Host, type UserEntry } from '../../../engine/module/index.js';
import { allGroups, localEntry } from './database.js';
import type { UserArgs } from './user-args.js';

const DAY = 86_400;

/** What differs between an account and what is wanted. Whatever is already right is `undefined` or empty. */
export interface UserChanges {
  readonly uid?: number;
  readonly group?: GroupEntry;
  readonly comment?: string;
  readonly home?: string;
  readonly shell?: string;
  readonly join: readonly string[];
  readonly leave: readonly string[];
  /** All of the other groups that were asked for. */
  readonly groups: readonly string[];
  /** The whole new password field, with `!` before it if it is locked. */
  readonly hash?: string;
  /** Days since 1970, or -1 for never. */
  readonly expires?: number;
  readonly inactive?: number;
  readonly minDays?: number;
  readonly maxDays?: number;
  readonly warnDays?: number;
}

export interface Account {
  readonly entry: UserEntry | undefined;
  readonly changes: UserChanges;
  /** Whether a group already has the account's name. */
  readonly hasNamesake: boolean;
  /** A wanted group that does not exist. */
  readonly missingGroup: string | undefined;
}

function groupNames({ groups = [] }: UserArgs): string[] {
  return groups.flatMap((item) => item.split(',').map((name) => name.trim())).filter(Boolean);
}

function passwordField(
  { password, password_lock, update_password }: UserArgs,
  current: string | undefined,
): string | undefined {
  const unlocked = (hash: string): string => hash.replace(/^!+/, '');
  const isNew =
    current === undefined || (update_password === 'always' && unlocked(current) !== unlocked(password ?? ''));
  if (password !== undefined && isNew) return password_lock ? `!${password}` : password;
  if (current === undefined || password_lock === undefined || password_lock === current.startsWith('!'))
    return undefined;
  // Unlocking a bare `!` would let anyone log in with no password.
  return password_lock ? `!${current}` : current.slice(1) || undefined;
}

function differing<T>(wanted: T | undefined, current: T | undefined): T | undefined {
  return wanted === current ? undefined : wanted;
}

function shadowChanges(wanted: UserArgs, shadow: readonly string[] | undefined): Partial<UserChanges> {
  const days = (field: number): number | undefined => shadow && Number(shadow[field] || -1);
  const { expires } = wanted;
  return {
    hash: passwordField(wanted, shadow?.[1]),
    minDays: differing(wanted.password_expire_min, days(3)),
    maxDays: differing(wanted.password_expire_max, days(4)),
    warnDays: differing(wanted.password_expire_warn, days(5)),
    inactive: differing(wanted.password_expire_account_disable, days(6)),
    expires: differing(expires === undefined ? undefined : Math.max(-1, Math.floor(expires / DAY)), days(7)),
  };
}

function needsShadow(wanted: UserArgs): boolean {
  return Object.entries(wanted).some(([name, value]) => value !== undefined && /^password|^expires/.test(name));
}

async function findGroups(host: Host, names: readonly string[]): Promise<Map<string, GroupEntry | undefined>> {
  const find = (name: string): Promise<GroupEntry | undefined> => host.group(/^\d+$/.test(name) ? Number(name) : name);
  return new Map(await Promise.all(names.map(async (name) => [name, await find(name)] as const)));
}

/** Reads, in one round trip, only what the arguments give cause to compare. */
export async function readAccount(host: Host, wanted: UserArgs): Promise<Account> {
  const { name } = wanted;
  const others = groupNames(wanted);
  const [known, isOwn, namesake, shadow, everyGroup, named] = await Promise.all([
    host.user(name),
    !wanted.local || localEntry(host, '/etc/passwd', name),
    host.group(name),
    needsShadow(wanted) ? localEntry(host, '/etc/shadow', name) : undefined,
    wanted.groups ? allGroups(host) : [],
    findGroups(host, wanted.group === undefined ? others : [wanted.group, ...others]),
  ]);
  const entry = isOwn ? known : undefined;
  const group = wanted.group === undefined ? undefined : named.get(wanted.group);
  const groups = [...new Set(others.map((other) => named.get(other)?.name ?? other))];
  const joined = everyGroup.filter(({ members }) => members.includes(name)).map((other) => other.name);
  const changes = {
    uid: differing(wanted.uid, entry?.uid),
    group: group?.gid === entry?.gid ? undefined : group,
    comment: differing(wanted.comment, entry?.comment),
    home: differing(wanted.home, entry?.home),
    shell: differing(wanted.shell, entry?.shell),
    groups,
    join: groups.filter((other) => !joined.includes(other)),
    leave: wanted.append ? [] : joined.filter((other) => !groups.includes(other)),
    ...shadowChanges(wanted, shadow),
  };
  const missingGroup = [...named.keys()].find((other) => !named.get(other));
  return { entry, changes, hasNamesake: namesake !== undefined, missingGroup };
}

/** An expiry as the account tools take it: a date, or nothing for never. */
export function expiryDate(days: number | undefined): string | undefined {
  if (days === undefined) return undefined;
  return days < 0 ? '' : new Date(days * DAY * 1000).toISOString().slice(0, 10);
}
