import { toDict } from '../../../values/convert.js';
import { PlayError } from '../../../values/errors.js';
import type { Value } from '../../../values/model.js';
import { checkListLength } from '../../../values/python-limits.js';
import { toRepr, toText } from '../../../values/python.js';
import { defineFilter, type Filter } from '../../library.js';
import { parseInteger } from '../numbers.js';
import { oneOf, requireList, wrongType } from '../support.js';
import { networkOf } from './ipaddr.js';
import { type Network, parseAddress, parseNetwork } from './network.js';
import { usableNeighbour } from './queries.js';

function whole(value: Value): bigint {
  const number = parseInteger(toText(value));
  if (number === undefined) throw wrongType(value, 'a whole number');
  return BigInt(number);
}

function required(value: Value, parse: (text: string) => Network | undefined = parseNetwork): Network {
  const network = parse(toText(value));
  if (!network)
    throw new PlayError(`${toRepr(value)} is not a valid ${parse === parseAddress ? 'address' : 'address or network'}`);
  return network;
}

/** A filter that gives false for anything but an address or network. */
function networkFilter(summary: string, parameter: string, run: (network: Network, argument: Value) => Value): Filter {
  return defineFilter({
    summary,
    parameters: [parameter],
    run(value, [argument]) {
      const network = networkOf(value);
      return network ? run(network, argument as Value) : false;
    },
  });
}

function subnetBySize(network: Network, prefix: number, index: Value | undefined): Value {
  if (prefix > network.bits) throw new PlayError(`/${prefix} is too long a prefix`);
  if (network.size === 1n) {
    // The networks around one address, from the widest asked for.
    const place = Number(whole(index ?? 0));
    const chosen = place < 0 ? network.bits + place : prefix + place;
    if (chosen < prefix || chosen > network.bits)
      throw new PlayError(`there is no network number ${place} around ${network.text()}`);
    return network.at(network.address, chosen).subnet;
  }
  if (prefix < network.prefix) {
    if (index !== undefined) return whole(index) === 0n && network.at(network.first, prefix).cidr;
    throw new PlayError(`/${prefix} is larger than ${network.subnet}`);
  }
  const { size } = network.at(0n, prefix);
  if (index === undefined) return String(network.size / size);
  const address = network.nth(whole(index) * size);
  return address !== undefined && network.at(address, prefix).cidr;
}

function placeIn(outer: Network, inner: Network): string {
  if (!outer.contains(inner)) throw new PlayError(`${inner.subnet} is not in ${outer.subnet}`);
  return String((inner.first - outer.first) / inner.size + 1n);
}

/** The fewest networks that cover exactly the same addresses. */
function merged(networks: Network[]): Network[] {
  const result: Network[] = [];
  for (let next of networks.sort((a, b) => a.version - b.version || Number(a.first - b.first) || a.prefix - b.prefix)) {
    if (result.at(-1)?.contains(next)) continue;
    while (
      next.prefix > 0 &&
      result.at(-1)?.prefix === next.prefix &&
      next.at(next.first, next.prefix - 1).contains(result.at(-1)!)
    ) {
      next = next.at(result.pop()!.first, next.prefix - 1);
    }
    result.push(next);
  }
  return result;
}

function span([first, ...others]: Network[]): Value {
  if (!first) return null;
  if (others.some((other) => other.version !== first.version)) throw new PlayError('IPv4 and IPv6 are mixed');
  let wide = first;
  for (const other of others) while (!wide.contains(other)) wide = wide.at(wide.first, wide.prefix - 1);
  return others.length === 0 ? first.cidr : wide.subnet;
}

function cut(address: Network, bits: number): string {
  const width = address.version === 4 ? 8 : 16;
  const digits = address.address.toString(2).padStart(address.bits, '0');
  const kept = bits < 0 ? digits.slice(bits) : digits.slice(0, bits);
  const groups = kept.match(new RegExp(`.{1,${width}}`, 'g')) ?? [];
  return groups.map((group) => parseInt(group, 2).toString(width === 8 ? 10 : 16)).join(width === 8 ? '.' : ':');
}

