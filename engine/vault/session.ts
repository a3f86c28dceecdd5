import { readFileSync } from 'node:fs';
import { type KeyRequest, loadKeyring, vaultIdsOf, type VaultOptions } from '../config/passwords.js';
import type { Settings } from '../config/settings.js';
import { EXIT, PlayError, type Warn } from '../values/errors.js';
import { readLocalFile } from '../values/local-files.js';
import { seal } from '../values/vault-cipher.js';
import type { Keyring, OpenedVault, VaultKey } from '../values/vault.js';

export interface SessionOptions extends VaultOptions {
  readonly settings: Settings;
  readonly warn: Warn;
  /** The label of the password to encrypt with. */
  readonly encryptVaultId?: string;
}

/** A file's bytes, or stdin's for `-`. */
export function readInput(path: string): Buffer {
  return path === '-' ? readFileSync(0) : readLocalFile(path);
}

/** The passwords of one `play vault` command. If none was given, one is asked for. */
export class VaultSession {
  private keyring: Keyring | undefined;

  constructor(private readonly options: SessionOptions) {}

  async open(path: string): Promise<OpenedVault> {
    const keyring = await this.keys({ isNew: false });
    return keyring.open(readInput(path).toString(), path === '-' ? 'stdin' : path);
  }

  /** The password to encrypt with: the only one, or the one that was named. */
  async encryptionKey(): Promise<VaultKey> {
    return this.choose(await this.keys({ isNew: true }));
  }

  /** The password that `rekey` changes to. With no vault id, it is a known one that was named, or else is asked for. */
  async newKey(vaultId: string | undefined): Promise<VaultKey> {
    const { encryptVaultId, warn } = this.options;
    const known = await this.keys({ isNew: false });
    if (vaultId === undefined && encryptVaultId !== undefined) return this.choose(known);
    const fresh = await loadKeyring([vaultId ?? 'prompt'], { ...this.options, isNew: true }, warn);
    return encryptVaultId === undefined ? fresh.keys[0]! : this.choose(fresh);
  }

  seal(plain: Buffer, { id, password }: VaultKey): string {
    if (/[;\r\n]/.test(id)) {
      const details = {
        hint: "A vault's first line cannot hold a label with ; or a line break.",
        exitCode: EXIT.badOptions,
      };
      throw new PlayError(`'${id}' is not a valid vault id.`, details);
    }
    return seal(plain, password, {
      label: id === 'default' ? undefined : id,
      salt: this.options.settings.vaultEncryptSalt,
    });
  }

  /** Encrypts an edited vault with the password and label that it had, unless another was named. */
  async reseal(plain: Buffer, { key, label = 'default' }: OpenedVault): Promise<string> {
    const isNamed = this.options.encryptVaultId !== undefined;
    return this.seal(plain, isNamed ? await this.encryptionKey() : { id: label, password: key.password });
  }

  private async keys({ isNew }: Pick<KeyRequest, 'isNew'>): Promise<Keyring> {
    const { options } = this;
    const ids = vaultIdsOf(options, options.settings);
    return (this.keyring ??= await loadKeyring(ids.length > 0 ? ids : ['prompt'], { ...options, isNew }, options.warn));
  }

  private choose({ keys }: Keyring): VaultKey {
    const wanted = this.options.encryptVaultId ?? this.options.settings.vaultEncryptIdentity;
    const ids = keys.map(({ id }) => id).join(',');
    if (!wanted && keys.length > 1) {
      throw new PlayError(
        `The vault-ids ${ids} are available to encrypt. Specify the vault-id to encrypt with --encrypt-vault-id`,
        { exitCode: EXIT.badOptions },
      );
    }
    const key = keys.find(({ id }) => !wanted || id === wanted);
    if (!key)
      throw new PlayError(`Did not find a match for --encrypt-vault-id=${wanted} in the known vault-ids ${ids}`);
    return key;
  }
}
