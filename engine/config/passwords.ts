import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { parse } from 'node:path';
import { messageOf, PlayError, type Warn } from '../values/errors.js';
import { isExecutable, readLocalFile, reasonOf, statOf } from '../values/local-files.js';
import { isVault } from '../values/vault-cipher.js';
import { Keyring, type VaultKey } from '../values/vault.js';
import { userPath } from './kinds.js';
import type { Settings } from './settings.js';

/** Asks for a password without showing it. Gives undefined if there is no one to ask. */
type AskPassword = (question: string) => Promise<string | undefined>;

export interface VaultOptions {
  /** Each is `LABEL@SOURCE` or `SOURCE`, where the source is a file, a script or `prompt`. */
  vaultIds?: readonly string[];
  vaultPasswordFiles?: readonly string[];
  askVaultPass?: boolean;
  prompt?: AskPassword;
}

function trimBytes(bytes: Buffer, edges: RegExp): Buffer {
  return Buffer.from(bytes.toString('latin1').replace(edges, ''), 'latin1');
}

function runScript(path: string, args: string[]): Buffer {
  const { error, status, stdout } = spawnSync(path, args, { stdio: ['inherit', 'pipe', 'inherit'] });
  if (error) {
    throw new PlayError(`Problem running password script ${path}: ${reasonOf(error)}.`, {
      hint: 'If it is not a script, remove its executable bit.',
    });
  }
  if (status !== 0) throw new PlayError(`The password script ${path} returned non-zero (${status ?? 'killed'}).`);
  return trimBytes(stdout, /^[\r\n]+|[\r\n]+$/g);
}

/** The password in a file, on stdin (`-`), or printed by a script. A `*-client` script is told the vault id. */
export function readPassword(source: string, vaultId?: string): Buffer {
  const path = userPath(source);
  if (source !== '-' && !statOf(path)) throw new PlayError(`The password file ${path} was not found.`);
  const args = vaultId !== undefined && parse(path).name.endsWith('-client') ? ['--vault-id', vaultId] : [];
  const password = isExecutable(path)
    ? runScript(path, args)
    : trimBytes(source === '-' ? readFileSync(0) : readLocalFile(path), /^[ \t-\r]+|[ \t-\r]+$/g);
  if (password.length === 0) throw new PlayError(`Invalid password was provided from ${path}: it is empty.`);
  return password;
}

async function askOnce(question: string, prompt: AskPassword | undefined): Promise<string> {
  const answer = (await prompt?.(question))?.trim();
  if (answer) return answer;
  throw new PlayError('Invalid vault password was provided: it is empty.', {
    hint: 'With no terminal, use --vault-password-file.',
  });
}

async function askKey(label: string | undefined, { prompt, isNew }: KeyRequest): Promise<Buffer> {
  const suffix = label === undefined ? ': ' : ` (${label}): `;
  const password = await askOnce(`${isNew ? 'New Vault' : 'Vault'} password${suffix}`, prompt);
  if (isNew && password !== (await askOnce(`Confirm New Vault password${suffix}`, prompt))) {
    throw new PlayError('Passwords do not match.');
  }
  return Buffer.from(password);
}

export interface KeyRequest {
  readonly settings: Settings;
  readonly prompt?: AskPassword;
  /** A password that is typed is asked for twice. */
  readonly isNew?: boolean;
}

/** The password that a vault id stands for. A password file may itself be a vault that `known` opens. */
async function readVaultKey(vaultId: string, request: KeyRequest, known = new Keyring()): Promise<VaultKey> {
  const at = vaultId.indexOf('@');
  const label = at > 0 ? vaultId.slice(0, at) : undefined;
  const source = vaultId.slice(at + 1);
  const id = label ?? request.settings.vaultIdentity;
  if (source === 'prompt') return { id, password: await askKey(label, request) };
  const password = readPassword(source, id);
  if (!isVault(password)) return { id, password };
  return { id, password: trimBytes(known.open(password.toString(), source).plain, /^[\r\n]+|[\r\n]+$/g) };
}

/** Every vault id that the flags and the settings give, in the order that they are tried. */
export function vaultIdsOf(options: VaultOptions, settings: Settings): string[] {
  const files = [...(options.vaultPasswordFiles ?? []), settings.vaultPasswordFile ?? []].flat();
  return [
    ...settings.vaultIdentityList,
    ...(options.vaultIds ?? []),
    ...[...new Set(files)].map((file) => `${settings.vaultIdentity}@${file}`),
    ...(options.askVaultPass || settings.askVaultPass ? ['prompt'] : []),
  ];
}

/** Reads the passwords. One that cannot be had is only a warning, so long as another can. */
export async function loadKeyring(vaultIds: readonly string[], request: KeyRequest, warn: Warn): Promise<Keyring> {
  const { vaultIdMatch, vaultIdentity } = request.settings;
  const keyring = new Keyring([], { matchIds: vaultIdMatch, defaultId: vaultIdentity });
  const failures: unknown[] = [];
  for (const vaultId of vaultIds) {
    try {
      keyring.keys.push(await readVaultKey(vaultId, request, keyring));
    } catch (error) {
      if (/(^|@)prompt$/.test(vaultId)) throw error;
      failures.push(error);
    }
  }
  const fatal = keyring.keys.length === 0 ? failures.pop() : undefined;
  for (const failure of failures) warn(`Error getting vault password file: ${messageOf(failure)}`);
  if (fatal) throw fatal;
  return keyring;
}
