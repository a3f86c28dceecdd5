import { dirname, isAbsolute, join } from 'node:path';
import { newClusters, newContexts, newUsers } from '@kubernetes/client-node/dist/config_types.js';
import { type Json, type JsonObject, toJs } from '../../values/convert.js';
import { messageOf, PlayError } from '../../values/errors.js';
import { didYouMean } from '../../values/suggest.js';
import { parseYaml } from '../../values/yaml.js';
import { at, isObject, objectsAt, textAt } from '../objects.js';
import type { Machine } from './machine.js';

export interface ExecPlugin {
  readonly apiVersion?: string;
  readonly command: string;
  readonly args?: readonly string[] | null;
  readonly env?: readonly { readonly name: string; readonly value: string }[] | null;
  readonly installHint?: string;
  readonly interactiveMode?: string;
  readonly provideClusterInfo?: boolean;
}

/** PEM text, or the file that holds it. */
export type Pem = { readonly data: string } | { readonly file: string };

/** One context of a kubeconfig, with its cluster and user. */
export interface Profile {
  readonly context?: string;
  readonly namespace?: string;
  readonly server?: string;
  readonly ca?: Pem;
  readonly insecure?: boolean;
  readonly serverName?: string;
  readonly proxy?: string;
  readonly cert?: Pem;
  readonly key?: Pem;
  readonly token?: string;
  readonly tokenFile?: string;
  readonly username?: string;
  readonly password?: string;
  readonly exec?: ExecPlugin;
  readonly authProvider?: JsonObject;
  readonly impersonateUser?: string;
  readonly impersonateUid?: string;
  readonly impersonateGroups?: readonly string[];
  readonly impersonateExtra?: Readonly<Record<string, readonly string[]>>;
}

interface Config {
  readonly content: Json;
  /** What its relative paths start from. */
  readonly folder: string;
}

const SERVICE_ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';

export function expandHome(path: string, { environment }: Machine): string {
  return path.replace(/^~(?=\/|$)/, () => environment['HOME'] ?? '~');
}

/** Every task reads its kubeconfig, and nearly always finds it as the task before did. */
let lastParsed = new Map<string, Json>();

async function readConfigs(machine: Machine, paths: readonly string[]): Promise<Config[]> {
  const files = await Promise.all(paths.map((path) => machine.readFile(path)));
  const known = lastParsed;
  lastParsed = new Map();
  return paths.flatMap((path, index) => {
    const text = files[index]?.toString();
    if (text === undefined) return [];
    const content = known.get(text) ?? toJs(parseYaml({ path, text, secret: true }));
    lastParsed.set(text, content);
    return [{ content, folder: dirname(path) }];
  });
}

/** As in kubectl, the first file to define a name wins. */
function entry(configs: readonly Config[], section: string, name: string | undefined): Config | undefined {
  for (const { content, folder } of configs) {
    const found = objectsAt(content, section).find((item) => textAt(item, 'name') === name);
    if (found) return { content: found, folder };
  }
  return undefined;
}

function within(folder: string, path: string): string {
  return isAbsolute(path) ? path : join(folder, path);
}

function pem(folder: string, base64: string | undefined, file: string | undefined): Pem | undefined {
  if (base64) return { data: Buffer.from(base64, 'base64').toString() };
  return file ? { file: within(folder, file) } : undefined;
}

function clusterProfile({ content, folder }: Config): Profile {
  const { server, caData, caFile, skipTLSVerify, tlsServerName, proxyUrl } = newClusters([content])[0]!;
  const ca = pem(folder, caData, caFile);
  return { server, ca, insecure: skipTLSVerify, serverName: tlsServerName, proxy: proxyUrl };
}

