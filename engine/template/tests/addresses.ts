import { lookup } from 'node:dns/promises';
import type { Value } from '../../values/model.js';
import { requireText } from '../../values/python-strings.js';
import { Network, parseAddress, parseNetwork, RANGES } from '../filters/addresses/network.js';
import { inCollection, requireList } from '../filters/support.js';
import { defineTest, type Test } from '../library.js';
import { simpleTest } from './kinds.js';

const RESERVED = '240.0.0.0/4 ::/3 4000::/2 8000::/2 c000::/3 e000::/4 f000::/5 f800::/6 fe00::/9';
const MAC = /^(?:[\da-f]{2}([:-])(?:[\da-f]{2}\1){4}[\da-f]{2}|[\da-f]{4}\.[\da-f]{4}\.[\da-f]{4}|[\da-f]{12})$/i;

/** An address, or a network with no host bits set. */
function strictNetwork(value: Value): Network | undefined {
  const network = typeof value === 'string' ? parseNetwork(value) : undefined;
  return network?.address === network?.first ? network : undefined;
}

function addressTest(summary: string, holds: (address: Network) => boolean): Test {
  return simpleTest(summary, (value) => {
    const address = typeof value === 'string' ? parseAddress(value) : undefined;
    return address !== undefined && holds(address);
  });
}

/** Judges an IPv4 address that is mapped into IPv6 as itself. */
function scopeTest(summary: string, holds: (address: Network) => boolean): Test {
  return addressTest(summary, (address) =>
    holds(address.isIn(RANGES.mapped) ? new Network(4, BigInt.asUintN(32, address.address)) : address),
  );
}

function maskTest(summary: string, mask: 'netmask' | 'hostmask'): Test {
  return addressTest(
    summary,
    (address) => address.version === 4 && parseNetwork(`0.0.0.0/${address.text()}`)?.[mask] === address.address,
  );
}

function isInside(inner: Value, outer: Value): boolean {
  const [part, whole] = [strictNetwork(inner), strictNetwork(outer)];
  return part !== undefined && whole !== undefined && whole.contains(part);
}

function holdersTest(summary: string, isEnough: (count: number) => boolean): Test {
  return defineTest({
    summary,
    parameters: ['networks'],
    run: (value, [networks]) => isEnough(requireList(networks).filter((network) => isInside(value, network)).length),
  });
}

const inNetwork = defineTest({
  summary: 'Is inside a network.',
  parameters: ['network'],
  run: (value, [network]) => isInside(value, network),
});

export const ADDRESS_TESTS = inCollection('ansible.utils', {
  ip: simpleTest('Is an address or network.', (value) => strictNetwork(value) !== undefined),
  ipv4: simpleTest('Is an IPv4 address or network.', (value) => strictNetwork(value)?.version === 4),
  ipv6: simpleTest('Is an IPv6 address or network.', (value) => strictNetwork(value)?.version === 6),
  ip_address: addressTest('Is an address.', () => true),
  ipv4_address: addressTest('Is an IPv4 address.', ({ version }) => version === 4),
  ipv6_address: addressTest('Is an IPv6 address.', ({ version }) => version === 6),
  ipv4_netmask: maskTest('Is a netmask, such as 255.255.0.0.', 'netmask'),
  ipv4_hostmask: maskTest('Is a host mask, such as 0.0.255.255.', 'hostmask'),
  ipv6_ipv4_mapped: addressTest('Is an IPv4 address mapped into IPv6.', (address) => address.isIn(RANGES.mapped)),
  ipv6_sixtofour: addressTest('Is a 6to4 address.', (address) => address.isIn(RANGES.sixToFour)),
  ipv6_teredo: addressTest('Is a Teredo address.', (address) => address.isIn('2001::/32')),
  loopback: scopeTest('Is a loopback address.', (address) => address.isIn(RANGES.loopback)),
  multicast: scopeTest('Is a multicast address.', (address) => address.isIn(RANGES.multicast)),
  private: scopeTest('Is a private address.', (address) => !address.isGlobal && !address.isIn('100.64.0.0/10')),
  public: scopeTest('Is a public address.', (address) => address.isGlobal),
  reserved: scopeTest('Is a reserved address.', (address) => address.isIn(RESERVED)),
  unspecified: scopeTest('Is the address of all zeros.', ({ address }) => address === 0n),
  mac: simpleTest('Is a MAC address.', (value) => MAC.test(requireText(value))),
  in_network: inNetwork,
  subnet_of: inNetwork,
  supernet_of: defineTest({
    summary: 'Holds a network.',
    parameters: ['network'],
    run: (value, [network]) => isInside(network, value),
  }),
  in_any_network: holdersTest('Is inside at least one of some networks.', (count) => count > 0),
  in_one_network: holdersTest('Is inside exactly one of some networks.', (count) => count === 1),
  resolvable: defineTest({
    summary: 'Is a name that the controller can resolve.',
    readsMachine: true,
    run(value, _, evaluation) {
      const name = requireText(value);
      return (
        name !== '' &&
        evaluation.wait(() =>
          lookup(name).then(
            () => true,
            () => false,
          ),
        )
      );
    },
  }),
});
