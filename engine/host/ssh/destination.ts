import { homedir, hostname } from 'node:os';
import { expandHome } from '../../values/local-files.js';
import { localUser } from '../describe.js';
import { NeedsSystemSsh, sshFailure } from './failure.js';
import type { SshOptions } from './options.js';
import { patternMatcher } from './patterns.js';

/** What a login may use besides files and the agent. */
export interface Credentials {
  readonly password?: string | undefined;
  readonly privateKey?: string | undefined;
  readonly passphrase?: string | undefined;
}

/** Names end up in a ProxyCommand's shell text, and `ssh` refuses the same ones. */
const UNSAFE_HOST = /^-|['`"$\\;&<>|(){},\s\0-\x1f]/;
const UNSAFE_USER = /^-|['`";&<>|(){}\0-\x1f]|\s-|\\$/;

export function checkHostName(host: string): void {
  if (UNSAFE_HOST.test(host)) throw sshFailure(`the host name ${JSON.stringify(host)} contains invalid characters.`);
}

/** One SSH server and how to log in to it: the target, or a jump host on the way. */
export class Destination {
  readonly host: string;
  readonly port: number;
  readonly user: string;

  constructor(
    readonly options: SshOptions,
    readonly credentials: Credentials,
    /** In seconds. */
    readonly timeout: number,
    /** The `-F` file, which jump hosts inherit. */
    readonly configFile: string | undefined,
  ) {
    const name = options.text('hostname')?.replace(/%[%h]/g, (token) => (token === '%%' ? '%' : options.alias));
    this.host = name ?? options.alias;
    this.port = options.number('port') ?? 22;
    this.user = options.text('user') ?? localUser();
    checkHostName(this.host);
    if (UNSAFE_USER.test(this.user))
      throw sshFailure(`the user name ${JSON.stringify(this.user)} contains invalid characters.`);
    if (this.port < 1 || this.port > 65_535) throw sshFailure(`Bad port '${this.port}'.`);
    if (options.unsupported) throw new NeedsSystemSsh(`the SSH setting ${options.unsupported}`);
    // The locale is left as the host has it; other variables may be what a command relies on.
    const sent = options.sentVariables.filter((pattern) => !/^(LANG|LC_|XMODIFIERS|COLORTERM|NO_COLOR)/.test(pattern));
    if (sent.length > 0 && Object.keys(process.env).some(patternMatcher(sent))) throw new NeedsSystemSsh('SendEnv');
  }

  get label(): string {
    return `host ${this.host} port ${this.port}`;
  }

  /** Fills in `%h` and its kin. */
  expandTokens(text: string): string {
    const tokens: Readonly<Record<string, () => string>> = {
      '%': () => '%',
      h: () => this.host,
      n: () => this.options.alias,
      k: () => this.options.text('hostkeyalias') ?? this.options.alias,
      p: () => String(this.port),
      r: () => this.user,
      u: localUser,
      d: homedir,
      l: hostname,
      L: () => hostname().split('.')[0]!,
      i: () => String(process.getuid?.()),
    };
    return text.replace(/%(.)/g, (token, letter: string) => {
      const value = tokens[letter];
      if (!value) throw new NeedsSystemSsh(`the token ${token}`);
      return value();
    });
  }

  expandPath(path: string): string {
    return this.expandTokens(expandHome(path)).replace(/\$\{(\w+)\}/g, (_, name: string) => process.env[name] ?? '');
  }
}
