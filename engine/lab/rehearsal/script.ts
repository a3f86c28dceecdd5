/** Set for the controller of a rehearsal. */
export const INSIDE = 'PLAY_TEST_INSIDE';
/** The controller's exit code when the control plane has to be installed, which takes a network. */
export const NEEDS_CLUSTER_PROGRAMS = 75;
/** Exists only inside a copy. */
export const MARKER = '/run/play-test';

/** $1 is an empty folder to build in, $2 the host name, and $3 is set if the user is not root. */
const PREPARE = String.raw`
set -eu
read -r outer_pid _ </proc/self/stat
scratch=$1 name=$2 rootless=$3 root=$1/root layers=0
mount -n -t tmpfs tmpfs "$scratch"
mkdir "$root"
mount -n -t tmpfs -o mode=755 tmpfs "$root"
mkdir "$root/proc" "$root/sys" "$root/dev" "$root/run"

own() { mkdir -p -m "$2" "$1"; [ "$rootless" ] || [ "$3" = 0:0 ] || chown "$3" "$1"; }
folder() { own "$root$1" "$2" "$3"; }
copy() { into=$1; shift; cp -a "$@" "$root$into" || :; }
readonly_mount() { mount -n --bind "$1" "$2"; mount -n -o remount,bind,ro "$2"; }
readonly_file() { : >"$root$1"; readonly_mount "$1" "$root$1"; }
# A file system that cannot be overlaid, such as FAT, is left empty.
overlay() {
  layers=$((layers + 1))
  own "$scratch/upper$layers" "$2" "$3"
  mkdir -p "$scratch/work$layers" "$root$1"
  options="nodev,lowerdir=.,upperdir=$scratch/upper$layers,workdir=$scratch/work$layers$rootless"
  cd "$1" && mount -n -t overlay -o "$options" overlay "$root$1" || :
}
`;

/** Root in a copy may be the real root, whom the kernel's own files obey: they are all read-only. */
const KERNEL_FILES = String.raw`
mount -n -t proc proc "$root/proc"
mount -n --bind "$root/proc/sys/net" "$root/proc/sys/net"
for part in sys sysrq-trigger irq bus fs acpi scsi asound driver dynamic_debug; do
  [ -e "$root/proc/$part" ] || continue
  mount -n --rbind "$root/proc/$part" "$root/proc/$part"
  mount -n -o remount,bind,ro "$root/proc/$part"
done
mount -n -t sysfs -o ro sysfs "$root/sys"
cd "$root/dev"
for device in null zero full random urandom tty; do readonly_file "/dev/$device"; done
mkdir -p -m 1777 pts shm ../run/lock
mount -n -t devpts -o newinstance,ptmxmode=666 devpts pts
ln -s pts/ptmx /proc/self/fd .
ln -s fd/0 stdin; ln -s fd/1 stdout; ln -s fd/2 stderr
`;

/**
 * Entering one more user namespace, with the same ids, gives up every power over the machine (its clock, modules, disks
 * and swap) and locks the mounts. Only a process left outside may write the ids. The first process then reaps orphans
 * until stdin closes, which happens however play ends, and takes all the others with it.
 */
const SEAL = String.raw`
cd "$root"
pivot_root . .
umount -n -l .
cd /
mkdir ${MARKER}
mkfifo ${MARKER}/entered ${MARKER}/mapped
{ printf '\n127.0.1.1 %s\n' "$name" >>/etc/hosts; } 2>/dev/null || :
{
  read -r _ <${MARKER}/entered
  for map in uid_map gid_map; do
    ids=$(while read -r first _ count; do echo "$first $first $count"; done </proc/self/$map)
    env printf '%s\n' "$ids" >/proc/1/$map || break
  done
  echo >${MARKER}/mapped
} &
exec unshare --user --mount --net --uts --ipc sh -ec '
  echo >${MARKER}/entered; read -r _ <${MARKER}/mapped; exec sh -ec "$0" sh "$@"' '
  ip link set lo up; hostname "$2" || :; echo "$1"; until cat >/dev/null; do :; done' "$outer_pid" "$name"
`;

/** Turns the new namespaces that it runs in into a copy of this machine, and prints its process id once they are. */
export function buildScript(layout: readonly string[]): string {
  return [PREPARE, ...layout, KERNEL_FILES, SEAL].join('\n');
}
