import { type Identity, Unreachable } from './host.js';

/** The shell's own stderr goes nowhere, which hides its "Killed" notices. The real one is kept as descriptor 9. */
const SETUP = String.raw`
exec 9>&2 2>/dev/null
[ -r "$PWD" ] || cd "$HOME" || cd /tmp || cd /
_play_rc=0
_play_put() { printf %b "$1"; }
# Where printf is a program, its arguments would show in the process list.
PATH=/dev/null printf '' || _play_put() { print -n -- "$1"; }
_play_which() {
  case $1 in */*) _play_path=$1; [ -f "$1" ] && [ -x "$1" ] && return; _play_path=; return 1 ;; esac
  _play_rest=$2:/sbin:/usr/sbin:/usr/local/sbin:
  while [ -n "$_play_rest" ]; do
    _play_path=@{_play_rest%%:*}/$1 _play_rest=@{_play_rest#*:}
    [ -f "$_play_path" ] && [ -x "$_play_path" ] && return
  done
  _play_path=
  return 1
}
# A program can open /dev/stdin only if it is a pipe of its own user's.
_play_feed() { if [ -p /dev/fd/0 ] && [ -r /dev/fd/0 ]; then _play_run; else { cat <&8 9>&- & } 8<&0 | _play_run; fi; }
_play_userland=bsd
if [ -e /proc/sys/kernel/ostype ]; then _play_system=Linux; else _play_system=$(uname -s); fi
if [ "$_play_system" = Linux ]; then
  _play_userland=gnu
  _play_which busybox "$PATH"; _play_busybox=$_play_path
  _play_which stat "$PATH"
  if [ "$_play_path" -ef "$_play_busybox" ] || PATH=/dev/null command -v stat >/dev/null; then _play_userland=busybox; fi
fi
`;

/**
 * A process that outlives its command could write into later replies, so a shell that finds one says so and exits.
 * On Linux the search costs no fork: it tries the process ids that were handed out while the command ran.
 */
const STRAGGLERS = String.raw`
_play_newest() { read -r _play_x _play_x _play_x _play_x _play_last </proc/loadavg; }
_play_begin() { _play_last=0; _play_newest; _play_pid=$_play_last; }
_play_session() { read -r _play_x <"$1/stat" && set -- @{_play_x##*) } && _play_x=$4; }
_play_holds() {
  if [ -r "$1/fd" ]; then
    for _play_x in "$1/fd/1" "$1/fd/2"; do
      [ "$_play_x" -ef /proc/$$/fd/1 ] || [ "$_play_x" -ef /proc/$$/fd/9 ] && return
    done
    return 1
  fi
  # Another user's descriptors cannot be seen, but its session can.
  _play_session "$1" || return
  set -- "$_play_x"
  _play_session /proc/$$ && [ "$1" = "$_play_x" ]
}
_play_stragglers() {
  [ -d /proc/$$/fd ] || { pgrep -P 1 -g 0 >/dev/null; return; }
  _play_newest
  if [ "$_play_last" -le "$_play_pid" ] || [ $((_play_last - _play_pid)) -gt 50000 ]; then
    # The ids wrapped around, or are not told. A new shell costs less than a search of every process.
    [ "$_play_last" != "$_play_pid" ] || pgrep -P 1 -g 0 >/dev/null
    return
  fi
  while [ "$_play_pid" -lt "$_play_last" ]; do
    _play_pid=$((_play_pid + 1))
    [ -d /proc/$_play_pid ] && _play_holds /proc/$_play_pid && return
    [ "$_play_pid" = "$_play_last" ] && _play_newest
  done
  return 1
}
_play_end() {
  echo "$1" >&9
  if _play_stragglers; then echo "$1 $_play_rc last"; exit; fi
  echo "$1 $_play_rc"
}
`;

/**
 * `_play_each KIND PROGRAM PATH...` prints a letter for each path (y: there, n: not there, d: denied, f: not a file),
 * then runs PROGRAM once on those that are there.
 */
