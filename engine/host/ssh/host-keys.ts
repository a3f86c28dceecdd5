import { hash } from 'node:crypto';
import { remember } from '../../support/maps.js';
import { messageOf, type Warn } from '../../values/errors.js';
import type { Destination } from './destination.js';
import { NeedsSystemSsh, sshFailure } from './failure.js';
import { KnownHostsFile, type KnownKey } from './known-hosts.js';

export type Ask = (question: string, options?: { echo?: boolean }) => Promise<string | undefined>;

/** `suspect` is a changed key that the user's settings let pass. It gets no password and no agent. */
export type Verdict = 'trusted' | 'suspect' | 'ask';

const FAILED = 'Host key verification failed.';

function typeOf(key: Buffer): string {
  return key.toString('latin1', 4, 4 + key.readUInt32BE(0));
}

function describeKey(key: Buffer): string {
  return `${typeOf(key)} SHA256:${hash('sha256', key, 'base64').replace(/=+$/, '')}`;
}

/** The known_hosts files of a run, each read once. */
export class HostKeys {
  private readonly files = new Map<string, KnownHostsFile>();

  constructor(
    readonly warn: Warn,
    readonly ask: Ask,
  ) {}

  open(paths: readonly string[]): KnownHostsFile[] {
    return paths
      .filter((path) => path !== 'none')
      .map((path) => remember(this.files, path, () => new KnownHostsFile(path)));
  }
}

/** Decides whether one server's key is to be trusted, as `StrictHostKeyChecking` says. */
export class HostKeyCheck {
  private readonly name: string;
  private readonly userFiles: KnownHostsFile[];
  private readonly files: KnownHostsFile[];
  private readonly policy: string;
  private known: KnownKey[];

  constructor(
    private readonly keys: HostKeys,
    private readonly destination: Destination,
  ) {
    const { options, host, port } = destination;
    const paths = (setting: string, fallback: string): string[] =>
      (options.words(setting) ?? [fallback, `${fallback}2`]).map((path) => destination.expandPath(path));
    this.name = (options.text('hostkeyalias') ?? (port === 22 ? host : `[${host}]:${port}`)).toLowerCase();
    this.userFiles = keys.open(paths('userknownhostsfile', '~/.ssh/known_hosts'));
    this.files = [...this.userFiles, ...keys.open(paths('globalknownhostsfile', '/etc/ssh/ssh_known_hosts'))];
    this.policy = options.flag('stricthostkeychecking', true)
      ? (options.text('stricthostkeychecking') ?? 'ask').toLowerCase()
      : 'no';
    this.known = this.find(this.name);
  }

  /** The kinds of key to ask the server for first. */
  get knownTypes(): string[] {
    return this.known.filter(({ marker }) => !marker).map(({ type }) => type);
  }

  /** Throws if the key is refused. */
  judge(key: Buffer): Verdict {
    const text = key.toString('base64');
    const own = this.known.filter(({ marker }) => !marker);
    // A key on file under the bare name also serves on other ports.
    const known =
      own.length > 0 || !this.name.startsWith('[')
        ? this.known
        : [...this.known, ...this.find(this.destination.host.toLowerCase())];
    const same = known.filter((entry) => entry.key === text);
    const revoked = same.find(({ marker }) => marker === '@revoked');
    if (revoked) throw sshFailure(`${FAILED} The key of ${this.name} is revoked in ${revoked.place}.`);
    if (same.some(({ marker }) => !marker)) return 'trusted';
    if (known.some(({ marker }) => marker === '@cert-authority')) throw new NeedsSystemSsh('a host certificate');
    return own[0] ? this.judgeChanged(key, own[0]) : this.judgeUnknown(key);
  }

  /** Asks the user about an unknown key, and throws unless they accept it. */
  async confirm(key: Buffer): Promise<void> {
    const question = `The host ${this.name} is not known. Its key is ${describeKey(key)}.\nTrust it (yes/no)? `;
    const answer = await this.keys.ask(question, { echo: true });
    if (answer?.trim().toLowerCase() !== 'yes') throw this.unknown(key);
    this.record(key);
  }

  private judgeChanged(key: Buffer, { place }: KnownKey): Verdict {
    const change = `REMOTE HOST IDENTIFICATION HAS CHANGED: ${this.name} now has ${describeKey(key)}, not the key in ${place}.`;
    if (this.policy !== 'no') {
      throw sshFailure(`${FAILED} ${change}`, `If the host was rebuilt, run: ssh-keygen -R '${this.name}'`);
    }
    this.keys.warn(`${change} No password or agent is offered to it.`);
    return 'suspect';
  }

  private judgeUnknown(key: Buffer): Verdict {
    if (this.policy === 'no' || this.policy === 'accept-new') {
      this.record(key);
      return 'trusted';
    }
    // Another host at the same address may have been confirmed since.
    this.known = this.find(this.name);
    if (this.knownTypes.length > 0) return this.judge(key);
    if (this.policy === 'ask' && !this.destination.options.flag('batchmode', false)) return 'ask';
    throw this.unknown(key);
  }

  private unknown(key: Buffer): Error {
    const hint = 'Add the key to known_hosts, or set ansible_ssh_common_args to "-o StrictHostKeyChecking=accept-new".';
    return sshFailure(`${FAILED} The key of ${this.name} is not known: ${describeKey(key)}.`, hint);
  }

  private record(key: Buffer): void {
    const [type, text] = [typeOf(key), key.toString('base64')];
    const [file] = this.userFiles;
    this.known = [...this.known, { marker: undefined, type, key: text, place: 'this run' }];
    try {
      if (file?.find(this.name).some((entry) => entry.key === text)) return;
      file?.add(this.name, type, text, this.destination.options.flag('hashknownhosts', false));
    } catch (error) {
      this.keys.warn(`Could not add to ${file?.path}: ${messageOf(error)}`);
    }
  }

  private find(name: string): KnownKey[] {
    return this.files.flatMap((file) => file.find(name));
  }
}
