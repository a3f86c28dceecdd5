import { randomBytes, randomInt } from 'node:crypto';
import { posix } from 'node:path';
import type { FileStat, Input, Output } from '../../host/host.js';
import { splitWords } from '../../values/words.js';
import { type Result, type Step, TaskFailure } from '../plan.js';
import type { Attributes } from './args.js';
import {
  attributeChanges,
  attributeSteps,
  chmodArgument,
  ownership,
  type Settings,
  wantedLabel,
  wantedMode,
} from './attributes.js';
import { digest } from './content.js';
import { operand, type Target } from './target.js';

export interface WriteOptions extends Attributes {
  /** A command line in which `%s` stands for the new file. */
  readonly validate?: string;
  /** The failed task's result when `validate` refuses the file. */
  readonly onInvalid?: (output: Pick<Output, 'rc' | 'stdout' | 'stderr'>) => Result;
  /** Replace what a link points to, not the link. */
  readonly follow?: boolean;
  readonly createParents?: boolean;
}

/** Bytes from the controller, or a file that is already on the host. */
export type Origin = { readonly stdin: Input } | HostOrigin;

interface HostOrigin {
  readonly hostFile: string;
  readonly move?: boolean;
  /** The state of `hostFile`, for a copy that takes its times, and its mode in place of a replaced file's attributes. */
  readonly original?: FileStat;
}

/**
 * Shell text that names `$new` in `$folder`, from `$stem` and `$unique`, and removes it however the script ends. If the
 * script is killed outright, the next one finds what it left by the name, which holds the writer's process id.
 */
export const CLAIM_TEMPORARY = `
for old in "$folder$stem"*; do
  [ -e "$old" ] || continue
  pid=\${old#"$folder$stem"}
  pid=\${pid%%.*}
  [ -d "/proc/$pid" ] || kill -0 "$pid" 2>/dev/null || rm -rf "$old" 2>/dev/null
done
new=$folder$stem$$.$unique
trap 'rm -rf "$new"' EXIT
trap 'exit 1' HUP INT PIPE TERM`;

/**
 * Shell text that takes from `$new` the ACL that it got from `$folder`. Ansible makes a file under the home folder and
 * renames it, so the file inherits one only on another file system.
 */
export const DROP_INHERITED_ACL = `
command -v setfacl >/dev/null && case $(ls -ldn "$new") in
  ??????????+*) [ "$(stat -Lc %d "$folder")" != "$(stat -Lc %d ~ 2>/dev/null)" ] || setfacl -b "$new";;
esac`;

/** One script does the whole replacement, so that its trap covers it. A failure names its stage last on stderr. */
const WRITE = `
target=$1 options=$2 from=$3 size=$4 stem=$5 unique=$6 kept=$7 owners=$8 mode=$9
shift 9; label=$1; shift
fail() { status=$?; printf '\\n%s' "$1" >&2; exit "$status"; }
wants() { case $options in *$1*) ;; *) return 1;; esac; }
# Not readlink -f: BusyBox's misplaces the end of a link that leads nowhere.
hops=0
while wants follow && [ -L "$target" ]; do
  link=$(readlink -n "$target" && echo .) && [ $((hops += 1)) -le 40 ] || fail write
  case $target in */*) folder=\${target%/*}/;; *) folder=./;; esac
  case $link in /*) target=\${link%.};; *) target=$folder\${link%.};; esac
done
case $target in */*) folder=\${target%/*}/;; *) folder=./;; esac
[ -d "$folder" ] || { wants parents && mkdir -p "$folder"; } || fail folder
[ ! -d "$target" ] || fail directory
[ -w "$folder" ] || { wants unsafe && folder=\${TMPDIR:-/tmp}/; } || fail writable
${CLAIM_TEMPORARY}
umask 077; set -C
receive() {
  # With noclobber, the shell still opens a device or a pipe that someone has put there.
  [ -f "$new" ] && [ ! -L "$new" ] || return
  if [ -n "$from" ]; then cat <"$from"; else cat && [ $(wc -c <"$new") -eq "$size" ]; fi
}
receive >"$new" || fail write
set +C
! wants times || touch -r "$from" "$new" || fail write
if [ -n "$kept" ]; then
  wants gnu && cp --attributes-only --preserve=mode,ownership,xattr "$target" "$new" 2>/dev/null ||
    chown "$kept" "$new" 2>/dev/null || chown ":\${kept#*:}" "$new" 2>/dev/null
  wants gnu || ! command -v getfacl >/dev/null || getfacl "$target" 2>/dev/null | setfacl -b -M - "$new" 2>/dev/null
elif ! wants times; then ${DROP_INHERITED_ACL}
fi
[ -z "$owners" ] || chown "$owners" "$new" || fail chown
chmod "$mode" "$new" || fail chmod
[ -z "$label" ] || chcon -- "$label" "$new" || ! wants relabel || fail chcon
if [ $# -gt 0 ]; then
  for word; do
    shift
    case $word in *%s*) word=\${word%%"%s"*}$new\${word#*"%s"};; esac
    set -- "$@" "$word"
  done
  (exec "$@") </dev/null || fail validate
fi
if mv -f "$new" "$target"; then trap - EXIT; else
  wants unsafe && cat "$new" >"$target" || fail rename
  [ -z "$owners" ] || chown "$owners" "$target" || fail chown
  ! wants chmod || chmod "$mode" "$target" || fail chmod
fi
! wants move || rm -f "$from"
`;

