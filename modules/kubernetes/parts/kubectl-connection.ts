import { parseArgs } from 'node:util';
import type { Endpoint } from '../../../engine/host/connections.js';
import type { Transport } from '../../../engine/host/transport.js';
import { KubeClient } from '../../../engine/kube/client/client.js';
import { resolveEndpoint } from '../../../engine/kube/client/endpoint.js';
import { thisMachine } from '../../../engine/kube/client/machine.js';
import { Transport as ApiTransport } from '../../../engine/kube/client/transport.js';
import { PodTransport } from '../../../engine/kube/streams/pod-transport.js';
import { toBoolean, toMapping } from '../../../engine/values/coerce.js';
import { messageOf, PlayError, type Value } from '../../../engine/module/index.js';
import { toText } from '../../../engine/values/python.js';
import type { Secrets } from '../../../engine/values/secrets.js';
import { splitWords } from '../../../engine/values/words.js';
import { type ConnectionArgs, connectionOptions } from './connection.js';

const TEXT = { type: 'string' } as const;
/** The flags of kubectl that say where to connect, and as whom. */
const FLAGS = {
  kubeconfig: TEXT,
  context: TEXT,
  namespace: { ...TEXT, short: 'n' },
  server: { ...TEXT, short: 's' },
  token: TEXT,
  username: TEXT,
  password: TEXT,
  as: TEXT,
  'as-group': { ...TEXT, multiple: true },
  'certificate-authority': TEXT,
  'client-certificate': TEXT,
  'client-key': TEXT,
  'insecure-skip-tls-verify': { type: 'boolean' },
} as const;

type Flags = ReturnType<typeof parseArgs<{ options: typeof FLAGS }>>['values'];

function readFlags(line = ''): Flags {
  const args = splitWords(line).flatMap((word) => {
    const [, flag, value] = /^(--insecure-skip-tls-verify)=(.*)$/.exec(word) ?? [];
    return flag ? (toBoolean(value!) ? [flag] : []) : [word];
  });
  try {
    return parseArgs({ args, options: FLAGS }).values;
  } catch (error) {
    throw new PlayError(`play does not support this in ansible_kubectl_extra_args: ${messageOf(error)}`, {
      hint: `It takes --${Object.keys(FLAGS).join(', --')}.`,
    });
  }
}

/** Connection variables arrive as text, so a mapping comes as Python prints it. */
function pathOrMapping(text: string | undefined): Value | undefined {
  return text?.startsWith('{') ? toMapping(text) : text;
}

type Setting = (...names: string[]) => string | undefined;

function connectionArgsOf(setting: Setting, flags: Flags): ConnectionArgs {
  const verify = setting('verify_ssl', 'validate_certs');
  return {
    kubeconfig: pathOrMapping(flags.kubeconfig ?? setting('kubeconfig', 'config')),
    context: flags.context ?? setting('context'),
    host: flags.server ?? setting('host', 'server'),
    api_key: flags.token ?? setting('token', 'api_key'),
    username: flags.username ?? setting('username', 'user'),
    password: flags.password ?? setting('password'),
    ca_cert: flags['certificate-authority'] ?? setting('ssl_ca_cert', 'ca_cert'),
    client_cert: flags['client-certificate'] ?? setting('cert_file', 'client_cert'),
    client_key: flags['client-key'] ?? setting('key_file', 'client_key'),
    validate_certs: flags['insecure-skip-tls-verify'] ? false : verify === undefined ? undefined : toBoolean(verify),
    impersonate_user: flags.as,
    impersonate_groups: flags['as-group'],
  };
}

/** `ansible_connection: kubectl`. It speaks to the API server itself, so kubectl need not be installed. */
export async function kubectlConnection({ kubectl, address }: Endpoint, secrets: Secrets): Promise<Transport> {
  const setting: Setting = (...names) =>
    [...names.map((name) => kubectl[name]), ...names.map((name) => process.env[`K8S_AUTH_${name.toUpperCase()}`])].find(
      Boolean,
    );
  const flags = readFlags(setting('extra_args'));
  const added = [...toMapping(kubectl['local_env_vars'] ?? '{}')].map(([name, value]) => [toText(name), toText(value)]);
  const machine = thisMachine({ ...process.env, ...(Object.fromEntries(added) as Record<string, string>) });
  const endpoint = await resolveEndpoint(
    machine,
    connectionOptions(connectionArgsOf(setting, flags), machine.environment),
  );
  const client = new KubeClient(new ApiTransport(endpoint, machine, (secret) => secrets.add(secret)));
  return new PodTransport(client, {
    namespace: flags.namespace ?? setting('namespace') ?? client.namespace,
    name: setting('pod') ?? address,
    container: setting('container'),
  });
}
