import type { Collector } from './collector.js';
import type { Survey } from './survey.js';

export const DMI = '/sys/devices/virtual/dmi/id';

type Sign = readonly [file: string, text: RegExp, technology: string];

/** In order of precedence. */
const CONTAINER_SIGNS: readonly Sign[] = [
  ['/proc/1/cgroup', /\/docker(\/|-[0-9a-f]+\.scope)/, 'docker'],
  ['/proc/1/cgroup', /\/lxc\/|\/machine\.slice\/machine-lxc/, 'lxc'],
  ['/proc/1/cgroup', /\/system\.slice\/containerd\.service/, 'containerd'],
  ['/proc/1/environ', /(^|\0)container=lxc/, 'lxc'],
  ['/proc/1/environ', /(^|\0)container=podman/, 'podman'],
  ['/proc/1/environ', /(^|\0)container=[^\0]/, 'container'],
];

const MACHINE_SIGNS: readonly Sign[] = [
  [`${DMI}/sys_vendor`, /^oVirt/, 'oVirt'],
  [`${DMI}/product_name`, /^(KVM|Bochs|AHV)/, 'kvm'],
  [`${DMI}/product_name`, /^RHEV Hypervisor/, 'RHEV'],
  [`${DMI}/product_name`, /^VMware/, 'VMware'],
  [`${DMI}/product_name`, /^OpenStack (Compute|Nova)/, 'openstack'],
  [`${DMI}/bios_vendor`, /^Xen/, 'xen'],
  [`${DMI}/bios_vendor`, /^innotek GmbH/, 'virtualbox'],
  [`${DMI}/bios_vendor`, /^(Amazon EC2|DigitalOcean|Hetzner)/, 'kvm'],
  [`${DMI}/sys_vendor`, /^(QEMU|Amazon EC2|DigitalOcean|Google|Scaleway|Nutanix)/, 'kvm'],
  [`${DMI}/sys_vendor`, /^KubeVirt/, 'KubeVirt'],
  [`${DMI}/sys_vendor`, /^Microsoft Corporation/, 'VirtualPC'],
  [`${DMI}/sys_vendor`, /^Parallels Software/, 'parallels'],
  [`${DMI}/sys_vendor`, /^OpenStack Foundation/, 'openstack'],
  ['/proc/cpuinfo', /^model name.*QEMU Virtual CPU/m, 'kvm'],
];

const HOST_SIGNS: readonly Sign[] = [
  ['/proc/xen/capabilities', /control_d/, 'xen'],
  ['/proc/modules', /^kvm /m, 'kvm'],
  ['/proc/modules', /^vboxdrv /m, 'virtualbox'],
];

function seen(found: Survey, signs: readonly Sign[]): string[] {
  return signs.filter(([file, text]) => text.test(found.text(file))).map(([, , technology]) => technology);
}

function containers(found: Survey): string[] {
  const kinds = seen(found, CONTAINER_SIGNS);
  const declared = found.value('/run/systemd/container');
  if (declared) kinds.push(declared);
  if (found.has('/.dockerenv')) kinds.push('docker');
  if (found.has('/proc/vz') && !found.has('/proc/bc')) kinds.push('openvz');
  return kinds.length > 0 ? [...kinds, 'container'] : [];
}

export const virtual: Collector = {
  names: ['virtual', ...['type', 'role', 'tech_guest', 'tech_host'].map((name) => `virtualization_${name}`)],
  files: [...[...CONTAINER_SIGNS, ...MACHINE_SIGNS, ...HOST_SIGNS].map(([file]) => file), '/run/systemd/container'],
  paths: ['/.dockerenv', '/proc/vz', '/proc/bc', '/proc/xen', '/dev/kvm'],
  facts(found) {
    const hosts = seen(found, HOST_SIGNS);
    const isXenGuest = found.has('/proc/xen') && !hosts.includes('xen');
    const guests = [...containers(found), ...seen(found, MACHINE_SIGNS), ...(isXenGuest ? ['xen'] : [])];
    if (found.has('/dev/kvm')) hosts.push('kvm');
    return {
      virtualization_type: guests[0] ?? hosts[0] ?? 'NA',
      virtualization_role: guests.length > 0 ? 'guest' : hosts.length > 0 ? 'host' : 'NA',
      virtualization_tech_guest: [...new Set(guests)],
      virtualization_tech_host: [...new Set(hosts)],
    };
  },
};
