import type * as Crypto from 'node:crypto';
import { PlayError } from './errors.js';

const MARK = '$ANSIBLE_VAULT';
const KEY_ROUNDS = 10_000;
const BLOCK = 16;

/** The parts of a vault's text. */
export interface Envelope {
  /** The vault id in a 1.2 header. */
  readonly label: string | undefined;
  readonly salt: Buffer;
  readonly mac: Buffer;
  readonly ciphertext: Buffer;
}

/** Loaded on first use, since most runs have no vault. */
function crypto(): typeof Crypto {
  return process.getBuiltinModule('node:crypto');
}

export function isVault(bytes: Buffer): boolean {
  return bytes
    .toString('utf8', 0, MARK.length + 3)
    .replace(/^\uFEFF/, '')
    .startsWith(MARK);
}

function fromHex(text: string | undefined, what: string): Buffer {
  const bytes = Buffer.from(text ?? '', 'hex');
  if (bytes.length > 0 && bytes.length * 2 === text?.length) return bytes;
  throw new PlayError(`Vault format error: ${what} is damaged.`, {
    hint: 'Look for a merge conflict or a lost line, and restore it from version control.',
  });
}

export function readEnvelope(text: string, what: string): Envelope {
  const [header = '', ...lines] = text.trim().split(/[\r\n]+/);
  const [mark, version, cipher, label] = header.split(';').map((field) => field.trim());
  if (mark !== MARK) throw new PlayError(`Input is not vault encrypted data: ${what}.`);
  if (!(version === '1.1' || version === '1.2') || cipher !== 'AES256') {
    throw new PlayError(`Vault format error: ${what} is not of version 1.1 or 1.2, with AES256.`, {
      hint: `The first line should be ${MARK};1.1;AES256, with the encrypted text on the lines below it.`,
    });
  }
  const [salt, mac, ciphertext] = fromHex(lines.map((line) => line.trim()).join(''), what)
    .toString('latin1')
    .split('\n');
  return { label, salt: fromHex(salt, what), mac: fromHex(mac, what), ciphertext: fromHex(ciphertext, what) };
}

function deriveKeys(password: Buffer, salt: Buffer): { key: Buffer; iv: Buffer; sign: (data: Buffer) => Buffer } {
  const derived = crypto().pbkdf2Sync(password, salt, KEY_ROUNDS, 80, 'sha256');
  const sign = (data: Buffer): Buffer => crypto().createHmac('sha256', derived.subarray(32, 64)).update(data).digest();
  return { key: derived.subarray(0, 32), iv: derived.subarray(64), sign };
}

/** The plain bytes, or undefined if the password is not this vault's. */
export function unseal({ salt, mac, ciphertext }: Envelope, password: Buffer): Buffer | undefined {
  const { key, iv, sign } = deriveKeys(password, salt);
  const expected = sign(ciphertext);
  if (mac.length !== expected.length || !crypto().timingSafeEqual(mac, expected)) return undefined;
  const padded = crypto().createDecipheriv('aes-256-ctr', key, iv).update(ciphertext);
  return padded.subarray(0, -padded.at(-1)!);
}

/** A vault's whole text: version 1.2 if it has a label, and 1.1 otherwise. */
export function seal(plain: Buffer, password: Buffer, options: { label?: string; salt?: string } = {}): string {
  const salt = options.salt ? Buffer.from(options.salt) : crypto().randomBytes(32);
  const { key, iv, sign } = deriveKeys(password, salt);
  const padding = BLOCK - (plain.length % BLOCK);
  const ciphertext = crypto()
    .createCipheriv('aes-256-ctr', key, iv)
    .update(Buffer.concat([plain, Buffer.alloc(padding, padding)]));
  const body = Buffer.from([salt, sign(ciphertext), ciphertext].map((part) => part.toString('hex')).join('\n'));
  const header = options.label ? `${MARK};1.2;AES256;${options.label}` : `${MARK};1.1;AES256`;
  return `${header}\n${body.toString('hex').replace(/.{1,80}/g, '$&\n')}`;
}