const READS = String.raw`
_play_missing() {
  _play_x=n
  while _play_path=@{1%/*}; [ "$_play_path" != "$1" ] && [ ! -e "$1" ]; do set -- "$_play_path"; done
  if [ -d "$1" ] && [ ! -x "$1" ]; then _play_x=d; fi
}
_play_is_entry() { [ -e "$1" ] || [ -h "$1" ] || _play_missing "$1"; }
_play_is_target() { [ -e "$1" ] || _play_missing "$1"; }
_play_is_link() { if [ -h "$1" ]; then :; elif [ -e "$1" ]; then _play_x=f; else _play_missing "$1"; fi; }
_play_is_file() {
  if [ ! -e "$1" ]; then _play_missing "$1"; elif [ ! -f "$1" ]; then _play_x=f; elif [ ! -r "$1" ]; then _play_x=d; fi
}
_play_each() {
  _play_kind=$1 _play_program=$2 _play_letters= _play_found= _play_n=0
  shift 2
  for _play_item do
    _play_n=$((_play_n + 1)) _play_x=y
    _play_is_$_play_kind "$_play_item"
    _play_letters=$_play_letters$_play_x
    [ $_play_x = y ] && _play_found="$_play_found \"\@{$_play_n}\""
  done
  echo "$_play_letters"
  [ -z "$_play_found" ] || eval "$_play_program $_play_found" && return
  # Only a failure's stderr is wanted: a warning must not become part of a file.
  eval "$_play_program $_play_found" 2>&1 >/dev/null
  return 1
}
_play_stat() { LC_ALL=C stat -c '%f:%u:%g:%s:%i:%d:%h:%b:%o:%.9X:%.9Y:%.9Z:%t,%T:%U:%G' "$@"; }
[ $_play_userland = bsd ] &&
  _play_stat() { LC_ALL=C /usr/bin/stat -f '%Xp:%u:%g:%z:%i:%d:%l:%b:%k:%Fa:%Fm:%Fc:%r:%Su:%Sg' "$@"; }
_play_links() { for _play_item do LC_ALL=C readlink -n "$_play_item" || return; _play_put '\0000'; done; }
# BusyBox misplaces the end of a link that leads nowhere.
_play_ends() { for _play_item do [ $_play_userland != busybox ] || [ -e "$_play_item" ] && LC_ALL=C readlink -fn "$_play_item"; _play_put '\0000'; done; }
if [ $_play_userland = gnu ]; then
  _play_links() { LC_ALL=C readlink -vz "$@"; }
  _play_ends() { LC_ALL=C readlink -vzm "$@"; }
fi
_play_files() { if [ $# = 1 ]; then LC_ALL=C cat "$1"; else LC_ALL=C head -n 2147483647 "$@"; fi; }
_play_sum() {
  _play_x=$1
  shift
  if command -v @{_play_x}sum >/dev/null; then LC_ALL=C @{_play_x}sum "$@"
  elif command -v $_play_x >/dev/null; then LC_ALL=C $_play_x -q "$@"
  elif [ $_play_x != md5 ] && command -v shasum >/dev/null; then LC_ALL=C shasum -a @{_play_x#sha} "$@"
  else LC_ALL=C openssl dgst -$_play_x -r "$@"
  fi
}
_play_accounts() {
  _play_kind=$1
  shift
  [ $# -gt 0 ] || return
  if [ "$_play_system" = Darwin ]; then
    for _play_item do
      case $_play_kind:$_play_item in
        passwd:*[!0-9]*) dscacheutil -q user -a name "$_play_item" ;;
        passwd:*) dscacheutil -q user -a uid "$_play_item" ;;
        group:*[!0-9]*) dscacheutil -q group -a name "$_play_item" ;;
        *) dscacheutil -q group -a gid "$_play_item" ;;
      esac
    done
  elif command -v getent >/dev/null && [ $_play_userland = gnu ]; then LC_ALL=C getent $_play_kind "$@"
  elif command -v getent >/dev/null; then
    # These stop at the first name that they do not know.
    for _play_item do getent $_play_kind "$_play_item"; done
  else cat /etc/$_play_kind
  fi
}
`;

const INTRODUCTION = String.raw`
_play_x=; [ -e /sys/fs/selinux/enforce ] && _play_x=selinux
printf '%s\000' $$ "$HOME" "$PWD" "$_play_system" $_play_userland "$_play_x"
umask
LC_ALL=C id`;

/** The first request of every shell. Above, `@{` stands for the shell's `${`, which JavaScript would take for its own. */
export function prelude(): string {
  return (SETUP + STRAGGLERS + READS + INTRODUCTION).replaceAll('@{', '${').replace(/^ *(#.*\n)?/gm, '');
}

export interface Introduction {
  readonly pid: number;
  readonly identity: Identity;
}

export function parseIntroduction(text: string): Introduction {
  const [pid = '', home = '', cwd = '', system = '', userland, selinux, rest = ''] = text.split('\0', 7);
  const [, umask, uid = '', user = uid, gid] = /^(\d+)\nuid=(\d+)(?:\((.*?)\))? gid=(\d+)/.exec(rest) ?? [];
  if (umask === undefined || !/^[1-9]\d*$/.test(pid)) {
    throw new Unreachable('The host did not answer as a POSIX shell does.', {
      hint: 'It needs /bin/sh and the usual utilities, such as id, on its PATH.',
    });
  }
  return {
    pid: Number(pid),
    identity: {
      user,
      uid: Number(uid),
      gid: Number(gid),
      home,
      cwd,
      umask: parseInt(umask, 8),
      system,
      userland: userland === 'gnu' || userland === 'busybox' ? userland : 'bsd',
      selinux: selinux === 'selinux',
    },
  };
}
