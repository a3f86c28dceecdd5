import type { DataObject } from '../../../engine/module/index.js';
import { lines } from '../../../engine/module/programs.js';
import { words } from '../parts/text.js';
import type { Gathering } from './collector.js';
import type { Probe, Survey } from './survey.js';

/** The format in which `stat -f` prints what `usageByMount` reads. */
export const USAGE_FORMAT = '%S %b %a %c %d %n';

export const mountProbe: Probe = {
  files: ['/proc/mounts', '/proc/self/mountinfo'],
  links: ['/dev/disk/by-uuid/*', '/dev/mapper/*'],
  // Only a network file system can hang, so only those pay for `timeout`.
  script: String.raw`section usage; set --
    while read -r device point rest; do
      case $point in *\\*) point=$(printf "$(printf %s "$point" | sed 's/%/%%/g')") ;; esac
      case $device in
        //* | *:/*) timeout -s KILL "$limit" stat -f -c '${USAGE_FORMAT}' "$point" ;;
        /*) set -- "$@" "$point" ;;
      esac
    done </proc/mounts
    [ $# = 0 ] || stat -f -c '${USAGE_FORMAT}' "$@"`,
};

export interface MountEntry {
  device: string;
  mount: string;
  fstype: string;
  options: string;
  dump: number;
  passno: number;
}

/** In fstab and the kernel's tables, a space is written `\040`. */
function unescape(field: string): string {
  return field.replace(/\\([0-7]{3})/g, (_, octal: string) => String.fromCharCode(parseInt(octal, 8)));
}

export function parseMountLine(line: string): MountEntry {
  const [device = '', mount = '', fstype = '', options = '', dump = 0, passno = 0] = words(line).map(unescape);
  return { mount, device, fstype, options, dump: Number(dump), passno: Number(passno) };
}

export function usageByMount(output: string): Map<string, DataObject> {
  const usage = new Map<string, DataObject>();
  for (const [, numbers, mount] of output.matchAll(/^((?:\d+ ){5})(.*)$/gm)) {
    const [size = 0, blocks = 0, freeBlocks = 0, inodes = 0, freeInodes = 0] = words(numbers).map(Number);
    usage.set(mount!, {
      size_total: size * blocks,
      size_available: size * freeBlocks,
      block_size: size,
      block_total: blocks,
      block_available: freeBlocks,
      block_used: blocks - freeBlocks,
      inode_total: inodes,
      inode_available: freeInodes,
      inode_used: inodes - freeInodes,
    });
  }
  return usage;
}

/** Finds a device's file system id among the links that `mountProbe` reads. */
export function uuidFinder(found: Survey): (device: string) => string | undefined {
  const folder = '/dev/disk/by-uuid';
  const uuids = new Map(found.list(folder).map((uuid) => [found.linkedName(`${folder}/${uuid}`), uuid]));
  return (device) => uuids.get(found.linkedName(device) ?? device.replace('/dev/', ''));
}

/** The mount points that show only a part of their file system. */
function bindMounts(found: Survey): Set<string> {
  const rows = lines(found.text('/proc/self/mountinfo')).map((line) => words(line).slice(3, 5).map(unescape));
  return new Set(rows.filter(([root]) => root !== '/').map(([, point]) => point!));
}

export function mountFacts(found: Survey, gathering: Gathering): DataObject[] {
  const usage = usageByMount(found.text('usage'));
  const uuidOf = uuidFinder(found);
  const bound = bindMounts(found);
  return lines(found.text('/proc/mounts'))
    .map(parseMountLine)
    .filter(({ device, fstype }) => /^\/|:\//.test(device) && fstype !== 'none')
    .map((entry) => {
      const isSilent = /^\/\/|:\//.test(entry.device) && !usage.has(entry.mount);
      if (isSilent) gathering.warn(`Timeout exceeded when getting mount info for ${entry.mount}`);
      const options = bound.has(entry.mount) ? `${entry.options},bind` : entry.options;
      return { ...entry, options, ...usage.get(entry.mount), uuid: uuidOf(entry.device) ?? 'N/A' };
    });
}
