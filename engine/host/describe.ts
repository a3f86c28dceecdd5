import { userInfo } from 'node:os';
import type { Settings } from '../config/settings.js';
import { PlayError } from '../values/errors.js';
import type { Dict } from '../values/model.js';
import { toText } from '../values/python.js';
import { type Become, BECOME_METHODS } from './become.js';

/** The command line's values. */
export interface ConnectionFlags {
  readonly connection?: string;
  readonly user?: string;
  readonly privateKey?: string;
  readonly timeout?: number;
  readonly password?: string;
  readonly sshCommonArgs?: string;
  readonly sshExtraArgs?: string;
  readonly become?: boolean;
  readonly becomeUser?: string;
  readonly becomeMethod?: string;
  readonly becomePassword?: string;
}

interface ConnectionKeywords {
  readonly connection?: string;
  readonly remote_user?: string;
  readonly port?: number;
  readonly become?: boolean;
  readonly become_user?: string;
  readonly become_method?: string;
  readonly become_flags?: string;
  readonly become_exe?: string;
}

export interface HostRequest {
  /** The inventory name of the host that the task runs on: the delegate's, if it is delegated. */
  readonly name: string;
  /** Those of `CONNECTION_VARIABLES` that are defined, already evaluated. */
  readonly variables: Dict;
  readonly keywords: ConnectionKeywords;
  readonly environment: Readonly<Record<string, string>>;
  /** The playbook's folder, where a local connection runs. */
  readonly cwd?: string;
  readonly delegated: boolean;
  readonly signal: AbortSignal;
}

/** How a host is reached. What is `undefined` is left to ssh_config. */
export interface Endpoint {
  /** The short name, such as `ssh` or `local`. */
  readonly connection: string;
  readonly address: string;
  readonly port: number | undefined;
  readonly user: string | undefined;
  readonly password: string | undefined;
  readonly privateKeyFile: string | undefined;
  /** The text of a key. */
  readonly privateKey: string | undefined;
  readonly passphrase: string | undefined;
  readonly hostKeyChecking: boolean;
  /** In seconds. */
  readonly timeout: number;
  readonly retries: number;
  readonly sshExecutable: string | undefined;
  /** `ssh_args`, `ssh_common_args` and `ssh_extra_args`, as one piece of a command line. */
  readonly sshArgs: string;
  readonly pkcs11Provider: string | undefined;
  /** The `ansible_kubectl_*` variables, without that prefix. */
  readonly kubectl: Readonly<Record<string, string>>;
}

export interface ConnectionDescription extends Endpoint {
  /** Set whenever `become` is on, even to the login user. */
  readonly become: Become | undefined;
}

/** The variables for each value. Of those that are defined, the last wins. */
const VARIABLES = {
  connection: ['connection'],
  address: ['host', 'ssh_host'],
  port: ['port', 'ssh_port'],
  user: ['user', 'ssh_user'],
  password: ['password', 'ssh_pass', 'ssh_password'],
  privateKeyFile: ['private_key_file', 'ssh_private_key_file'],
  privateKey: ['private_key', 'ssh_private_key'],
  passphrase: ['private_key_passphrase', 'ssh_private_key_passphrase'],
  hostKeyChecking: ['host_key_checking', 'ssh_host_key_checking'],
  timeout: ['ssh_timeout'],
  retries: ['ssh_retries'],
  sshExecutable: ['ssh_executable'],
  sshArgs: ['ssh_args'],
  sshCommonArgs: ['ssh_common_args'],
  sshExtraArgs: ['ssh_extra_args'],
  pkcs11Provider: ['ssh_pkcs11_provider'],
  become: ['become'],
  becomeMethod: ['become_method'],
};

function becomeVariables(method: string): Record<'user' | 'executable' | 'flags' | 'password', string[]> {
  return {
    user: ['become_user', `${method}_user`],
    executable: ['become_exe', `${method}_exe`],
    flags: ['become_flags', `${method}_flags`],
    password: ['become_password', 'become_pass', `${method}_pass`],
  };
}

const KUBECTL_VARIABLES = (
  'pod container namespace extra_args kubeconfig config context host server username user password ' +
  'cert_file client_cert key_file client_key ssl_ca_cert ca_cert token api_key verify_ssl validate_certs local_env_vars'
).split(' ');

/** Every variable that has a say in how a host is reached. */
export const CONNECTION_VARIABLES: readonly string[] = [
  ...new Set([
    ...Object.values(VARIABLES).flat(),
    ...BECOME_METHODS.flatMap((method) => Object.values(becomeVariables(method)).flat()),
    ...KUBECTL_VARIABLES.map((name) => `kubectl_${name}`),
  ]),
].map((name) => `ansible_${name}`);

/** A host's connection variables, by their names without `ansible_`. */
class GivenVariables {
  readonly given = new Map<string, string>();

