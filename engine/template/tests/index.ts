import { inFull } from '../filters/support.js';
import { onDemand, type Table, type Test } from '../library.js';
import { COMPARISON_TESTS } from './comparisons.js';
import { KIND_TESTS } from './kinds.js';
import { PLACE_TESTS } from './places.js';
import { RESULT_TESTS } from './results.js';

const ADDRESS_NAMES =
  'in_any_network in_network in_one_network ip ip_address ipv4 ipv4_address ipv4_hostmask ipv4_netmask ipv6 ' +
  'ipv6_address ipv6_ipv4_mapped ipv6_sixtofour ipv6_teredo loopback mac multicast private public reserved ' +
  'resolvable subnet_of supernet_of unspecified';

export const TESTS: Table<Test> = {
  ...KIND_TESTS,
  ...COMPARISON_TESTS,
  ...RESULT_TESTS,
  ...PLACE_TESTS,
  ...onDemand(inFull('ansible.utils', ADDRESS_NAMES), async () => (await import('./addresses.js')).ADDRESS_TESTS),
};
