import type { AnyAuthMethod, AuthHandlerMiddleware, ParsedKey, Prompt } from 'ssh2';
import type { Destination } from './destination.js';
import { NeedsSystemSsh, sshFailure } from './failure.js';
import { ChosenKeysAgent, type KeyFile, type Keyring } from './keyring.js';

const DEFAULT_KEYS = ['rsa', 'ecdsa', 'ecdsa_sk', 'ed25519', 'ed25519_sk'].map((type) => `~/.ssh/id_${type}`);

/** The protocol's name for a method, and the setting that allows it. */
const SETTINGS = {
  publickey: 'pubkeyauthentication',
  password: 'passwordauthentication',
  'keyboard-interactive': 'kbdinteractiveauthentication',
} as const;

type MethodName = keyof typeof SETTINGS;

function nameOf({ type }: AnyAuthMethod): MethodName {
  return type === 'password' || type === 'keyboard-interactive' ? type : 'publickey';
}

/** The ways of logging in to one server. Each is tried at most once: servers punish repeated failures. */
export class Authentication {
  readonly agentSocket: string | undefined;
  private readonly files: KeyFile[];
  private agentKeys: ParsedKey[] = [];
  private readonly triedKeys = new Set<ParsedKey>();
  private isPasswordTried = false;
  /** What the server said that it takes. */
  private offered: readonly string[] = [];

  constructor(
    private readonly keyring: Keyring,
    private readonly destination: Destination,
  ) {
    const { options, credentials } = destination;
    const agent = options.text('identityagent')?.replace(/^SSH_AUTH_SOCK$/, '$$$&') ?? '$SSH_AUTH_SOCK';
    const socket = /^\$\w+$/.test(agent) ? process.env[agent.slice(1)] : destination.expandPath(agent);
    this.agentSocket = agent === 'none' ? undefined : socket || undefined;
    const named = options.all('identityfile');
    this.files = (named.length > 0 ? named : DEFAULT_KEYS).map((path) => keyring.file(destination.expandPath(path)));
    if (credentials.privateKey) this.files.unshift(keyring.inline(credentials.privateKey));
  }

  /** Gathers the keys. A passphrase is asked for now only if nothing else could log in. */
  async prepare(): Promise<void> {
    const { password, passphrase } = this.destination.credentials;
    if (this.agentSocket) this.agentKeys = await this.keyring.agentKeys(this.agentSocket);
    if (passphrase || (!password && this.keyMethods().length === 0)) await this.unlock();
    const [first] = this.files.filter(({ state }) => state !== 'missing');
    if (first?.state === 'foreign' && this.files.every(({ state }) => state !== 'usable'))
      throw new NeedsSystemSsh(`the key ${first.name}`);
  }

  /** For one connection. `mayUsePassword` is asked once the server's key has been judged. */
  handler(mayUsePassword: () => boolean): AuthHandlerMiddleware {
    const username = this.destination.user;
    let methods: AnyAuthMethod[] | undefined;
    let hasAsked = false;
    return (offered, _, next) => {
      methods ??= [...this.keyMethods(), ...(mayUsePassword() ? this.passwordMethods() : [])];
      // ssh2 gives null until the server has named its methods.
      if (offered) this.offered = offered;
      const possible = methods.filter(
        (method) =>
          (!offered || offered.includes(nameOf(method))) && (nameOf(method) === 'publickey' || !this.isPasswordTried),
      );
      // A password goes only to a server that has said it takes one.
      const method =
        offered || possible[0]?.type === 'publickey' || possible[0]?.type === 'agent' ? possible[0] : undefined;
      if (!method) {
        const last = offered || hasAsked ? false : { type: 'none', username };
        hasAsked = true;
        return next(last as AnyAuthMethod);
      }
      methods.splice(methods.indexOf(method), 1);
      if (method.type === 'password') this.isPasswordTried = true;
      next(method);
    };
  }

