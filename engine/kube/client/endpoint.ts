import { isIP, BlockList } from 'node:net';
import { hostnameOf, isExemptBy } from '../../support/url-parts.js';
import { PlayError } from '../../values/errors.js';
import { expandHome, loadProfile, type Pem, type Profile, type ProfileChoice } from './kubeconfig.js';
import type { Machine } from './machine.js';

/** What a task or command says about the cluster. Each setting overrides the kubeconfig's. */
export interface ConnectionOptions extends ProfileChoice {
  readonly token?: string;
  readonly username?: string;
  readonly password?: string;
  readonly caFile?: string;
  readonly certFile?: string;
  readonly keyFile?: string;
  readonly validateCerts?: boolean;
  readonly proxy?: string;
  readonly noProxy?: string;
  readonly proxyHeaders?: Readonly<Record<string, string>>;
  readonly impersonateUser?: string;
  readonly impersonateGroups?: readonly string[];
}

/** All that it takes to reach a cluster, as plain data: equal endpoints can share connections. */
export interface Endpoint extends Omit<Profile, 'ca' | 'cert' | 'key'> {
  readonly server: string;
  readonly ca?: string;
  readonly cert?: string;
  readonly key?: string;
  readonly proxyHeaders?: Readonly<Record<string, string>>;
}

export async function readNeeded(machine: Machine, path: string): Promise<string> {
  const content = await machine.readFile(expandHome(path, machine));
  if (content) return content.toString();
  throw new PlayError(`The cluster's credentials need ${path}, which does not exist on ${machine.name}.`);
}

async function readPem(machine: Machine, file: string | undefined, pem: Pem | undefined): Promise<string | undefined> {
  if (file) return readNeeded(machine, file);
  return pem && ('data' in pem ? pem.data : readNeeded(machine, pem.file));
}

function inRange(address: string, range: string): boolean {
  const [network = '', bits = ''] = range.split('/');
  const version = isIP(address);
  if (!version || isIP(network) !== version || !/^\d+$/.test(bits) || +bits > (version === 4 ? 32 : 128)) return false;
  const family = version === 4 ? 'ipv4' : 'ipv6';
  const list = new BlockList();
  list.addSubnet(network, +bits, family);
  return list.check(address, family);
}

/** Beside names, Go's rules take `*.domain` and ranges of addresses. */
function isExempt(url: URL, noProxy: string): boolean {
  return noProxy
    .split(/[\s,]+/)
    .some((rule) => isExemptBy(rule.replace(/^\*\./, ''), url) || inRange(hostnameOf(url), rule));
}

/** As in kubectl, a proxy from the environment is never used for loopback. */
function chooseProxy(url: URL, { environment }: Machine, named?: string, noProxy = ''): string | undefined {
  if (isExempt(url, noProxy)) return undefined;
  if (named) return named;
  const variable = (name: string): string | undefined => environment[name.toUpperCase()] || environment[name];
  const proxy = variable(url.protocol === 'https:' ? 'https_proxy' : 'http_proxy');
  return proxy && !isExempt(url, `localhost,127.0.0.0/8,::1,${variable('no_proxy') ?? ''}`) ? proxy : undefined;
}

function checkedUrl(text: string, what: string, schemes: readonly string[]): URL {
  const full = text.includes('://') ? text : `${schemes[0]}://${text}`;
  const url = URL.canParse(full) ? new URL(full) : undefined;
  if (url && schemes.includes(url.protocol.slice(0, -1))) return url;
  throw new PlayError(`The address of the ${what} is not a URL that starts with ${schemes.join(' or ')}.`);
}

export async function resolveEndpoint(machine: Machine, options: ConnectionOptions): Promise<Endpoint> {
  const logsIn = Boolean(options.token || options.username || options.certFile);
  // A server with its own credentials stands alone: nothing of the current context may be sent to it.
  const standsAlone = options.server && logsIn && !options.kubeconfig && !options.context;
  const profile = standsAlone ? {} : await loadProfile(machine, options);
  const { context, namespace, serverName, insecure } = profile;
  const user: Profile = logsIn ? {} : profile;
  const url = checkedUrl(options.server ?? profile.server ?? '', 'Kubernetes API server', ['https', 'http']);
  const proxy = chooseProxy(url, machine, options.proxy ?? profile.proxy, options.noProxy);
  const [ca, cert, key] = await Promise.all([
    readPem(machine, options.caFile, profile.ca),
    readPem(machine, options.certFile, user.cert),
    readPem(machine, options.keyFile, user.key),
  ]);
  return {
    ...user,
    context,
    namespace,
    serverName,
    server: url.origin + url.pathname.replace(/\/+$/, ''),
    insecure: options.validateCerts === undefined ? insecure : !options.validateCerts,
    ca,
    cert,
    key,
    proxy: proxy && checkedUrl(proxy, 'proxy', ['http', 'https', 'socks5', 'socks5h']).href,
    proxyHeaders: options.proxyHeaders,
    token: options.token ?? user.token,
    username: options.username ?? user.username,
    password: options.password ?? user.password,
    impersonateUser: options.impersonateUser ?? profile.impersonateUser,
    impersonateGroups: options.impersonateGroups ?? profile.impersonateGroups,
  };
}
