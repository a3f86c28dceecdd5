import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Duplex } from 'node:stream';
import type { Limiter } from '../../support/limiter.js';
import { messageOf } from '../../values/errors.js';
import { isExecutable } from '../../values/local-files.js';
import { openScratch, type Scratch } from '../../values/scratch.js';
import { quoteWord } from '../../values/words.js';
import type { Endpoint } from '../describe.js';
import type { Argv } from '../host.js';
import { openChild } from '../local.js';
import { forLoginShell } from '../quoting.js';
import type { Channel, Transport } from '../transport.js';
import { sshArguments } from './arguments.js';
import { sshFailure } from './failure.js';
import { readIfPossible } from './files.js';
import { commandSocket } from './sockets.js';

const SSH_FAILED = 255;

/** Secrets reach `ssh` through its environment, which only this user can read. Other questions get no answer. */
const ASKPASS = `#!/bin/sh
case $1 in
  *assphrase*) secret=$PLAY_SSH_PASSPHRASE ;;
  *assword*) secret=$PLAY_SSH_PASSWORD ;;
esac
[ -n "$secret" ] && printf '%s\\n' "$secret"
`;

/** SSH by the system's own program. One master logs in, so a key is touched once, and every channel shares it. */
export class SystemTransport implements Transport {
  private readonly program: string;
  private folder: Scratch | undefined;
  private homeFolder: Scratch | undefined;
  private starting: Promise<void> | undefined;
  private closing = new AbortController();

  constructor(
    private readonly endpoint: Endpoint,
    /** What the built-in client lacks. */
    private readonly reason: string,
    private readonly logins: Limiter,
  ) {
    this.program = endpoint.sshExecutable ?? 'ssh';
    if (endpoint.privateKey)
      throw sshFailure(
        `${reason} needs the ssh program, which cannot be given ansible_private_key.`,
        'Use a key file or an agent.',
      );
  }

  async open(argv: Argv): Promise<Channel> {
    await this.connect();
    const child = await openChild([...this.command('-T', '-o', 'ControlMaster=no'), forLoginShell(argv)], {});
    let complaint = '';
    child.stderr.on('data', (chunk: Buffer) => (complaint = chunk.subarray(-500).toString()));
    const lost = (): string =>
      /^(ssh|mux_|Connection |client_loop).*/m.exec(complaint)?.[0] ?? 'the connection was lost.';
    const ended = child.ended.then(() => (child.exitCode === SSH_FAILED ? sshFailure(lost()) : undefined));
    const close = (): void => {
      child.close();
      child.kill();
    };
    return { ...child, ended, close };
  }

  async dial(address: string, port: number): Promise<Duplex> {
    await this.connect();
    return commandSocket(this.command('-o', 'ControlMaster=no', '-W', `[${address}]:${port}`).map(quoteWord).join(' '));
  }

  async close(): Promise<void> {
    this.closing.abort();
    this.closing = new AbortController();
    const { folder, homeFolder } = this;
    if (folder === undefined) return;
    const [, ...args] = this.command('-O', 'exit');
    this.folder = this.homeFolder = this.starting = undefined;
    await new Promise((resolve) => execFile(this.program, args, resolve));
    await Promise.all([folder.remove(), homeFolder?.remove()]);
  }

  private file(name: string): string {
    // macOS's own temporary folder is too long for a socket's name.
    this.folder ??= openScratch('play-ssh-', tmpdir().length > 40 ? '/tmp' : tmpdir());
    return join(this.folder.path, name);
  }

  private command(...options: string[]): Argv {
    const { address, timeout } = this.endpoint;
    const fixed = [`ControlPath=${this.file('master')}`, 'RemoteCommand=none', 'RequestTTY=no'].flatMap((option) => [
      '-o',
      option,
    ]);
    const given = sshArguments(this.endpoint).filter((arg) => !/^-t+$/.test(arg));
    return [this.program, ...options, ...fixed, ...given, '-o', `ServerAliveInterval=${timeout}`, '--', address];
  }

  private async connect(): Promise<void> {
    if (!this.starting && existsSync(this.file('master'))) return;
    await (this.starting ??= this.logins.run(() => this.startMaster()).finally(() => (this.starting = undefined)));
  }

  /** It keeps the terminal until it has logged in, so `ssh` can ask about host keys, passphrases and PINs. */
  private async startMaster(): Promise<void> {
    const { password, passphrase } = this.endpoint;
    const log = this.file('log');
    writeFileSync(log, '');
    const options = ['ControlMaster=yes', 'ControlPersist=600', 'NumberOfPasswordPrompts=1'];
    if (password === undefined) options.push('PasswordAuthentication=no', 'KbdInteractiveAuthentication=no');
    const [, ...args] = this.command('-f', '-N', '-E', log, ...options.flatMap((option) => ['-o', option]));
    const env = { ...process.env, ...(password || passphrase ? this.askpassVariables() : {}) };
    const master = spawn(this.program, args, { env, stdio: ['ignore', 'ignore', 'pipe'], signal: this.closing.signal });
    let complaint = '';
    master.stderr.on('data', (chunk: Buffer) => (complaint = (complaint + chunk.toString()).slice(-2000)));
    const [code] = await once(master, 'exit').catch((error: unknown) => {
      throw sshFailure(`${this.reason} needs ${this.program}, which could not be run: ${messageOf(error)}`);
    });
    master.stderr.destroy();
    if (code !== 0) throw sshFailure(`${complaint}${readIfPossible(log) ?? ''}`.trim());
  }

  /** It goes in the home folder if nothing may be run from the temporary one. */
  private writeAskpass(): string {
    const write = (path: string): string => {
      writeFileSync(path, ASKPASS, { mode: 0o700 });
      return path;
    };
    if (isExecutable(write(this.file('askpass')))) return this.file('askpass');
    this.homeFolder ??= openScratch('.play-ssh-', homedir());
    return write(join(this.homeFolder.path, 'askpass'));
  }

  private askpassVariables(): NodeJS.ProcessEnv {
    const { password, passphrase } = this.endpoint;
    return {
      SSH_ASKPASS: this.writeAskpass(),
      SSH_ASKPASS_REQUIRE: 'force',
      PLAY_SSH_PASSWORD: password,
      PLAY_SSH_PASSPHRASE: passphrase,
    };
  }
}
