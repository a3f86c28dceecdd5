import { pairs, words } from '../parts/text.js';
import type { Collector, Facts } from './collector.js';
import { deviceFacts, deviceProbe } from './devices.js';
import { mountFacts, mountProbe } from './mounts.js';
import { platform } from './platform.js';
import type { Survey } from './survey.js';
import { DMI } from './virtual.js';

const DMI_FILES: Record<string, string> = {
  ...Object.fromEntries(
    words(`bios_date bios_vendor bios_version board_asset_tag board_name board_serial board_vendor board_version
      chassis_asset_tag chassis_serial chassis_vendor chassis_version
      product_name product_serial product_uuid product_version`).map((name) => [name, name]),
  ),
  system_vendor: 'sys_vendor',
};

/** SMBIOS chassis types, by number. */
const FORM_FACTORS = `Unknown,Other,Unknown,Desktop,Low Profile Desktop,Pizza Box,Mini Tower,Tower,Portable,Laptop,Notebook,\
Hand Held,Docking Station,All In One,Sub Notebook,Space-saving,Lunch Box,Main Server Chassis,Expansion Chassis,\
Sub Chassis,Bus Expansion Chassis,Peripheral Chassis,RAID Chassis,Rack Mount Chassis,Sealed-case PC,Multi-system,\
CompactPCI,AdvancedTCA,Blade,Blade Enclosure,Tablet,Convertible,Detachable,IoT Gateway,Embedded PC,Mini PC,Stick PC`;

function firmware(found: Survey): Facts {
  const chassis = found.value(`${DMI}/chassis_type`);
  return {
    ...Object.fromEntries(
      Object.entries(DMI_FILES).map(([fact, file]) => [fact, found.value(`${DMI}/${file}`) ?? 'NA']),
    ),
    form_factor: chassis === undefined ? 'NA' : (FORM_FACTORS.split(',')[Number(chassis)] ?? `unknown (${chassis})`),
  };
}

/** Counts a list such as `0-3,8`. */
function countRanges(list: string): number {
  return list.split(',').reduce((sum, range) => {
    const [first = 0, last = first] = range.split('-').map(Number);
    return sum + last - first + 1;
  }, 0);
}

function processors(found: Survey): Facts {
  const fields = pairs(found.text('/proc/cpuinfo'), ':');
  const values = (...names: string[]): string[] =>
    fields.filter(([name]) => names.includes(name)).map(([, value]) => value);
  const threads = values('processor').length;
  const count = new Set(values('physical id')).size || threads;
  const cores = Number(values('cpu cores')[0] ?? 1);
  const threadsPerCore = Math.floor(Number(values('siblings')[0] ?? cores) / cores);
  const allowed = /^Cpus_allowed_list:\s*(\S+)/m.exec(found.text('/proc/self/status'))?.[1];
  return {
    flags: values('flags').slice(-1).map(words)[0],
    processor: values('processor', 'Processor', 'vendor_id', 'Vendor', 'model name', 'cpu'),
    processor_count: count,
    processor_cores: cores,
    processor_threads_per_core: threadsPerCore,
    processor_vcpus: count * cores * threadsPerCore,
    // The list also names processors that could be plugged in later.
    processor_nproc: allowed === undefined ? threads : Math.min(countRanges(allowed), threads),
  };
}

function memory(found: Survey): Facts {
  const sizes = new Map(pairs(found.text('/proc/meminfo'), ':'));
  const mb = (name: string): number => Math.floor(parseInt(sizes.get(name) ?? '0') / 1024);
  const [total, free, swapTotal, swapFree] = [mb('MemTotal'), mb('MemFree'), mb('SwapTotal'), mb('SwapFree')];
  const reclaimable = free + mb('Cached') + mb('Buffers');
  return {
    memtotal_mb: total,
    memfree_mb: free,
    swaptotal_mb: swapTotal,
    swapfree_mb: swapFree,
    memory_mb: {
      real: { total, used: total - free, free },
      nocache: { free: reclaimable, used: total - reclaimable },
      swap: { total: swapTotal, free: swapFree, used: swapTotal - swapFree, cached: mb('SwapCached') },
    },
  };
}

function macHardware(found: Survey): Facts {
  const settings = Object.fromEntries(pairs(found.text('sysctl'), ':'));
  return {
    model: settings['hw.model'],
    product_name: settings['hw.model'],
    processor: settings['machdep.cpu.brand_string'],
    processor_cores: settings['hw.physicalcpu'],
    processor_vcpus: settings['hw.logicalcpu'],
    memtotal_mb: Math.floor(Number(settings['hw.memsize'] ?? 0) / 2 ** 20),
  };
}

export const hardware: Collector = {
  names: ['hardware', 'processor', 'processor_cores', 'processor_count', 'mounts', 'devices'],
  needs: [platform],
  files: [
    '/proc/cpuinfo',
    '/proc/meminfo',
    '/proc/uptime',
    '/proc/self/status',
    ...[...Object.values(DMI_FILES), 'chassis_type'].map((file) => `${DMI}/${file}`),
  ],
  script: `[ "$system" != Darwin ] || {
    section sysctl; sysctl hw.model hw.memsize hw.physicalcpu hw.logicalcpu machdep.cpu.brand_string; }`,
  shares: [deviceProbe, mountProbe],
  facts(found, gathering) {
    if (found.identity.system === 'Darwin') return macHardware(found);
    if (!found.has('/proc/cpuinfo')) return {};
    return {
      ...processors(found),
      ...memory(found),
      ...firmware(found),
      ...deviceFacts(found),
      uptime_seconds: parseInt(found.value('/proc/uptime') ?? '0'),
      mounts: mountFacts(found, gathering),
    };
  },
};
