import { PlayError } from '../../../values/errors.js';
import { isInteger, type Value } from '../../../values/model.js';
import { isTruthy, toText } from '../../../values/python.js';
import { didYouMean } from '../../../values/suggest.js';
import { defineFilter, type Filter } from '../../library.js';
import { oneOf, wrongType } from '../support.js';
import { type Network, parseNetwork, type Version } from './network.js';
import { QUERIES } from './queries.js';

/** The network that text or a number spells, if any. */
export function networkOf(value: Value, version?: Version): Network | undefined {
  if (typeof value !== 'string' && !isInteger(value)) return undefined;
  // A number with a prefix is of the first version that it fits.
  const network =
    (String(value).includes('/') ? parseNetwork(String(value), {}) : undefined) ??
    parseNetwork(String(value), { version });
  return version === undefined || network?.version === version ? network : undefined;
}

function answer(network: Network, value: Value, query: string): Value {
  const written = toText(value).includes('/') ? network.cidr : network.text();
  if (query === '') return written;
  const given = /^\d+(?:\/\d+)?$/.test(toText(value)) ? network.cidr : toText(value);
  const named = QUERIES.get(query);
  if (named) return named(network, written, given);
  if (/^-?\d+$/.test(query)) {
    if (network.size === 1n) return written;
    const address = network.nth(BigInt(query));
    return address !== undefined && network.at(address).cidr;
  }
  const range = parseNetwork(query);
  if (range) return range.contains(network) ? given : null;
  throw new PlayError(`unknown query '${query}'`, { hint: didYouMean(query, QUERIES.keys()) });
}

function ipaddr(value: Value, query: string, version?: Version): Value {
  if (Array.isArray(value))
    return value.map((item) => (item === null ? false : ipaddr(item, query, version))).filter(isTruthy);
  if (typeof value === 'object' && value !== null) throw wrongType(value, 'an address or a list of addresses');
  const network = value === 0 ? undefined : networkOf(value, version);
  return network ? answer(network, value, query) : false;
}

function ofVersion(version: Version): Filter {
  return defineFilter({
    summary: `As \`ipaddr\`, for IPv${version} alone.`,
    parameters: ['query?'],
    run: (value, [query = '']) => ipaddr(value, toText(query), version),
  });
}

function wrapped(value: Value): Value {
  if (Array.isArray(value)) return value.map(wrapped);
  return (typeof value === 'string' && ipaddr(ipaddr(value, ''), 'wrap')) || value;
}

export const IPADDR_FILTERS = {
  ipaddr: defineFilter({
    summary:
      'Keeps valid addresses and networks, or answers a query such as `address`, `netmask`, `private` or an index.',
    parameters: ['query?', 'version?'],
    run: (value, [query = '', version]) =>
      ipaddr(value, toText(query), version ? oneOf('version', version, [4, 6]) : undefined),
  }),
  ipv4: ofVersion(4),
  ipv6: ofVersion(6),
  ipwrap: defineFilter({ summary: 'Puts IPv6 addresses in brackets and leaves anything else as it is.', run: wrapped }),
};
