import { hash, randomInt } from 'node:crypto';
import { hashSync } from 'bcryptjs';
import { PlayError } from './errors.js';

export interface CryptOptions {
  /** Random if not given. */
  salt?: string;
  saltSize?: number;
  rounds?: number;
  /** bcrypt's version, such as `2a`. */
  ident?: string;
}

interface Scheme {
  readonly saltSize: number;
  readonly rounds?: readonly [usual: number, least: number, most: number];
  hash(password: Buffer, salt: string, rounds: number, ident?: string): string;
}

const ALPHABET = './0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
const LONGEST_PASSWORD = 4096;
const NOTHING = Buffer.alloc(0);

function digest(algorithm: string, ...parts: Buffer[]): Buffer {
  return hash(algorithm, Buffer.concat(parts), 'buffer');
}

/** One part for each bit of a length, lowest first. */
function byBits(length: number, one: Buffer, zero: Buffer): Buffer[] {
  const parts: Buffer[] = [];
  for (let bits = length; bits > 0; bits >>= 1) parts.push(bits & 1 ? one : zero);
  return parts;
}

/** The rounds that MD5 and SHA crypt share. Their inputs repeat every 42 rounds but for the last digest. */
function stretch(algorithm: string, start: Buffer, password: Buffer, salt: Buffer, rounds: number): Buffer {
  const inputs = Array.from({ length: 42 }, (_, round) => {
    const middle = [round % 3 ? salt : NOTHING, round % 7 ? password : NOTHING];
    return Buffer.concat(round % 2 ? [password, ...middle, start] : [start, ...middle, password]);
  });
  // A string is much cheaper to get back than a new buffer.
  let last = start.toString('latin1');
  for (let round = 0; round < rounds; round++) {
    const input = inputs[round % 42]!;
    input.write(last, round % 2 ? input.length - start.length : 0, 'latin1');
    last = hash(algorithm, input, 'binary');
  }
  return Buffer.from(last, 'latin1');
}

/** crypt's base64: each group of byte indexes makes one number, written from its low end. */
function encode(bytes: Buffer, groups: readonly (readonly number[])[]): string {
  let text = '';
  for (const group of groups) {
    const number = group.reduce((sum, index) => (sum << 8) | bytes[index]!, 0);
    for (let digit = 0; digit <= group.length; digit++) text += ALPHABET[(number >> (6 * digit)) & 63];
  }
  return text;
}

function md5Crypt(prefix: string): Scheme {
  return {
    saltSize: 8,
    hash(password, saltText) {
      const salt = Buffer.from(saltText);
      const mixed = Buffer.alloc(password.length, digest('md5', password, salt, password));
      const tail = byBits(password.length, Buffer.of(0), password.subarray(0, 1));
      const start = digest('md5', password, Buffer.from(prefix), salt, mixed, ...tail);
      const groups = [[0, 6, 12], [1, 7, 13], [2, 8, 14], [3, 9, 15], [4, 10, 5], [11]];
      return `${prefix}${saltText}$${encode(stretch('md5', start, password, salt, 1000), groups)}`;
    },
  };
}

/** The digest is written as thirds, interleaved and turned by `turn` places more in each group. */
function shaGroups(third: number, turn: number, rest: number[]): number[][] {
  const groups = Array.from({ length: third }, (_, index) =>
    [0, 1, 2].map((place) => index + third * ((place + turn * index) % 3)),
  );
  return [...groups, rest];
}

function shaCrypt(algorithm: 'sha256' | 'sha512', prefix: string, usualRounds: number): Scheme {
  return {
    saltSize: 16,
    rounds: [usualRounds, 1000, 999_999_999],
    hash(password, saltText, rounds) {
      const salt = Buffer.from(saltText);
      const { length } = password;
      const mixed = digest(algorithm, password, salt, password);
      const start = digest(algorithm, password, salt, Buffer.alloc(length, mixed), ...byBits(length, mixed, password));
      const spread = (part: Buffer, times: number): Buffer =>
        Buffer.alloc(part.length, digest(algorithm, Buffer.alloc(part.length * times, part)));
      const result = stretch(algorithm, start, spread(password, length), spread(salt, 16 + start[0]!), rounds);
      const groups = algorithm === 'sha256' ? shaGroups(10, 2, [31, 30]) : shaGroups(21, 1, [63]);
      return `${prefix}${rounds === 5000 ? '' : `rounds=${rounds}$`}${saltText}$${encode(result, groups)}`;
    },
  };
}

const BCRYPT: Scheme = {
  saltSize: 22,
  rounds: [12, 4, 31],
  hash(password, salt, rounds, ident = '2b') {
    if (salt.length !== 22) throw new PlayError('Could not hash the secret: a bcrypt salt has exactly 22 characters');
    if (!/^2[aby]?$/.test(ident)) throw new PlayError(`Could not hash the secret: invalid ident '${ident}'`);
    return hashSync(password.toString(), `$${ident}$${String(rounds).padStart(2, '0')}$${salt}`);
  },
};

const SCHEMES = new Map<string, Scheme>([
  ['md5_crypt', md5Crypt('$1$')],
  ['apr_md5_crypt', md5Crypt('$apr1$')],
  ['sha256_crypt', shaCrypt('sha256', '$5$', 535_000)],
  ['sha512_crypt', shaCrypt('sha512', '$6$', 656_000)],
  ['bcrypt', BCRYPT],
]);

function schemeNamed(name: string): Scheme {
  const scheme = SCHEMES.get(name === 'blowfish' ? 'bcrypt' : name) ?? SCHEMES.get(`${name}_crypt`);
  if (scheme) return scheme;
  throw new PlayError(`Unknown password hash '${name}'`, { hint: `Use one of: ${[...SCHEMES.keys()].join(', ')}.` });
}

export function randomSalt(scheme: string, size = schemeNamed(scheme).saltSize): string {
  return Array.from({ length: size }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
}

/** A hash for /etc/shadow, with the rounds that Ansible uses. `name` is such as `sha512` or `sha512_crypt`. */
export function cryptHash(password: string, name: string, options: CryptOptions = {}): string {
  const scheme = schemeNamed(name);
  const salt = options.salt || randomSalt(name, options.saltSize);
  const [usual = 0, least = 0, most = Infinity] = scheme.rounds ?? [];
  const rounds = options.rounds || usual;
  const fault =
    (/[^./\dA-Za-z]/.test(salt) && 'a salt may hold only letters, digits, dots and slashes') ||
    (salt.length > scheme.saltSize && `a ${name} salt has at most ${scheme.saltSize} characters`) ||
    ((rounds < least || rounds > most) && `rounds must be from ${least} to ${most}`) ||
    (password.length > LONGEST_PASSWORD && `a password has at most ${LONGEST_PASSWORD} characters`) ||
    (password.includes('\0') && 'a password cannot hold a NUL character');
  if (fault) throw new PlayError(`Could not hash the secret: ${fault}`);
  return scheme.hash(Buffer.from(password), salt, rounds, options.ident);
}
