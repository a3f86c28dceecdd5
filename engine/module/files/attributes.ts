import type { Data } from '../../values/convert.js';
import { type Step, TaskFailure } from '../plan.js';
import type { Attributes } from './args.js';
import { modeText, resolveMode } from './mode.js';
import { fileKeys, operand, type Target } from './target.js';

/** What must be set on a file. A field is absent when it is already right. */
export interface Settings {
  readonly uid?: number;
  readonly gid?: number;
  readonly mode?: number;
  readonly label?: string;
  /** An argument for chattr. */
  readonly flags?: string;
}

export interface AttributeChanges extends Settings {
  readonly changed: boolean;
  readonly before: Record<string, Data>;
  readonly after: Record<string, Data>;
}

/** Fails if the host does not know the wanted owner or group. */
export function requireAccounts(target: Target, { owner, group }: Attributes): void {
  const result = { path: target.path, ...fileKeys(target) };
  if (owner && target.uid === undefined) {
    throw new TaskFailure(`chown failed: failed to look up user ${owner}`, result, { hint: 'Create the user first.' });
  }
  if (group && target.gid === undefined) {
    throw new TaskFailure(`chgrp failed: failed to look up group ${group}`, result, {
      hint: 'Create the group first.',
    });
  }
}

/** The mode that a target should end with. One that does not exist starts from the umask's. */
export function wantedMode(
  { path, stat, identity: { umask } }: Target,
  wanted: Attributes,
  asDirectory = false,
): number {
  const isDirectory = stat ? stat.type === 'directory' : asDirectory;
  const mode = stat && stat.type !== 'link' ? stat.mode : (isDirectory ? 0o777 : 0o666) & ~umask;
  return resolveMode(wanted.mode, { mode, isDirectory, umask }, () => ({ path, ...fileKeys({ stat }) }));
}

export function wantedLabel({ label, defaultLabel }: Target, wanted: Attributes): string | undefined {
  const current = label ?? defaultLabel;
  if (!current?.includes(':')) return undefined;
  const defaults = labelParts(defaultLabel ?? '');
  const given = [wanted.seuser, wanted.serole, wanted.setype, wanted.selevel];
  return labelParts(current)
    .map((part, index) => (given[index] === '_default' ? defaults[index] : given[index]) || part)
    .join(':');
}

/** User, role, type and level; the level may itself hold colons. */
function labelParts(label: string): string[] {
  const parts = label.split(':');
  return parts.length > 4 ? [...parts.slice(0, 3), parts.slice(3).join(':')] : parts;
}

function flagsToSet(current: string, wanted: string | undefined): string | undefined {
  if (!wanted) return undefined;
  const [, sign, letters = ''] = /^([-+=]?)(.*)$/s.exec(wanted) ?? [];
  const missing = [...letters].some((flag) => current.includes(flag) === (sign === '-'));
  if (sign === '+' || sign === '-') return missing ? wanted : undefined;
  // The file system sets `e` by itself.
  const extra = [...current].some((flag) => flag !== 'e' && !letters.includes(flag));
  return missing || extra ? `=${letters}` : undefined;
}

/** Compares a target with the wanted attributes. One that does not exist is compared with a new file. */
export function attributeChanges(target: Target, wanted: Attributes, asDirectory = false): AttributeChanges {
  const { stat, identity } = target;
  const before: Record<string, Data> = {};
  const after: Record<string, Data> = {};
  function differing<T>(key: string, old: T, next: T | undefined, show: (value: T) => Data): T | undefined {
    if (next === undefined) return undefined;
    if (next === old) return stat ? undefined : next;
    before[key] = show(old);
    after[key] = show(next);
    return next;
  }
  const label = differing(
    'secontext',
    target.label ?? target.defaultLabel ?? '',
    wantedLabel(target, wanted),
    labelParts,
  );
  const uid = differing('owner', (stat ?? identity).uid, target.uid, Number);
  const gid = differing('group', (stat ?? identity).gid, target.gid, Number);
  // A link has no mode of its own.
  const keepsMode = (wanted.mode ?? null) === null || stat?.type === 'link';
  const bits = keepsMode ? undefined : wantedMode(target, wanted, asDirectory);
  const newMode = differing('mode', wantedMode(target, {}, asDirectory), bits, modeText);
  // A change of owner clears setuid and setgid.
  const mode = newMode ?? (bits !== undefined && bits & 0o6000 && (uid ?? gid) !== undefined ? bits : undefined);
  const flags = differing('attributes', target.flags ?? '', flagsToSet(target.flags ?? '', wanted.attributes), String);
  return { uid, gid, mode, label, flags, before, after, changed: Object.keys(after).length > 0 };
}

/** The argument for chown, or nothing. */
export function ownership({ uid, gid }: Settings): string {
  return `${uid ?? ''}${gid === undefined ? '' : `:${gid}`}`;
}

/** Five digits, or GNU chmod would keep a folder's setgid bit. */
export function chmodArgument(mode: number): string {
  return mode.toString(8).padStart(5, '0');
}

/** Commands that give all of `paths` the same settings. With `follow` they act on what a link points to. */
export function attributeSteps(paths: readonly string[], settings: Settings, follow = false): Step[] {
  const { mode, label, flags } = settings;
  const own = follow ? [] : ['-h'];
  const owners = ownership(settings);
  const step = (failure: string, ...argv: string[]): Step => ({
    argv: [...argv, ...paths.map(operand)],
    onFailure: ({ stderr }) => ({ path: paths[0], msg: `${failure}: ${stderr.trim()}` }),
  });
  const setFlags = flags === undefined ? [] : [step('chattr failed', 'chattr', flags)];
  // An immutable file takes no other change: the flag is cleared first and set last.
  const clears = flags?.startsWith('-');
  return [
    ...(clears ? setFlags : []),
    ...(label ? [step('invalid selinux context', 'chcon', ...own, '--', label)] : []),
    ...(owners ? [step(settings.uid === undefined ? 'chgrp failed' : 'chown failed', 'chown', ...own, owners)] : []),
    ...(mode === undefined ? [] : [step('chmod failed', 'chmod', chmodArgument(mode))]),
    ...(clears ? [] : setFlags),
  ];
}

/** Splits a list so that no command line grows past what a system takes. */
export function inBatches<T>(items: readonly T[], size = 200): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

/** Commands that give many targets their attributes, with one call for all that need the same. */
export function attributeStepsForAll(targets: readonly Target[], wanted: Attributes, asDirectory = false): Step[] {
  const groups = new Map<string, { settings: Settings; paths: string[] }>();
  // A tree has few kinds of file, and each needs working out only once.
  const pathsByKind = new Map<string, string[]>();
  const groupFor = (target: Target): string[] => {
    const settings = attributeChanges(target, wanted, asDirectory);
    const key = [ownership(settings), settings.mode, settings.label, settings.flags].join();
    if (!groups.has(key)) groups.set(key, { settings, paths: [] });
    return groups.get(key)!.paths;
  };
  for (const target of targets) {
    const { path, stat, uid, gid, label, defaultLabel, flags } = target;
    const kind = `${stat?.type} ${stat?.mode} ${stat?.uid} ${stat?.gid} ${uid} ${gid} ${label} ${defaultLabel} ${flags}`;
    if (!pathsByKind.has(kind)) pathsByKind.set(kind, groupFor(target));
    pathsByKind.get(kind)!.push(path);
  }
  return [...groups.values()].flatMap(({ settings, paths }) =>
    inBatches(paths).flatMap((batch) => attributeSteps(batch, settings)),
  );
}
