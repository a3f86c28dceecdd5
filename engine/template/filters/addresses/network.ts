import { isIP, SocketAddress } from 'node:net';

export type Version = 4 | 6;

const BITS = { 4: 32, 6: 128 } as const;

/** Ranges that the address registries mark as not reachable from everywhere. */
const LOCAL_RANGES =
  '0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24 ' +
  '192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 240.0.0.0/4 ' +
  '::/127 ::ffff:0:0/96 64:ff9b:1::/48 100::/64 2001::/23 2001:db8::/32 2002::/16 fc00::/7 fe80::/10';
const GLOBAL_EXCEPTIONS =
  '192.0.0.9 192.0.0.10 2001:1::1 2001:1::2 2001:3::/32 2001:4:112::/48 2001:20::/28 2001:30::/28';

export const RANGES = {
  loopback: '127.0.0.0/8 ::1',
  multicast: '224.0.0.0/4 ff00::/8',
  linkLocal: '169.254.0.0/16 fe80::/10',
  mapped: '::ffff:0:0/96',
  sixToFour: '2002::/16',
};

/** An address, with the length of the prefix of the network that it is in. */
export class Network {
  constructor(
    readonly version: Version,
    readonly address: bigint,
    readonly prefix: number = BITS[version],
  ) {}

  get bits(): number {
    return BITS[this.version];
  }
  get size(): bigint {
    return 1n << BigInt(this.bits - this.prefix);
  }
  get hostmask(): bigint {
    return this.size - 1n;
  }
  get netmask(): bigint {
    return (1n << BigInt(this.bits)) - this.size;
  }
  get first(): bigint {
    return this.address & this.netmask;
  }
  get last(): bigint {
    return this.address | this.hostmask;
  }
  /** The first and last address for hosts. */
  get usable(): [bigint, bigint] {
    return this.size > 2n ? [this.first + 1n, this.last - 1n] : [this.first, this.last];
  }
  /** The address as written, with its prefix. */
  get cidr(): string {
    return `${this.text()}/${this.prefix}`;
  }
  /** The network's own address, with its prefix. */
  get subnet(): string {
    return this.at(this.first).cidr;
  }

  at(address: bigint, prefix = this.prefix): Network {
    return new Network(this.version, address, prefix);
  }

  /** The bytes of an IPv4 address, or the eight groups of an IPv6 one. */
  parts(address = this.address): number[] {
    const [count, width] = this.version === 4 ? [4, 8] : [8, 16];
    return Array.from({ length: count }, (_, index) =>
      Number(BigInt.asUintN(width, address >> BigInt(width * (count - 1 - index)))),
    );
  }

  text(address = this.address): string {
    if (this.version === 4) return this.parts(address).join('.');
    const full = this.parts(address)
      .map((group) => group.toString(16))
      .join(':');
    return new SocketAddress({ address: full, family: 'ipv6' }).address;
  }

  /** Counts from the end if the index is negative. */
  nth(index: bigint): bigint | undefined {
    return index >= this.size || index < -this.size ? undefined : (index < 0n ? this.last + 1n : this.first) + index;
  }

  contains(other: Network): boolean {
    return other.version === this.version && other.first >= this.first && other.last <= this.last;
  }

  /** Whether the address is in one of some ranges, written with spaces between. */
  isIn(ranges: string): boolean {
    return parsedRanges(ranges).some((range) => range.contains(this.at(this.address, this.bits)));
  }

  get isGlobal(): boolean {
    return !this.isIn(LOCAL_RANGES) || this.isIn(GLOBAL_EXCEPTIONS);
  }
}

const knownRanges = new Map<string, Network[]>();

function parsedRanges(ranges: string): Network[] {
  if (!knownRanges.has(ranges))
    knownRanges.set(
      ranges,
      ranges.split(' ').map((range) => parseNetwork(range)!),
    );
  return knownRanges.get(ranges)!;
}

export function parseAddress(text: string): Network | undefined {
  const version = text.includes('%') ? 0 : isIP(text);
  if (version === 0) return undefined;
  if (version === 4)
    return new Network(
      4,
      text.split('.').reduce((sum, byte) => (sum << 8n) + BigInt(byte), 0n),
    );
  const [head = '', tail = ''] = text.split('::').map((half) =>
    half
      .split(':')
      .filter(Boolean)
      .map((group) =>
        group.includes('.') ? parseAddress(group)!.address.toString(16).padStart(8, '0') : group.padStart(4, '0'),
      )
      .join(''),
  );
  return new Network(6, BigInt(`0x${head}${tail.padStart(32 - head.length, '0')}`));
}

/** The length of a prefix that is written as a number, a netmask or a host mask. */
function prefixOf(text: string, address: Network): number | undefined {
  if (/^\d+$/.test(text)) return Number(text) <= address.bits ? Number(text) : undefined;
  const mask = parseAddress(text);
  if (mask?.version !== address.version) return undefined;
  const bits = mask.address.toString(2).padStart(address.bits, '0');
  return (/^(1*)0*$/.exec(bits) ?? /^(0*)1*$/.exec(bits))?.[1]!.length;
}

/** An address with or without a prefix. With `numbers`, the address may be written as one number. */
export function parseNetwork(text: string, numbers?: { version?: Version }): Network | undefined {
  const [written = '', prefixText, extra] = text.split('/');
  const address =
    numbers && /^\d{1,39}$/.test(written) ? fromNumber(BigInt(written), numbers.version) : parseAddress(written);
  if (!address || prefixText === undefined) return address;
  const prefix = extra === undefined ? prefixOf(prefixText, address) : undefined;
  return prefix === undefined ? undefined : address.at(address.address, prefix);
}

function fromNumber(number: bigint, version: Version = number >> 32n ? 6 : 4): Network | undefined {
  return number >> BigInt(BITS[version]) ? undefined : new Network(version, number);
}