/** Steps that replace a file atomically, keeping what `options` does not change of its owner, mode, ACL and label. */
export function writeSteps(machine: string, target: Target, origin: Origin, options: WriteOptions): Step[] {
  const { path, stat, identity } = target;
  const stdin = 'stdin' in origin ? origin.stdin : undefined;
  const original = 'original' in origin ? origin.original : undefined;
  const keeps = stat && stat.type !== 'link' && !original;
  const changes = attributeChanges(target, options);
  const switches = Object.entries({
    follow: options.follow,
    parents: options.createParents,
    unsafe: options.unsafe_writes,
    gnu: identity.userland === 'gnu',
    move: 'move' in origin && origin.move,
    times: original,
    chmod: changes.mode !== undefined,
    relabel: options.seuser ?? options.serole ?? options.setype ?? options.selevel,
  });
  const args = [
    operand(path),
    switches.flatMap(([name, on]) => (on ? [name] : [])).join(),
    'hostFile' in origin ? operand(origin.hostFile) : '',
    stdin === undefined ? '' : `${sizeOf(stdin)}`,
    temporaryStem(machine, path),
    // Some validators go by the extension.
    randomBytes(6).toString('hex') + (options.validate ? posix.extname(path).slice(0, 32) : ''),
    keeps ? ownership(stat) : '',
    // Only root is sure to keep the old owner.
    ownership(keeps && identity.uid === 0 ? changes : target),
    chmodArgument(wantedMode({ ...target, stat: stat && (original ?? afterChown(stat, changes)) }, options)),
    wantedLabel(target, options) ?? '',
    ...validator(options.validate),
  ];
  const write: Step = { script: WRITE, args, stdin, onFailure: (output) => explain(output, path, options) };
  const flags = attributeChanges({ ...target, flags: undefined }, options).flags;
  return [write, ...attributeSteps([path], { flags })];
}

/** A change of owner clears setuid, and setgid on what the group may run. */
function afterChown(stat: FileStat, changes: Settings): FileStat {
  return ownership(changes) ? { ...stat, mode: stat.mode & ~(stat.mode & 0o010 ? 0o6000 : 0o4000) } : stat;
}

/** Machines that share a folder cannot see each other's processes, so each has its own names to tidy. */
export function temporaryStem(machine: string, path: string): string {
  return `.play-${digest(`${machine}\0${path}`).slice(0, 10)}.`;
}

function sizeOf(input: Input): number {
  return typeof input === 'string' || input instanceof Uint8Array ? Buffer.byteLength(input) : input.size;
}

function validator(command: string | undefined): string[] {
  if (!command) return [];
  if (!command.includes('%s')) throw new TaskFailure(`validate must contain %s: ${command}`);
  return splitWords(command.replaceAll('%%', '%'));
}

function explain({ rc, stdout, stderr: all }: Output, path: string, options: WriteOptions): Result {
  const end = all.lastIndexOf('\n');
  const stderr = all.slice(0, Math.max(end, 0));
  const stage = all.slice(end + 1);
  const cause = stderr.trim();
  const folder = posix.dirname(path);
  switch (stage) {
    case 'validate':
      return options.onInvalid?.({ rc, stdout, stderr }) ?? { msg: `failed to validate: rc:${rc} error:${stderr}` };
    case 'folder':
      return { msg: cause ? `Error creating ${folder} (${cause})` : `Destination directory ${folder} does not exist` };
    case 'directory':
      return { msg: `Path ${path} is a directory !` };
    case 'writable':
      return { msg: `Destination ${folder} not writable` };
    case 'chown':
    case 'chmod':
    case 'chcon':
      return { path, msg: `${stage} failed: ${cause}` };
    case 'rename':
      return { msg: `Unable to replace ${path}: ${cause}. If it is a mount point, set unsafe_writes: true.` };
    default:
      return { msg: `Could not write ${path}, which is unchanged: ${cause || 'the content did not arrive whole'}` };
  }
}

/** A step that copies a file to a name of Ansible's form, such as `app.conf.4242.2031-05-06@07:08:09~`. */
export function backupOf(path: string): { file: string; step: Step } {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
  const file = `${path}.${randomInt(1, 4_000_000)}.${local.toISOString().slice(0, 19).replace('T', '@')}~`;
  const step: Step = {
    script: 'cp -p "$1" "$2" || { rm -f "$2"; exit 1; }',
    args: [operand(path), operand(file)],
    onFailure: ({ stderr }) => ({ msg: `Could not make backup of '${path}' to '${file}': ${stderr.trim()}` }),
  };
  return { file, step };
}