  constructor(variables: Dict) {
    for (const [name, value] of variables) {
      if (value !== null) this.given.set(toText(name).slice('ansible_'.length), toText(value));
    }
  }

  text(names: readonly string[]): string | undefined {
    const name = names.findLast((candidate) => this.given.has(candidate));
    return name === undefined ? undefined : this.given.get(name);
  }

  flag(names: readonly string[]): boolean | undefined {
    const text = this.text(names);
    return text === undefined ? undefined : /^(y|yes|on|1|1\.0|true|t)$/i.test(text.trim());
  }

  count(names: readonly string[]): number | undefined {
    const text = this.text(names);
    if (text === undefined || text === '') return undefined;
    if (/^\s*\d+(\.0)?\s*$/.test(text)) return Number(text);
    throw new PlayError(`ansible_${names[0]} must be a whole number, not ${JSON.stringify(text)}.`);
  }
}

function shortName(plugin: string): string {
  return plugin.replace(/^(ansible\.(builtin|legacy)|community\.(general|kubernetes)|kubernetes\.core)\./, '');
}

type Described = Pick<HostRequest, 'name' | 'variables' | 'keywords'>;

/** Applies Ansible's precedence: variables, then keywords, then the command line, then settings. */
export function describeConnection(
  request: Described,
  flags: ConnectionFlags,
  settings: Settings,
): ConnectionDescription {
  const { keywords } = request;
  const variables = new GivenVariables(request.variables);
  const text = (value: keyof typeof VARIABLES): string | undefined => variables.text(VARIABLES[value]);
  const connection = shortName(text('connection') ?? keywords.connection ?? flags.connection ?? settings.transport);
  const sshArgs = [
    text('sshArgs') ?? settings.sshArgs,
    text('sshCommonArgs') ?? flags.sshCommonArgs ?? settings.sshCommonArgs,
    text('sshExtraArgs') ?? flags.sshExtraArgs ?? settings.sshExtraArgs,
  ];
  const kubectl = [...variables.given].filter(([name]) => name.startsWith('kubectl_'));
  return {
    connection: /^(smart|paramiko|paramiko_ssh)$/.test(connection) ? 'ssh' : connection,
    address: text('address') || request.name,
    port: variables.count(VARIABLES.port) ?? keywords.port ?? settings.remotePort,
    user: (text('user') ?? keywords.remote_user ?? flags.user ?? settings.remoteUser) || undefined,
    password: (text('password') ?? flags.password) || undefined,
    privateKeyFile: (text('privateKeyFile') ?? flags.privateKey ?? settings.privateKeyFile) || undefined,
    privateKey: text('privateKey') || undefined,
    passphrase: text('passphrase') || undefined,
    hostKeyChecking: variables.flag(VARIABLES.hostKeyChecking) ?? settings.hostKeyChecking,
    timeout: (variables.count(VARIABLES.timeout) ?? flags.timeout ?? settings.timeout) || 10,
    retries: variables.count(VARIABLES.retries) ?? settings.sshRetries,
    sshExecutable: text('sshExecutable') ?? settings.sshExecutable,
    sshArgs: sshArgs.filter(Boolean).join(' '),
    pkcs11Provider: text('pkcs11Provider') || undefined,
    kubectl: Object.fromEntries(kubectl.map(([name, value]) => [name.slice('kubectl_'.length), value])),
    become: describeBecome(variables, keywords, flags, settings),
  };
}

function describeBecome(
  variables: GivenVariables,
  keywords: ConnectionKeywords,
  flags: ConnectionFlags,
  settings: Settings,
): Become | undefined {
  if (!(variables.flag(VARIABLES.become) ?? keywords.become ?? (flags.become || settings.become))) return undefined;
  const method = shortName(
    variables.text(VARIABLES.becomeMethod) ?? keywords.become_method ?? flags.becomeMethod ?? settings.becomeMethod,
  );
  const names = becomeVariables(method);
  const configured = (part: 'User' | 'Exe' | 'Flags'): string | undefined =>
    (method === 'sudo' || method === 'su' || method === 'doas' ? settings[`${method}${part}`] : undefined) ??
    settings[`become${part}`];
  return {
    method,
    user: (variables.text(names.user) ?? keywords.become_user ?? flags.becomeUser ?? configured('User')) || 'root',
    executable: (variables.text(names.executable) ?? keywords.become_exe ?? configured('Exe')) || method,
    flags:
      variables.text(names.flags) ??
      keywords.become_flags ??
      configured('Flags') ??
      (method === 'sudo' ? '-H -S -n' : ''),
    password: (variables.text(names.password) ?? flags.becomePassword ?? settings.becomePassword) || undefined,
  };
}

let ownName: string | undefined;

/** The user that play runs as. In a container, its id may have no name. */
export function localUser(): string {
  try {
    return (ownName ??= userInfo().username);
  } catch {
    return (ownName = String(process.getuid?.()));
  }
}
