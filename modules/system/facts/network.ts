import type { Data, DataObject } from '../../../engine/module/index.js';
import { lines } from '../../../engine/module/programs.js';
import { pairs, words } from '../parts/text.js';
import type { Collector, Facts } from './collector.js';
import { distribution } from './distribution.js';
import { platform } from './platform.js';
import type { Survey } from './survey.js';

const NET = '/sys/class/net';

/** The default route is the one that leads to a public address. Asking the kernel for it sends nothing. */
const PUBLIC = { ipv4: '8.8.8.8', ipv6: '2404:6800:400a:800::1012' };
const QUESTIONS = ['addr', `route get ${PUBLIC.ipv4}`, `route get ${PUBLIC.ipv6}`];

const SCRIPT = `
if has ip; then
  section ip
  if [ "$userland" = gnu ]; then
    ip -o -force -batch - <<END
${QUESTIONS.join('\n')}
route show table all type local
END
  else
    ${QUESTIONS.map((question) => `ip -o ${question}`).join('; ')}
    ip -4 route show table local; ip -6 route show table local
  fi
  has ethtool && for path in ${NET}/*/; do path=\${path%/}; section "features/\${path##*/}"; ethtool -k "\${path##*/}"; done
fi
`;

const LINK_TYPES: Record<string, string> = {
  1: 'ether',
  32: 'infiniband',
  512: 'ppp',
  772: 'loopback',
  65534: 'tunnel',
};
const PROMISCUOUS = 0x100;

interface Address {
  device: string;
  /** The device's name, or an alias such as `eth0:1`. */
  label: string;
  family: 'ipv4' | 'ipv6';
  facts: { address: string } & Record<string, string>;
}

function wordAfter(line: readonly string[], keyword: string): string | undefined {
  return line.includes(keyword) ? line[line.indexOf(keyword) + 1] : undefined;
}

function ipv4Facts(address: string, prefix: string, broadcast = ''): Address['facts'] {
  const mask = [0, 8, 16, 24].map((used) => 256 - 2 ** (8 - Math.min(8, Math.max(0, Number(prefix) - used))));
  const network = address.split('.').map((octet, index) => Number(octet) & mask[index]!);
  return { address, broadcast, netmask: mask.join('.'), network: network.join('.'), prefix };
}

function parseAddresses(output: string): Address[] {
  return [...output.matchAll(/^\d+: (\S+)\s+(inet6?) ([^\\\n]*)/gm)].map(([, device = '', family, rest]) => {
    const line = words(rest);
    const [address = '', given] = line[0]!.split('/');
    if (family === 'inet') {
      return {
        device,
        label: line.at(-1)!,
        family: 'ipv4',
        facts: ipv4Facts(address, given ?? '32', wordAfter(line, 'brd')),
      };
    }
    const prefix = given ?? wordAfter(line, 'peer')?.split('/')[1] ?? '128';
    return { device, label: device, family: 'ipv6', facts: { address, prefix, scope: wordAfter(line, 'scope') ?? '' } };
  });
}

function aggregateFacts(found: Survey, folder: string): DataObject {
  const read = (file: string): string | undefined => found.value(`${folder}/${file}`);
  if (found.has(`${folder}/bridge`)) {
    const stp = read('bridge/stp_state') === '1';
    return { type: 'bridge', interfaces: found.list(`${folder}/brif`), id: read('bridge/bridge_id'), stp };
  }
  if (!found.has(`${folder}/bonding`)) return { perm_macaddress: read('bonding_slave/perm_hwaddr') };
  const [mode, miimon, lacp_rate, primary] = ['mode', 'miimon', 'lacp_rate', 'primary'].map(
    (file) => words(read(`bonding/${file}`))[0],
  );
  return { type: 'bonding', slaves: words(read('bonding/slaves')), mode, miimon, lacp_rate, primary };
}

