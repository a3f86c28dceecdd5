import { createPrivateKey, sign } from 'node:crypto';
import { existsSync } from 'node:fs';
import ssh2, { type ParsedKey } from 'ssh2';
import { remember } from '../../support/maps.js';
import { runProgram } from '../../support/run-program.js';
import { readIfPossible } from './files.js';
import type { Ask } from './host-keys.js';

/** `foreign` is a key that only the system's `ssh` can use: FIDO, PKCS#8, or one with a certificate. */
export type KeyState = 'usable' | 'locked' | 'public' | 'foreign' | 'missing';

const PASSPHRASE_TRIES = 3;

function parse(text: string, passphrase?: string): ParsedKey | Error {
  const parsed = ssh2.utils.parseKey(text, passphrase) as ParsedKey | ParsedKey[] | Error | undefined;
  return (Array.isArray(parsed) ? parsed[0] : parsed) ?? new Error('There is no key.');
}

/** ssh2 decodes the key again for each signature, which takes far longer than signing. */
function signingQuickly(key: ParsedKey): ParsedKey {
  if (key.type !== 'ssh-ed25519' && key.type !== 'ssh-rsa') return key;
  const decoded = createPrivateKey(key.getPrivatePEM());
  return Object.assign(key, { sign: (data: Buffer, hash?: string) => sign(hash, data, decoded) });
}

/** A private key, parsed once a run: decrypting one takes most of a second. */
export class KeyFile {
  state: KeyState = 'missing';
  key: ParsedKey | undefined;
  private unlocking: Promise<void> | undefined;

  constructor(
    readonly name: string,
    private readonly text: string | undefined,
    private readonly publicText?: string,
  ) {
    if (text !== undefined) this.load(parse(text.replaceAll('\r\n', '\n')));
  }

  /** Whether an agent's key is this one. */
  is(other: ParsedKey): boolean {
    const blob = other.getPublicSSH();
    return this.key?.getPublicSSH().equals(blob) ?? this.publicText?.includes(blob.toString('base64')) ?? false;
  }

  /** Tries the given passphrase, or else asks. However many hosts need the key, the user is asked once. */
  unlock(passphrase: string | undefined, ask: Ask): Promise<void> {
    return (this.unlocking ??= this.decrypt(passphrase, ask));
  }

  private async decrypt(given: string | undefined, ask: Ask): Promise<void> {
    for (let tries = given ? 1 : PASSPHRASE_TRIES; tries > 0 && this.state === 'locked'; tries--) {
      const passphrase = given ?? (await ask(`Enter passphrase for key '${this.name}': `, { echo: false }));
      if (!passphrase) return;
      const parsed = parse(this.text!.replaceAll('\r\n', '\n'), passphrase);
      if (!(parsed instanceof Error) || /unsupported/i.test(parsed.message)) this.load(parsed);
    }
  }

  private load(parsed: ParsedKey | Error): void {
    if (parsed instanceof Error) {
      this.state = /no passphrase given/.test(parsed.message) ? 'locked' : 'foreign';
    } else {
      this.state = parsed.isPrivateKey() ? 'usable' : 'public';
      this.key = parsed.isPrivateKey() ? signingQuickly(parsed) : parsed;
    }
  }
}

/** An agent that offers only some of its keys. */
export class ChosenKeysAgent extends ssh2.OpenSSHAgent {
  constructor(
    socket: string,
    private readonly chosen: ParsedKey[],
  ) {
    super(socket);
  }

  override getIdentities(answer: (error: Error | undefined, keys: ParsedKey[]) => void): void {
    answer(undefined, this.chosen);
  }
}

/** The keys of a run: in files, in variables and in agents. */
export class Keyring {
  private readonly keys = new Map<string, KeyFile>();
  private readonly agents = new Map<string, Promise<ParsedKey[]>>();
  private readonly foreignAgents = new Map<string, Promise<boolean>>();

  constructor(readonly ask: Ask) {}

  file(path: string): KeyFile {
    return remember(this.keys, path, () => {
      const file = new KeyFile(path, readIfPossible(path), readIfPossible(`${path}.pub`));
      if (existsSync(`${path}-cert.pub`)) file.state = 'foreign';
      return file;
    });
  }

  inline(text: string): KeyFile {
    return remember(this.keys, text, () => new KeyFile('ansible_private_key', text));
  }

  /** An agent that does not answer has no keys. */
  agentKeys(socket: string): Promise<ParsedKey[]> {
    const list = (): Promise<ParsedKey[]> =>
      new Promise((resolve) =>
        new ssh2.OpenSSHAgent(socket).getIdentities((_, keys) => resolve((keys ?? []) as ParsedKey[])),
      );
    return remember(this.agents, socket, list);
  }

  /** Whether an agent holds certificates or FIDO keys, which `agentKeys` cannot offer. */
  agentHasForeignKeys(socket: string): Promise<boolean> {
    const look = async (): Promise<boolean> =>
      /^(sk-|\S+-cert-)/m.test((await runProgram(['ssh-add', '-L'], { env: { SSH_AUTH_SOCK: socket } })).stdout);
    return remember(this.foreignAgents, socket, look);
  }
}
