import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Settings } from '../config/settings.js';
import { print, printNote } from '../report/print.js';
import { askPassword, askTerminal } from '../report/prompt.js';
import { EXIT, PlayError } from '../values/errors.js';
import { statOf } from '../values/local-files.js';
import { isVault } from '../values/vault-cipher.js';
import { editPlainText } from './editor.js';
import { readInput, type VaultSession } from './session.js';
import { replaceFile, requireWritable } from './storage.js';

export interface ActionFlags {
  output?: string;
  encryptVaultId?: string;
  skipTtyCheck?: boolean;
  newVaultId?: string;
  newVaultPasswordFile?: string;
  name?: string[];
  stdinName?: string;
  prompt?: boolean;
  showInput?: boolean;
}

export interface Request {
  /** Files, or the strings to encrypt. */
  readonly operands: readonly string[];
  readonly flags: ActionFlags;
  readonly session: VaultSession;
  readonly settings: Settings;
}

function misuse(message: string): PlayError {
  return new PlayError(message, { exitCode: EXIT.badOptions });
}

function write(path: string, content: string | Buffer): void {
  if (path === '-') print(content);
  else replaceFile(path, content);
}

function noteOnTerminal(text: string): void {
  if (process.stdout.isTTY) printNote(`${text}\n`);
}

function noteStdin(): void {
  if (process.stdin.isTTY) printNote('Reading from stdin. End with Ctrl-D.\n');
}

/** Converts every file before it writes any, so that one bad file leaves them all as they were. */
async function convertAll(
  { operands, flags }: Request,
  convert: (path: string) => Promise<string | Buffer>,
): Promise<void> {
  if (flags.output !== undefined && operands.length > 1) {
    throw misuse('At most one input file may be used with the --output option');
  }
  if (operands.length === 0) noteStdin();
  const converted = new Map<string, string | Buffer>();
  for (const path of operands.length > 0 ? operands : ['-']) converted.set(flags.output ?? path, await convert(path));
  for (const [path, content] of converted) write(path, content);
}

export async function encrypt(request: Request): Promise<void> {
  const { session } = request;
  await convertAll(request, async (path) => {
    const key = await session.encryptionKey();
    const plain = readInput(path);
    if (isVault(plain)) throw new PlayError(`input is already encrypted: ${path}`, { hint: "Use 'edit' or 'rekey'." });
    return session.seal(plain, key);
  });
  noteOnTerminal('Encryption successful');
}

export async function decrypt(request: Request): Promise<void> {
  await convertAll(request, async (path) => (await request.session.open(path)).plain);
  noteOnTerminal('Decryption successful');
}

export async function view({ operands, session, settings }: Request): Promise<void> {
  for (const path of operands) {
    const { plain } = await session.open(path);
    const env = { LESS: 'FRX', ...process.env };
    const paged =
      process.stdout.isTTY &&
      spawnSync(settings.pager, { shell: true, input: plain, env, stdio: ['pipe', 'inherit', 'ignore'] }).status === 0;
    if (!paged) print(plain.at(-1) === 0x0a ? plain : Buffer.concat([plain, Buffer.from('\n')]));
  }
}

export async function create({ operands: [path, ...more], flags, session, settings }: Request): Promise<void> {
  if (path === undefined || more.length > 0) throw misuse('play vault create can take only one filename argument');
  if (!process.stdout.isTTY && !flags.skipTtyCheck) throw misuse('not a tty, editor cannot be opened');
  if (statOf(path)) throw new PlayError(`${path} exists, please use 'edit' instead`);
  const key = await session.encryptionKey();
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  requireWritable(path);
  replaceFile(path, session.seal(await editPlainText(Buffer.alloc(0), path, settings.editor), key));
}

export async function edit({ operands, flags, session, settings }: Request): Promise<void> {
  for (const path of operands) {
    const opened = await session.open(path);
    const changesKey = flags.encryptVaultId !== undefined && (await session.encryptionKey()).id !== opened.label;
    requireWritable(path);
    const edited = await editPlainText(opened.plain, path, settings.editor);
    if (changesKey || !edited.equals(opened.plain)) {
      replaceFile(path, await session.reseal(edited, opened), { keepMode: true });
    }
  }
}

export async function rekey({ operands, flags, session }: Request): Promise<void> {
  const plains = new Map<string, Buffer>();
  for (const path of operands) {
    plains.set(path, (await session.open(path)).plain);
    requireWritable(path);
  }
  const file = flags.newVaultPasswordFile;
  const key = await session.newKey(file === undefined ? flags.newVaultId : `@${file}`);
  for (const [path, plain] of plains) replaceFile(path, session.seal(plain, key), { keepMode: true });
  printNote('Rekey successful\n');
}

interface Named {
  readonly name: string | undefined;
  readonly plain: Buffer;
}

async function askForString({ showInput }: ActionFlags): Promise<Named> {
  const name = await askTerminal('Variable name (enter for no name): ');
  const text = await (showInput ? askTerminal('String to encrypt: ') : askPassword('String to encrypt (hidden): '));
  return { name, plain: Buffer.from(text ?? '') };
}

async function gatherStrings({ operands, flags }: Request): Promise<Named[]> {
  const texts = operands.filter((text) => text !== '-');
  const usesStdin = texts.length < operands.length || flags.stdinName !== undefined || (!texts.length && !flags.prompt);
  if (usesStdin && flags.prompt) throw misuse('The --prompt option is not supported if also reading input from stdin');
  const strings: Named[] = flags.prompt ? [await askForString(flags)] : [];
  if (usesStdin) {
    noteStdin();
    strings.push({ name: flags.stdinName ?? (texts.length > 0 ? undefined : flags.name?.[0]), plain: readInput('-') });
  }
  return [...strings, ...texts.map((text, index) => ({ name: flags.name?.[index], plain: Buffer.from(text) }))];
}

export async function encryptString(request: Request): Promise<void> {
  const { session, flags } = request;
  const key = await session.encryptionKey();
  const blocks = (await gatherStrings(request)).map(({ name, plain }) => {
    if (plain.length === 0) throw misuse('The plaintext provided was empty, not encrypting');
    return `${name ? `${name}: ` : ''}!vault |\n${session.seal(plain, key).replace(/^(?=.)/gm, ' '.repeat(10))}`;
  });
  noteOnTerminal('Encryption successful');
  write(flags.output ?? '-', blocks.join(''));
}