function deviceFacts(found: Survey, device: string): Record<string, Data> {
  const folder = `${NET}/${device}`;
  const read = (file: string): string | undefined => found.value(`${folder}/${file}`);
  const [macaddress, speed] = [read('address'), read('speed')];
  const features = pairs(found.text(`features/${device}`), ': ').map(([name, state]) => [
    name.replaceAll('-', '_'),
    state,
  ]);
  return {
    device,
    macaddress: macaddress === '00:00:00:00:00:00' ? undefined : macaddress,
    mtu: Number(read('mtu')),
    active: read('operstate') !== 'down',
    module: found.linkedName(`${folder}/device/driver/module`),
    type: LINK_TYPES[read('type') ?? ''] ?? 'unknown',
    ...aggregateFacts(found, folder),
    pciid: found.linkedName(`${folder}/device`),
    speed: speed === undefined ? undefined : Number(speed),
    promisc: (Number(read('flags')) & PROMISCUOUS) !== 0,
    features: features.length > 0 ? Object.fromEntries(features) : undefined,
  };
}

function interfaceFacts(found: Survey, addresses: readonly Address[]): Map<string, Record<string, Data>> {
  const interfaces = new Map(found.list(NET).map((device) => [device, deviceFacts(found, device)]));
  for (const { label, family, facts } of addresses) {
    const entry = interfaces.get(label) ?? {};
    interfaces.set(label, entry);
    const list = family === 'ipv6' ? 'ipv6' : entry.ipv4 && 'ipv4_secondaries';
    if (typeof list === 'string') ((entry[list] ??= []) as Data[]).push(facts);
    else entry.ipv4 = facts;
  }
  return interfaces;
}

function defaultRoute(found: Survey, family: Address['family'], addresses: readonly Address[]): DataObject {
  const route = words(lines(found.text('ip')).find((line) => line.startsWith(`${PUBLIC[family]} `)));
  const [device, address] = [wordAfter(route, 'dev'), wordAfter(route, 'src')];
  if (device === undefined) return {};
  const source = addresses.find(({ facts }) => facts.address === address);
  const { macaddress, mtu, type } = deviceFacts(found, source?.device ?? device);
  const alias = family === 'ipv4' ? source?.label : undefined;
  return {
    gateway: wordAfter(route, 'via'),
    interface: device,
    address,
    ...source?.facts,
    macaddress,
    mtu,
    type,
    alias,
  };
}

function networkFacts(found: Survey): Facts {
  const addresses = parseAddresses(found.text('ip'));
  const interfaces = interfaceFacts(found, addresses);
  const outward = (family: Address['family']): string[] =>
    addresses
      .filter((entry) => entry.family === family && !/^127\.|^::1$/.test(entry.facts.address))
      .map(({ facts }) => facts.address);
  const local = [...new Set([...found.text('ip').matchAll(/^local (\S+)/gm)].map(([, range]) => range!))];
  return {
    interfaces: [...interfaces.keys()],
    ...Object.fromEntries([...interfaces].map(([name, facts]) => [name.replace(/[-:]/g, '_'), facts])),
    default_ipv4: defaultRoute(found, 'ipv4', addresses),
    default_ipv6: defaultRoute(found, 'ipv6', addresses),
    all_ipv4_addresses: outward('ipv4'),
    all_ipv6_addresses: outward('ipv6'),
    locally_reachable_ips: {
      ipv4: local.filter((range) => !range.includes(':')),
      ipv6: local.filter((range) => range.includes(':')),
    },
  };
}

export const network: Collector = {
  names: ['network', 'interfaces', 'default_ipv4', 'default_ipv6', 'all_ipv4_addresses', 'all_ipv6_addresses'],
  needs: [platform, distribution],
  files: words(`address mtu operstate type speed flags bridge/bridge_id bridge/stp_state bonding_slave/perm_hwaddr
    bonding/slaves bonding/mode bonding/miimon bonding/lacp_rate bonding/primary`).map((file) => `${NET}/*/${file}`),
  links: [`${NET}/*/device`, `${NET}/*/device/driver/module`],
  paths: [`${NET}/*/brif/*`],
  script: SCRIPT,
  facts: (found) => (found.has('ip') ? networkFacts(found) : {}),
};