export const SUBNET_FILTERS = {
  ipsubnet: defineFilter({
    summary:
      "Counts or picks a network's subnets of a size, finds the network around an address, or a subnet's place in another.",
    parameters: ['query?', 'index?'],
    run(value, [query = '', index]) {
      const network = networkOf(value);
      if (!network || query === '') return network?.subnet ?? false;
      return /^\d+$/.test(toText(query))
        ? subnetBySize(network, Number(query), index)
        : placeIn(required(query), network);
    },
  }),
  ipmath: defineFilter({
    summary: 'Adds a number to an address.',
    parameters: ['amount'],
    run(value, [amount]) {
      const network = required(value);
      const address = network.address + whole(amount);
      if (address >> BigInt(network.bits)) throw new PlayError('the result is outside the range of addresses');
      return network.text(address);
    },
  }),
  nthhost: networkFilter("A network's address at an index.", 'query', (network, index) => {
    const address = network.nth(whole(index));
    return address !== undefined && network.text(address);
  }),
  next_nth_usable: networkFilter('The usable address some steps after this one.', 'offset', (network, steps) =>
    usableNeighbour(network, whole(steps)),
  ),
  previous_nth_usable: networkFilter('The usable address some steps before this one.', 'offset', (network, steps) =>
    usableNeighbour(network, -whole(steps)),
  ),
  network_in_network: networkFilter('Whether this network holds another.', 'test', (network, other) =>
    network.contains(required(other)),
  ),
  network_in_usable: networkFilter(
    "Whether this network's usable addresses hold another.",
    'test',
    (network, other) => {
      const [inner, [first, last]] = [required(other), network.usable];
      return network.contains(inner) && inner.first >= first && inner.last <= last;
    },
  ),
  reduce_on_network: defineFilter({
    summary: 'The addresses that are in a network.',
    parameters: ['network'],
    run(value, [range]) {
      const outer = required(range);
      return (Array.isArray(value) ? value : [value]).filter((item) => {
        const inner = networkOf(item);
        return inner && outer.contains(inner);
      });
    },
  }),
  cidr_merge: defineFilter({
    summary: 'The fewest networks that cover a list of them or, with `span`, the one smallest.',
    parameters: ['action?'],
    run(value, [action = 'merge']) {
      const networks = (typeof value === 'string' ? value.split(',') : requireList(value)).map((item) =>
        required(item),
      );
      return oneOf('action', action, ['merge', 'span']) === 'span'
        ? span(networks)
        : merged(networks).map(({ cidr }) => cidr);
    },
  }),
  usable_range: defineFilter({
    summary: "A network's addresses (`usable_ips`) and their count (`number_of_ips`).",
    run(value) {
      const network = required(value);
      if (network.address !== network.first) throw new PlayError(`${network.cidr} has host bits set`);
      const length = Number(network.size);
      checkListLength(length);
      return toDict({
        usable_ips: Array.from({ length }, (_, index) => network.text(network.first + BigInt(index))),
        number_of_ips: length,
      });
    },
  }),
  ip4_hex: defineFilter({
    summary: 'An IPv4 address in hexadecimal.',
    parameters: ['delimiter?'],
    run: (value, [delimiter = '']) =>
      required(value, parseAddress)
        .parts()
        .map((byte) => byte.toString(16).padStart(2, '0'))
        .join(toText(delimiter)),
  }),
  ipcut: defineFilter({
    summary: 'The first bits of an address, or the last if the count is negative.',
    parameters: ['amount'],
    run: (value, [bits]) => cut(required(value, parseAddress), Number(whole(bits))),
  }),
  ipv6form: defineFilter({
    summary: 'An IPv6 address in the `expand`, `compress` or `x509` form.',
    parameters: ['format'],
    run(value, [format]) {
      const [address, form] = [required(value, parseAddress), oneOf('format', format, ['expand', 'compress', 'x509'])];
      if (form === 'compress' || address.version === 4) return address.text();
      const groups = address.parts().map((group) => group.toString(16).padStart(form === 'expand' ? 4 : 1, '0'));
      const dotted = form === 'expand' && /[\d.]+\.\d+$/.exec(address.text());
      return (dotted ? [...groups.slice(0, 6), dotted[0]] : groups).join(':');
    },
  }),
};
