import type { Algorithms } from 'ssh2';
import type { SshOptions } from './options.js';
import { patternRegex } from './patterns.js';

/** Changes to ssh2's own list, made in the order of the keys. */
type Changes = Partial<Record<'remove' | 'append', RegExp[]>>;

/** ssh2's order is kept even for a full list: it puts first what is fastest in Node. */
function changesFor(setting: string | undefined): Changes {
  if (!setting) return {};
  const patterns = setting
    .replace(/^[-+^]/, '')
    .split(',')
    .map(patternRegex);
  if (setting.startsWith('-')) return { remove: patterns };
  if (/^[+^]/.test(setting)) return { append: patterns };
  return { remove: [new RegExp(`^(?!${patterns.map(({ source }) => source).join('|')})`)], append: patterns };
}

/** With the kind of key that each signs with. As in OpenSSH, SHA-1 signatures must be asked for. */
const HOST_KEY_ALGORITHMS: Readonly<Record<string, string>> = {
  'ssh-ed25519': 'ssh-ed25519',
  'ecdsa-sha2-nistp256': 'ecdsa-sha2-nistp256',
  'ecdsa-sha2-nistp384': 'ecdsa-sha2-nistp384',
  'ecdsa-sha2-nistp521': 'ecdsa-sha2-nistp521',
  'rsa-sha2-512': 'ssh-rsa',
  'rsa-sha2-256': 'ssh-rsa',
  'ssh-rsa': 'ssh-rsa',
};

function hostKeyAlgorithms(setting: string | undefined, knownTypes: readonly string[]): string[] {
  const { remove = [], append = [] } = changesFor(setting);
  const isKnown = (name: string): number => Number(knownTypes.includes(HOST_KEY_ALGORITHMS[name]!));
  const isIn = (patterns: RegExp[], name: string): boolean => patterns.some((pattern) => pattern.test(name));
  return Object.keys(HOST_KEY_ALGORITHMS)
    .filter((name) => isIn(append, name) || (name !== 'ssh-rsa' && !isIn(remove, name)))
    .sort((a, b) => isKnown(b) - isKnown(a));
}

/** `knownTypes` are the kinds of host key on file, which are asked for first. */
export function algorithmsFor(options: SshOptions, knownTypes: readonly string[]): Algorithms {
  return {
    kex: changesFor(options.text('kexalgorithms')),
    cipher: changesFor(options.text('ciphers')),
    hmac: changesFor(options.text('macs')),
    serverHostKey: hostKeyAlgorithms(options.text('hostkeyalgorithms'), knownTypes),
  } as Algorithms;
}
