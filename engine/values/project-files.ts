import { resolve } from 'node:path';
import { parseData } from './data.js';
import { ParseError, PlayError, type Warn } from './errors.js';
import { readLocalFile } from './local-files.js';
import { isDict, type Value, type Vaulted } from './model.js';
import { Secrets } from './secrets.js';
import type { Position, Source } from './source.js';
import { decodeText } from './text.js';
import { isVault } from './vault-cipher.js';
import { Keyring } from './vault.js';

/** Reads the project's files, decrypting those that are vaulted. `from` is the place that named the file. */
export interface ProjectFiles {
  /** What a vaulted file holds is masked from then on. */
  readBytes(path: string, from?: Position): Buffer;
  /** UTF-8, with `secret` set if the file was vaulted. */
  readSource(path: string, from?: Position): Source;
  /** Parses YAML or JSON once a run, with its text trusted as templates. Callers must not change the result. */
  load(path: string, from?: Position): Value;
  /** As `load`, for a file that the run may have rewritten since. */
  reload(path: string, from?: Position): Value;
  decrypt(value: Vaulted): string;
  /** Whether `decrypt` has given this text. */
  wasVaulted(text: string): boolean;
}

export interface ProjectFilesOptions {
  keyring?: Keyring;
  secrets?: Secrets;
  warn?: Warn;
  duplicateKeys?: 'warn' | 'error' | 'ignore';
}

export class DiskFiles implements ProjectFiles {
  private readonly decrypted = new Set<string>();
  private readonly loaded = new Map<string, { text: string; value: Value }>();
  private readonly opened = new Map<string, Buffer>();
  private readonly keyring: Keyring;
  private readonly secrets: Secrets;

  constructor(private readonly options: ProjectFilesOptions = {}) {
    this.keyring = options.keyring ?? new Keyring();
    this.secrets = options.secrets ?? new Secrets();
  }

  readBytes(path: string, from?: Position): Buffer {
    const bytes = readLocalFile(path, from);
    if (!isVault(bytes)) return bytes;
    const plain = this.open(bytes.toString(), path, from);
    this.secrets.addFile(plain);
    return plain;
  }

  readSource(path: string, from?: Position): Source {
    const bytes = readLocalFile(path, from);
    if (!isVault(bytes)) return { path, text: decodeText(bytes) };
    return { path, text: decodeText(this.open(bytes.toString(), path, from)), secret: true };
  }

  load(path: string, from?: Position): Value {
    const known = this.loaded.get(resolve(path));
    return known ? known.value : this.reload(path, from);
  }

  reload(path: string, from?: Position): Value {
    const source = this.readSource(resolve(path), from);
    const known = this.loaded.get(resolve(path));
    if (known?.text === source.text) return known.value;
    const value = this.parse(source);
    // A mapping is a file of variables. A list is tasks, whose words are no secrets.
    if (source.secret && isDict(value)) this.secrets.addVariables(value);
    this.loaded.set(resolve(path), { text: source.text, value });
    return value;
  }

  /** Parses the project's own YAML or JSON, without keeping the result. */
  parse(source: Source): Value {
    return parseData(source, { trusted: true, warn: (message, position) => this.onDuplicateKey(message, position) });
  }

  decrypt({ ciphertext, position }: Vaulted): string {
    const text = this.open(ciphertext, 'this value', position).toString();
    this.secrets.add(text);
    this.decrypted.add(text);
    return text;
  }

  wasVaulted(text: string): boolean {
    return this.decrypted.has(text);
  }

  private onDuplicateKey(message: string, position?: Position): void {
    const { duplicateKeys = 'warn', warn } = this.options;
    if (duplicateKeys === 'warn') warn?.(message, position);
    if (duplicateKeys !== 'error') return;
    throw new ParseError(message.replace(/\. [^.]*\.$/, '.'), { position, hint: 'Remove one of the two.' });
  }

  /** Deriving a key takes milliseconds, so each vault is opened once however many hosts use it. */
  private open(text: string, what: string, from: Position | undefined): Buffer {
    let plain = this.opened.get(text);
    try {
      plain ??= this.keyring.open(text, what).plain;
    } catch (error) {
      if (error instanceof PlayError) error.position ??= from;
      throw error;
    }
    this.opened.set(text, plain);
    return plain;
  }
}