  /** After a refusal: returns if there is something new to try, and otherwise throws. */
  async recover(): Promise<void> {
    const { options, user, host } = this.destination;
    for (const key of [...this.agentKeys, ...this.files.flatMap((file) => file.key ?? [])]) this.triedKeys.add(key);
    const takesKeys = this.offered.length === 0 || this.offered.includes('publickey');
    if (takesKeys) await this.unlock();
    if (takesKeys && this.keyMethods().length > 0) return;
    const hasForeignKey =
      takesKeys &&
      (this.files.some(({ state }) => state === 'foreign') ||
        (this.agentSocket && (await this.keyring.agentHasForeignKeys(this.agentSocket))));
    const hasKerberos = this.offered.includes('gssapi-with-mic') && options.flag('gssapiauthentication', false);
    if (hasForeignKey || hasKerberos)
      throw new NeedsSystemSsh(hasForeignKey ? 'a certificate or FIDO key' : 'GSSAPI', this.isPasswordTried);
    throw sshFailure(`${user}@${host}: Permission denied (${this.offered.join(',')}).`, this.hint());
  }

  private hint(): string {
    const locked = this.files.find(({ state }) => state === 'locked');
    if (this.isPasswordTried) return 'The password was refused.';
    if (locked) return `The key ${locked.name} needs a passphrase: add it to ssh-agent, or run play on a terminal.`;
    const [only, ...others] = this.files;
    if (only?.state === 'missing' && others.length === 0) return `The key file ${only.name} cannot be read.`;
    return 'Check ansible_user and ansible_ssh_private_key_file, or pass -k for a password.';
  }

  private async unlock(): Promise<void> {
    const { options, credentials } = this.destination;
    if (options.flag('batchmode', false) && !credentials.passphrase) return;
    for (const file of this.files) {
      const isNeeded = file.state === 'locked' && !this.agentKeys.some((key) => file.is(key));
      if (isNeeded) await file.unlock(credentials.passphrase, this.keyring.ask);
    }
  }

  private allows(method: MethodName): boolean {
    const { options } = this.destination;
    return (
      options.flag(SETTINGS[method], true) &&
      (options.text('preferredauthentications')?.split(',').includes(method) ?? true)
    );
  }

  /** The configured keys come first, since a server allows only a few tries. */
  private keyMethods(): AnyAuthMethod[] {
    if (!this.allows('publickey')) return [];
    const { user: username, options } = this.destination;
    const usable = this.files.filter(({ state }) => state === 'usable');
    const inAgent = this.agentKeys.filter((key) => !this.triedKeys.has(key) && !usable.some((file) => file.is(key)));
    const configured = inAgent.filter((key) => this.files.some((file) => file.is(key)));
    const others = options.flag('identitiesonly', false) ? [] : inAgent.filter((key) => !configured.includes(key));
    const fromAgent = (key: ParsedKey): AnyAuthMethod => ({
      type: 'agent',
      username,
      agent: new ChosenKeysAgent(this.agentSocket!, [key]),
    });
    const fromFile = (key: ParsedKey): AnyAuthMethod => ({ type: 'publickey', username, key });
    const fileKeys = usable.map((file) => file.key!).filter((key) => !this.triedKeys.has(key));
    return [...fileKeys.map(fromFile), ...configured.map(fromAgent), ...others.map(fromAgent)];
  }

  private passwordMethods(): AnyAuthMethod[] {
    const { user: username, credentials } = this.destination;
    const { password } = credentials;
    if (password === undefined) return [];
    const answer = ({ echo }: Prompt): string => {
      if (echo || this.isPasswordTried) return '';
      this.isPasswordTried = true;
      return password;
    };
    const methods: AnyAuthMethod[] = [
      { type: 'password', username, password },
      {
        type: 'keyboard-interactive',
        username,
        prompt: (_name, _help, _language, prompts, finish) => finish(prompts.map(answer)),
      },
    ];
    return methods.filter((method) => this.allows(nameOf(method)));
  }
}