function userProfile({ content, folder }: Config): Profile {
  const written = at(content, 'user');
  // The library would read `token-file` on the controller, whichever machine the kubeconfig is from.
  const { 'token-file': otherSpelling, ...fields } = isObject(written) ? written : {};
  const user = newUsers([{ name: at(content, 'name'), user: fields }])[0]!;
  const tokenFile = textAt(fields, 'tokenFile') ?? textAt(otherSpelling);
  const exec = user.exec as ExecPlugin | undefined;
  return {
    cert: pem(folder, user.certData, user.certFile),
    key: pem(folder, user.keyData, user.keyFile),
    token: user.token,
    tokenFile: tokenFile && within(folder, tokenFile),
    username: user.username,
    password: user.password,
    exec: exec?.command?.includes('/') ? { ...exec, command: within(folder, exec.command) } : exec,
    authProvider: user.authProvider,
    impersonateUser: user.impersonateUser,
    impersonateUid: textAt(fields, 'as-uid'),
    impersonateGroups: fields['as-groups'] as string[] | undefined,
    impersonateExtra: fields['as-user-extra'] as Record<string, string[]> | undefined,
  };
}

function selectContext(configs: readonly Config[], wanted: string | undefined): Profile {
  const name = wanted ?? configs.map(({ content }) => textAt(content, 'current-context')).find(Boolean);
  const found = name && entry(configs, 'contexts', name);
  if (!found) {
    const names = configs.flatMap(({ content }) => objectsAt(content, 'contexts').map((c) => textAt(c, 'name') ?? ''));
    throw new PlayError(name ? `The kubeconfig has no context '${name}'.` : 'The kubeconfig has no current context.', {
      hint: didYouMean(name ?? '', names) ?? `Set 'context' to one of: ${names.join(', ') || '(it has none)'}.`,
    });
  }
  try {
    const context = newContexts([found.content])[0]!;
    const cluster = entry(configs, 'clusters', context.cluster);
    const user = entry(configs, 'users', context.user);
    if (!cluster) throw new Error(`its cluster '${context.cluster}' is not defined`);
    if (context.user && !user) throw new Error(`its user '${context.user}' is not defined`);
    return { context: name, namespace: context.namespace, ...clusterProfile(cluster), ...(user && userProfile(user)) };
  } catch (error) {
    throw new PlayError(`The kubeconfig's context '${name}' cannot be used: ${messageOf(error)}.`);
  }
}

async function inCluster(machine: Machine): Promise<Profile | undefined> {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port = '443' } = machine.environment;
  if (!host) return undefined;
  return {
    context: 'in-cluster',
    namespace: (await machine.readFile(`${SERVICE_ACCOUNT}/namespace`))?.toString().trim(),
    server: `https://${host.includes(':') ? `[${host}]` : host}:${port}`,
    ca: { file: `${SERVICE_ACCOUNT}/ca.crt` },
    tokenFile: `${SERVICE_ACCOUNT}/token`,
  };
}

export interface ProfileChoice {
  /** Paths joined by colons, or the content itself. */
  readonly kubeconfig?: string | JsonObject;
  readonly context?: string;
  /** A server given outright, which makes a kubeconfig optional. */
  readonly server?: string;
}

/** The named kubeconfig, else `KUBECONFIG` or `~/.kube/config`, else the pod's service account: all on `machine`. */
export async function loadProfile(machine: Machine, { kubeconfig, context, server }: ProfileChoice): Promise<Profile> {
  if (isObject(kubeconfig)) return selectContext([{ content: kubeconfig, folder: '.' }], context);
  const listed = kubeconfig || machine.environment['KUBECONFIG'] || '~/.kube/config';
  const paths = listed.split(':').flatMap((path) => (path ? [expandHome(path, machine)] : []));
  const configs = await readConfigs(machine, paths);
  const isNamed = Boolean(kubeconfig || context);
  const hasCurrent = configs.some(({ content }) => textAt(content, 'current-context'));
  if (server && !isNamed && !hasCurrent) return {};
  if (configs.length > 0) return selectContext(configs, context);
  const profile = isNamed ? undefined : await inCluster(machine);
  if (profile) return profile;
  throw new PlayError(`There is no kubeconfig at ${paths.join(' or ')} on ${machine.name}.`, {
    hint: machine.dial
      ? "A task uses its own host's kubeconfig. Set 'kubeconfig' to a path there, or add 'delegate_to: localhost'."
      : "Set 'kubeconfig' or KUBECONFIG to the cluster's file.",
  });
}
