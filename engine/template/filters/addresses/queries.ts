import { PlayError } from '../../../values/errors.js';
import type { Value } from '../../../values/model.js';
import { integer } from '../../../values/python.js';
import { Network, RANGES } from './network.js';

/** `written` is the input in its usual form: with a prefix if it had one. `given` is the input as it was spelled. */
type Query = (network: Network, written: string, given: string) => Value;

const isWhole = (network: Network): boolean => network.size > 1n && network.address === network.first;
/** Both addresses of a /31 are hosts. */
const isHost = (network: Network): boolean => !isWhole(network) || network.size === 2n;

function within(ranges: string): Query {
  return (network, _, given) => (network.isIn(ranges) ? given : null);
}

function ofUsable(read: (network: Network, first: bigint, last: bigint) => Value): Query {
  return (network, written) => {
    if (!written.includes('/')) throw new PlayError(`'${written}' has no prefix, so it is not a network`);
    return network.size > 1n ? read(network, ...network.usable) : null;
  };
}

/** The address some steps away, if a host may have it. */
export function usableNeighbour(network: Network, steps: bigint): Value {
  const [first, last] = network.usable;
  const address = network.address + steps;
  return network.size > 1n && address >= first && address <= last ? network.text(address) : null;
}

function peer(network: Network): string {
  if (network.size === 2n) return network.text(network.address ^ 1n);
  const place = network.address - network.first;
  if (network.size === 4n && place % 3n !== 0n) return network.text(network.address ^ 3n);
  throw new PlayError(`'${network.cidr}' is not one end of a point-to-point network`);
}

function sixToFour(network: Network, _: string, given: string): Value {
  if (network.version === 6) return network.isIn(RANGES.sixToFour) && !isWhole(network) && given;
  const hex = network.address.toString(16).padStart(8, '0');
  return !isWhole(network) && !network.isIn(RANGES.multicast) && `2002:${hex.slice(0, 4)}:${hex.slice(4)}::1/48`;
}

function asVersion4(network: Network, _: string, given: string): Value {
  if (network.version === 4) return given;
  if (network.prefix < 96 || !network.isIn(`::/96 ${RANGES.mapped}`)) return false;
  return new Network(4, BigInt.asUintN(32, network.address), network.prefix - 96).cidr;
}

function reverseName(network: Network): string {
  if (network.version === 4) return `${network.parts().reverse().join('.')}.in-addr.arpa.`;
  return `${[...network.address.toString(16).padStart(32, '0')].reverse().join('.')}.ip6.arpa.`;
}

/** By their names, with spaces between. */
const BY_NAMES: Readonly<Record<string, Query>> = {
  'address ip': (network) => (isHost(network) || network.version === 6 ? network.text() : null),
  'address/prefix gateway gw host/prefix hostnet router': (network) =>
    (network.size <= 2n || (network.address !== network.first && network.address !== network.last)) && network.cidr,
  '6to4': sixToFour,
  bool: () => true,
  broadcast: (network) => (network.size > 2n ? network.text(network.last) : null),
  cidr: (network) => network.cidr,
  first_usable: ofUsable((network, first) => network.text(first)),
  host: (network) => (isHost(network) ? network.cidr : null),
  'hostmask wildcard': (network) => network.text(network.hostmask),
  int: (network, written) =>
    written.includes('/') ? `${network.address}/${network.prefix}` : integer(network.address),
  'ip/prefix': (network) => (network.size > 1n && isHost(network) ? network.cidr : null),
  ip_netmask: (network) =>
    network.size > 1n && isHost(network) ? `${network.text()} ${network.text(network.netmask)}` : null,
  'ipv4 v4': asVersion4,
  'ipv6 v6': (network, _, given) =>
    network.version === 6 ? given : new Network(6, (0xffffn << 32n) + network.address, network.prefix + 96).cidr,
  last_usable: ofUsable((network, _, last) => network.text(last)),
  'link-local': within(RANGES.linkLocal),
  'lo loopback': within(RANGES.loopback),
  multicast: within(RANGES.multicast),
  net: (network) => (isWhole(network) ? network.cidr : null),
  netmask: (network) => network.text(network.netmask),
  'network network_id': (network) => network.text(network.first),
  'network/prefix subnet': (network) => network.subnet,
  network_netmask: (network) => `${network.text(network.first)} ${network.text(network.netmask)}`,
  network_wildcard: (network) => `${network.text(network.first)} ${network.text(network.hostmask)}`,
  next_usable: ofUsable((network) => usableNeighbour(network, 1n)),
  peer,
  prefix: (network) => network.prefix,
  previous_usable: ofUsable((network) => usableNeighbour(network, -1n)),
  private: (network, _, given) => (network.isGlobal ? null : given),
  public: (network, _, given) => (network.isGlobal && !network.isIn(RANGES.multicast) ? given : null),
  range_usable: ofUsable((network, first, last) => `${network.text(first)}-${network.text(last)}`),
  revdns: reverseName,
  size: (network) => integer(network.size),
  size_usable: ({ size }) => integer(size > 2n ? size - 2n : size === 2n ? 2n : 0n),
  type: (network) => (isWhole(network) ? 'network' : 'address'),
  unicast: (network, _, given) => (network.isIn(RANGES.multicast) ? null : given),
  version: (network) => network.version,
  wrap: (network, written, given) => (network.version === 4 ? given : written.replace(/^[^/]*/, '[$&]')),
};

export const QUERIES: ReadonlyMap<string, Query> = new Map(
  Object.entries(BY_NAMES).flatMap(([names, query]) => names.split(' ').map((name) => [name, query] as const)),
);
