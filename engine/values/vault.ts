import { PlayError } from './errors.js';
import { readEnvelope, unseal } from './vault-cipher.js';

export interface VaultKey {
  /** The vault id's label. */
  readonly id: string;
  readonly password: Buffer;
}

export interface OpenedVault {
  readonly plain: Buffer;
  readonly key: VaultKey;
  readonly label: string | undefined;
}

/** To Ansible, a password file's byte-order mark is part of the password, so a vault may have been made either way. */
function spellingsOf(password: Buffer): Buffer[] {
  return password.toString().startsWith('\uFEFF') ? [password, password.subarray(3)] : [password];
}

/** The vault passwords of one run. */
export class Keyring {
  /** With `matchIds`, a vault is tried only with the password whose label is its own, or `defaultId` if it has none. */
  constructor(
    readonly keys: VaultKey[] = [],
    private readonly rules = { matchIds: false, defaultId: 'default' },
  ) {}

  /** Decrypts a vault's text. `what` names it in errors. */
  open(text: string, what: string): OpenedVault {
    const envelope = readEnvelope(text, what);
    if (this.keys.length === 0) {
      throw new PlayError(`Attempting to decrypt but no vault secrets found: ${what} is encrypted.`, {
        hint: 'Give its password with --ask-vault-pass, --vault-password-file or --vault-id.',
      });
    }
    const label = envelope.label ?? this.rules.defaultId;
    const others = this.rules.matchIds ? [] : this.keys.filter(({ id }) => id !== label);
    for (const key of [...this.keys.filter(({ id }) => id === label), ...others]) {
      for (const password of spellingsOf(key.password)) {
        const plain = unseal(envelope, password);
        if (plain) return { plain, key: { id: key.id, password }, label: envelope.label };
      }
    }
    throw new PlayError(`Decryption failed (no vault secrets were found that could decrypt) on ${what}.`, {
      hint: envelope.label ? `It needs the password of the vault id '${envelope.label}'.` : 'Check the vault password.',
    });
  }
}
