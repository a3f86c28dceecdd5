import { digest } from '../../../engine/module/files/index.js';
import { type Host, TaskFailure } from '../../../engine/module/index.js';
import { download } from '../../../engine/module/http/client.js';

const ARMOR = /-----BEGIN PGP PUBLIC KEY BLOCK-----([^]*?)-----END PGP PUBLIC KEY BLOCK-----/g;
const [PUBLIC_KEY, PUBLIC_SUBKEY] = [6, 14];

/** One OpenPGP key, with its subkeys, names and signatures. */
export interface PublicKey {
  /** Its own comes first. */
  readonly fingerprints: string[];
  readonly packets: Buffer[];
}

/** The bytes at a URL, or in a file on the host. */
export async function readKeyFrom(host: Host, source: string, validate_certs = true): Promise<Buffer> {
  const bytes = await (source.includes('://')
    ? download(host, { url: source }, { validate_certs })
    : host.readFile(source));
  if (!bytes) throw new TaskFailure(`Not a valid key ${source}`);
  return bytes;
}

export function isArmored(bytes: Buffer): boolean {
  return bytes.includes('-----BEGIN PGP PUBLIC KEY BLOCK-----');
}

function dearmor(bytes: Buffer): Buffer {
  const blocks = [...bytes.toString().matchAll(ARMOR)].map(([, block = '']) => {
    return Buffer.from(block.replace(/^\s*(\S+: .*|=.{4}\s*)$/gm, '').replace(/\s/g, ''), 'base64');
  });
  return Buffer.concat(blocks);
}

/** A packet's tag, and the sizes of its header and body (RFC 9580, section 4.2). */
function packetAt(bytes: Buffer, at: number): { tag: number; header: number; size: number } | undefined {
  const start = Buffer.concat([bytes.subarray(at, at + 6)], 6);
  const [first = 0, second = 0, third = 0] = start;
  if (!(first & 0x80)) return undefined;
  if (!(first & 0x40)) {
    const width = 1 << (first & 3);
    return width > 4 ? undefined : { tag: (first >> 2) & 15, header: 1 + width, size: start.readUIntBE(1, width) };
  }
  const tag = first & 63;
  if (second < 192) return { tag, header: 2, size: second };
  if (second < 224) return { tag, header: 3, size: ((second - 192) << 8) + third + 192 };
  return second === 255 ? { tag, header: 6, size: start.readUInt32BE(2) } : undefined;
}

function fingerprintOf(body: Buffer): string {
  const isModern = body[0] === 6;
  const prefix = Buffer.alloc(isModern ? 5 : 3, isModern ? 0x9b : 0x99);
  prefix.writeUIntBE(body.length % 2 ** (isModern ? 32 : 16), 1, prefix.length - 1);
  return digest(Buffer.concat([prefix, body]), isModern ? 'sha256' : 'sha1').toUpperCase();
}

/** The keys in a keyring or in armored text. The host then needs no gpg. */
export function parseKeys(given: Buffer): PublicKey[] {
  const bytes = isArmored(given) ? dearmor(given) : given;
  const keys: PublicKey[] = [];
  for (let at = 0; at < bytes.length;) {
    const packet = packetAt(bytes, at);
    const end = packet ? at + packet.header + packet.size : Infinity;
    if (!packet || end > bytes.length) return [];
    if (packet.tag === PUBLIC_KEY) keys.push({ fingerprints: [], packets: [] });
    if (packet.tag === PUBLIC_KEY || packet.tag === PUBLIC_SUBKEY) {
      keys.at(-1)?.fingerprints.push(fingerprintOf(bytes.subarray(at + packet.header, end)));
    }
    keys.at(-1)?.packets.push(bytes.subarray(at, end));
    at = end;
  }
  return keys;
}

/** A key id or fingerprint in capitals, without `0x` or spaces. */
export function plainKeyId(id: string): string {
  return id.replace(/\s/g, '').toUpperCase().replace(/^0X/, '');
}
