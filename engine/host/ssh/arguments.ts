import { expandHome } from '../../values/local-files.js';
import { splitWords } from '../../values/words.js';
import type { Endpoint } from '../describe.js';

/** The options that make `ssh` reach this endpoint. Of two values for one setting, `ssh` takes the first. */
export function sshArguments(endpoint: Endpoint): string[] {
  const { port, user, privateKeyFile, pkcs11Provider, hostKeyChecking, timeout } = endpoint;
  const quoted = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;
  const options = [
    !hostKeyChecking && 'StrictHostKeyChecking=no',
    port !== undefined && `Port=${port}`,
    user !== undefined && `User=${quoted(user)}`,
    privateKeyFile !== undefined && `IdentityFile=${quoted(expandHome(privateKeyFile))}`,
    pkcs11Provider !== undefined && `PKCS11Provider=${quoted(pkcs11Provider)}`,
    `ConnectTimeout=${timeout}`,
  ];
  return [...options.flatMap((option) => (option ? ['-o', option] : [])), ...splitWords(endpoint.sshArgs)];
}

const FLAG_OPTIONS: Readonly<Record<string, string>> = {
  '4': 'AddressFamily inet',
  '6': 'AddressFamily inet6',
  A: 'ForwardAgent yes',
  a: 'ForwardAgent no',
  C: 'Compression yes',
  q: 'LogLevel QUIET',
  v: 'LogLevel DEBUG',
  t: 'RequestTTY yes',
  T: 'RequestTTY no',
  x: 'ForwardX11 no',
};

const VALUE_OPTIONS: Readonly<Record<string, string>> = { i: 'IdentityFile', l: 'User', p: 'Port', J: 'ProxyJump' };

export interface ParsedArguments {
  /** As they would be written in a configuration file. */
  readonly lines: readonly string[];
  readonly configFile: string | undefined;
  /** False if there are flags that only `ssh` knows. */
  readonly isComplete: boolean;
}

export function parseArguments(args: readonly string[]): ParsedArguments {
  const lines: string[] = [];
  let configFile: string | undefined;
  let isComplete = true;
  for (let index = 0; index < args.length; index++) {
    const match = /^-([46AaCqvtTx]*)(?:([oFilpJ])(.*))?$/s.exec(args[index]!);
    if (!match) isComplete = false;
    const [, flags = '', letter, attached] = match ?? [];
    lines.push(...[...flags].map((flag) => FLAG_OPTIONS[flag]!));
    if (!letter) continue;
    const value = attached || (args[++index] ?? '');
    if (letter === 'F') configFile = value;
    else if (letter === 'o') lines.push(value);
    else lines.push(`${VALUE_OPTIONS[letter]} ${letter === 'J' ? value : JSON.stringify(value)}`);
  }
  return { lines, configFile, isComplete };
}
