import type { DataObject } from '../../../engine/module/index.js';
import { lines } from '../../../engine/module/programs.js';
import { words } from '../parts/text.js';
import type { Facts } from './collector.js';
import type { Probe, Survey } from './survey.js';

const BLOCK = '/sys/block';
const LINK_FOLDERS = { ids: '/dev/disk/by-id', uuids: '/dev/disk/by-uuid', labels: '/dev/disk/by-label' };
const DISK_FILES = words(`size removable dm/name serial */start *[0-9]/size
  device/vendor device/model device/sas_address device/sas_device_handle device/serial
  queue/rotational queue/scheduler queue/logical_block_size queue/discard_granularity`);

export const deviceProbe: Probe = {
  files: DISK_FILES.map((file) => `${BLOCK}/*/${file}`),
  links: Object.values(LINK_FOLDERS).map((folder) => `${folder}/*`),
  paths: [`${BLOCK}/*/holders/*`, `${BLOCK}/*/*[0-9]/holders/*`, `${BLOCK}/*/slaves/*`],
  script: `if has vgs && [ "$(id -u)" = 0 ]; then
    for report in vgs:vg_name,pv_count,lv_count,vg_size,vg_free lvs:lv_name,vg_name,lv_size pvs:pv_name,vg_name,pv_size,pv_free; do
      section "\${report%:*}"; "\${report%:*}" --noheadings --nosuffix --units g --separator , -o "\${report#*:}"
    done
  fi`,
};

type Links = Record<'ids' | 'uuids' | 'labels' | 'masters', Record<string, string[]>>;

function byDevice(entries: readonly (readonly [device: string | undefined, name: string])[]): Record<string, string[]> {
  const names: Record<string, string[]> = {};
  for (const [device, name] of entries) if (device) (names[device] ??= []).push(name);
  return names;
}

/** The other names of each device, by its kernel name. */
function deviceLinks(found: Survey): Links {
  const linksIn = (folder: string): Record<string, string[]> =>
    byDevice(found.list(folder).map((name) => [found.linkedName(`${folder}/${name}`), name]));
  return {
    ids: linksIn(LINK_FOLDERS.ids),
    uuids: linksIn(LINK_FOLDERS.uuids),
    labels: linksIn(LINK_FOLDERS.labels),
    masters: byDevice(
      found.list(BLOCK).flatMap((disk) => found.list(`${BLOCK}/${disk}/slaves`).map((part) => [part, disk] as const)),
    ),
  };
}

function humanSize(bytes: number): string {
  const power = bytes < 1 ? 0 : Math.floor(Math.log2(bytes) / 10);
  return `${(bytes / 1024 ** power).toFixed(2)} ${['Bytes', 'KB', 'MB', 'GB', 'TB', 'PB', 'EB'][power]}`;
}

/** What disks and partitions both have. The kernel counts in sectors of 512 bytes, whatever the disk's own size. */
function extent(found: Survey, folder: string, name: string, links: Links): DataObject {
  const sectors = Number(found.value(`${folder}/size`) ?? 0);
  return {
    links: Object.fromEntries(Object.entries(links).map(([kind, names]) => [kind, names[name] ?? []])),
    sectors,
    size: humanSize(sectors * 512),
    holders: found.list(`${folder}/holders`).map((holder) => found.value(`${BLOCK}/${holder}/dm/name`) ?? holder),
  };
}

function disk(found: Survey, name: string, links: Links): DataObject {
  const folder = `${BLOCK}/${name}`;
  const read = (file: string): string | null => found.value(`${folder}/${file}`) ?? null;
  const sectorSize = read('queue/logical_block_size') ?? '512';
  const partition = (part: string): DataObject => ({
    ...extent(found, `${folder}/${part}`, part, links),
    start: read(`${part}/start`),
    sectorsize: Number(sectorSize),
    uuid: links.uuids[part]?.[0] ?? null,
  });
  const partitions = found.list(folder).filter((part) => found.has(`${folder}/${part}/start`));
  return {
    virtual: 1,
    ...extent(found, folder, name, links),
    ...Object.fromEntries(
      ['vendor', 'model', 'sas_address', 'sas_device_handle'].map((key) => [key, read(`device/${key}`)]),
    ),
    serial: read('device/serial') ?? undefined,
    removable: read('removable'),
    support_discard: read('queue/discard_granularity'),
    partitions: Object.fromEntries(partitions.map((part) => [part, partition(part)])),
    rotational: read('queue/rotational'),
    scheduler_mode: /\[(.*)\]/.exec(read('queue/scheduler') ?? '')?.[1] ?? '',
    sectorsize: sectorSize,
    host: '',
  };
}

function logicalVolumes(found: Survey): DataObject | string {
  if (!found.has('vgs')) return 'N/A';
  const table = (report: string, ...columns: string[]): DataObject =>
    Object.fromEntries(
      lines(found.text(report)).map((line) => {
        const [name = '', ...cells] = line.trim().split(',');
        return [name, Object.fromEntries(columns.map((column, index) => [column, cells[index]]))];
      }),
    );
  return {
    lvs: table('lvs', 'vg', 'size_g'),
    vgs: table('vgs', 'num_pvs', 'num_lvs', 'size_g', 'free_g'),
    pvs: table('pvs', 'vg', 'size_g', 'free_g'),
  };
}

export function deviceFacts(found: Survey): Facts {
  const links = deviceLinks(found);
  return {
    devices: Object.fromEntries(found.list(BLOCK).map((name) => [name, disk(found, name, links)])),
    device_links: links,
    lvm: logicalVolumes(found),
  };
}
