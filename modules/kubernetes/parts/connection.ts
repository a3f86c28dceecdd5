import { hash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { KubeClient } from '../../../engine/kube/client/client.js';
import { type ConnectionOptions, resolveEndpoint } from '../../../engine/kube/client/endpoint.js';
import { type Machine, thisMachine } from '../../../engine/kube/client/machine.js';
import { Transport } from '../../../engine/kube/client/transport.js';
import { isObject } from '../../../engine/kube/objects.js';
import { arg, type ArgumentsOf, type Host, PlayError, type Task, toJs } from '../../../engine/module/index.js';
import { basicAuth } from '../../../engine/support/http-login.js';
import { type Environment } from '../../../engine/support/run-program.js';

/** How to reach a cluster, for every Kubernetes module. `K8S_AUTH_` plus an argument's name stands in for it. */
export const connectionArgs = {
  kubeconfig: arg.raw("A kubeconfig's path on the task's host, or its content. Else KUBECONFIG or ~/.kube/config."),
  context: arg.str('The context to use in place of the current one.'),
  host: arg.str("The API server's URL."),
  api_key: arg.str('A bearer token.', { secret: true }),
  username: arg.str('A user name for basic authentication.'),
  password: arg.str('The password for basic authentication.', { secret: true }),
  ca_cert: arg.path("A file of the certificates that vouch for the server's.", { aliases: ['ssl_ca_cert'] }),
  client_cert: arg.path('A certificate file to log in with.', { aliases: ['cert_file'] }),
  client_key: arg.path("The file of that certificate's key.", { aliases: ['key_file'] }),
  validate_certs: arg.bool("Whether to check the server's certificate.", { aliases: ['verify_ssl'] }),
  proxy: arg.str('The URL of an HTTP or SOCKS5 proxy.'),
  no_proxy: arg.str('Hosts, domains and address ranges to reach without the proxy, joined by commas.'),
  proxy_headers: arg.options(
    {
      proxy_basic_auth: arg.str('`user:password` for Proxy-Authorization.', { secret: true }),
      basic_auth: arg.str('`user:password` for Authorization.', { secret: true }),
      user_agent: arg.str('The User-Agent.'),
    },
    'Headers for the proxy.',
  ),
  impersonate_user: arg.str('A user to act as.'),
  impersonate_groups: arg.list(arg.str(''), 'Groups to act as.'),
  persist_config: arg.bool(
    'Refused for an `auth-provider` login, whose new tokens play never saves. No other has any.',
    { default: false },
  ),
};

export type ConnectionArgs = Partial<ArgumentsOf<typeof connectionArgs>>;

const AUTH_NAMES = `KUBECONFIG CONTEXT HOST API_KEY USERNAME PASSWORD SSL_CA_CERT CA_CERT CERT_FILE CLIENT_CERT KEY_FILE
  CLIENT_KEY VERIFY_SSL VALIDATE_CERTS PROXY NO_PROXY PROXY_HEADERS_PROXY_BASIC_AUTH PROXY_HEADERS_BASIC_AUTH
  PROXY_HEADERS_USER_AGENT IMPERSONATE_USER IMPERSONATE_GROUPS`;
const OTHER_NAMES = `HOME KUBECONFIG KUBERNETES_SERVICE_HOST KUBERNETES_SERVICE_PORT
  HTTPS_PROXY https_proxy HTTP_PROXY http_proxy NO_PROXY no_proxy`;

/** By login, whose variables last as long as it does, with the task's `environment` under which they were read. */
const environments = new WeakMap<object, { added: Environment; all: Environment }>();

/** The variables are the host's, with the task's `environment`, as they are for a module of Ansible's. */
export async function readEnvironment(host: Host): Promise<Environment> {
  const login = await host.identity();
  const known = environments.get(login);
  if (known && isDeepStrictEqual(known.added, host.environment)) return known.all;
  const all = await askEnvironment(host);
  environments.set(login, { added: host.environment, all });
  return all;
}

async function askEnvironment(host: Host): Promise<Environment> {
  const names = [...AUTH_NAMES.split(/\s+/).map((name) => `K8S_AUTH_${name}`), ...OTHER_NAMES.split(/\s+/)];
  const { stdout } = await host.run({ script: `printf '%s\\0' ${names.map((name) => `"\${${name}-}"`).join(' ')}` });
  const values = stdout.split('\0');
  return Object.fromEntries(names.map((name, index) => [name, values[index] || undefined]));
}

async function machineOf(host: Host): Promise<Machine> {
  const [environment, { uid }] = await Promise.all([readEnvironment(host), host.identity()]);
  // Each task reads the kubeconfig, and through the shell that costs more than its requests do.
  const own = host.isLocal && uid === process.getuid?.() ? thisMachine() : undefined;
  return {
    name: host.isLocal ? 'this machine' : host.name,
    environment,
    readFile: (path) => (own && path.startsWith('/') ? own : host).readFile(path),
    run: (argv, env) => host.run({ argv, env }),
    dial: host.isLocal ? undefined : (address, port) => host.dial(address, port),
  };
}

function proxyHeaders(given: ConnectionArgs['proxy_headers'], environment: Environment): Record<string, string> {
  const [proxyLogin, login, agent] = (['proxy_basic_auth', 'basic_auth', 'user_agent'] as const).map(
    (name) => given?.[name] ?? environment[`K8S_AUTH_PROXY_HEADERS_${name.toUpperCase()}`],
  );
  return {
    ...(proxyLogin && { 'proxy-authorization': basicAuth(proxyLogin) }),
    ...(login && { authorization: basicAuth(login) }),
    ...(agent && { 'user-agent': agent }),
  };
}

/** Merges the arguments with `K8S_AUTH_*`. Lookups use it with `thisMachine().environment`. */
export function connectionOptions(args: ConnectionArgs, environment: Environment): ConnectionOptions {
  const variable = (...names: string[]): string | undefined =>
    names.map((name) => environment[`K8S_AUTH_${name}`]).find(Boolean);
  const kubeconfig = toJs(args.kubeconfig ?? null) ?? variable('KUBECONFIG');
  if (kubeconfig !== undefined && typeof kubeconfig !== 'string' && !isObject(kubeconfig)) {
    throw new PlayError("'kubeconfig' must be a path or a mapping.");
  }
  const verify = variable('VERIFY_SSL', 'VALIDATE_CERTS');
  return {
    kubeconfig,
    context: args.context || variable('CONTEXT'),
    server: args.host || variable('HOST'),
    token: args.api_key || variable('API_KEY'),
    username: args.username || variable('USERNAME'),
    password: args.password || variable('PASSWORD'),
    caFile: args.ca_cert || variable('SSL_CA_CERT', 'CA_CERT'),
    certFile: args.client_cert || variable('CERT_FILE', 'CLIENT_CERT'),
    keyFile: args.client_key || variable('KEY_FILE', 'CLIENT_KEY'),
    validateCerts: args.validate_certs ?? (verify === undefined ? undefined : !/^(0|false|no|off)$/i.test(verify)),
    proxy: args.proxy || variable('PROXY'),
    noProxy: args.no_proxy || variable('NO_PROXY'),
    proxyHeaders: proxyHeaders(args.proxy_headers, environment),
    impersonateUser: args.impersonate_user || variable('IMPERSONATE_USER'),
    impersonateGroups: args.impersonate_groups ?? variable('IMPERSONATE_GROUPS')?.split(','),
  };
}

/**
 * The client for the cluster that `host` would reach: its kubeconfig, its credential plugins, its network. The
 * kubeconfig is read for each task, since an earlier one may have written it; connections are shared by the run.
 */
export async function clusterClient(args: ConnectionArgs, from: Host, task: Task): Promise<KubeClient> {
  const { secrets, onlyCluster } = task.templates.services;
  const host = onlyCluster ? task.controller : from;
  const machine = await machineOf(host);
  const options = onlyCluster ? { kubeconfig: onlyCluster } : connectionOptions(args, machine.environment);
  const endpoint = await resolveEndpoint(machine, options);
  if (args.persist_config && endpoint.authProvider)
    throw new PlayError("'persist_config' is not supported: play never writes to a kubeconfig.", {
      hint: 'Leave it out, or log in with an exec plugin such as kubelogin.',
    });
  // A plugin's answer depends on who runs it.
  const runner = endpoint.exec || endpoint.tokenFile ? (await host.identity()).uid : undefined;
  const identity = JSON.stringify([host.isLocal || host.target, runner, endpoint]);
  const transport = task.shared(
    `kubernetes ${hash('sha256', identity)}`,
    () => new Transport(endpoint, machine, (secret) => secrets.add(secret)),
    { dispose: (made) => made.close() },
  );
  // The earlier task's handle on the host ended with that task.
  transport.machine = machine;
  const details = [endpoint.context && `context ${endpoint.context}`, !host.isLocal && `through ${host.name}`];
  task.notice([`Kubernetes: ${endpoint.server}`, ...details.filter(Boolean)].join(', '));
  return new KubeClient(transport, { signal: task.signal, warn: (message) => task.warn(message) });
}
