import type { OutgoingHttpHeaders } from 'node:http';
import { basicAuth } from '../../support/http-login.js';
import type { Json, JsonObject } from '../../values/convert.js';
import { PlayError } from '../../values/errors.js';
import { parseJsonIfValid, textAt } from '../objects.js';
import { type Endpoint, readNeeded } from './endpoint.js';
import type { ExecPlugin } from './kubeconfig.js';
import type { Machine } from './machine.js';

export interface Credential {
  readonly token?: string;
  readonly cert?: string;
  readonly key?: string;
  /** Milliseconds since 1970. */
  readonly expires?: number;
}

/** Kubernetes rotates a mounted token well before it expires, and asks clients to look this often. */
const TOKEN_FILE_MS = 60_000;
/** A credential is kept at least this long, so that a plugin with a wrong clock is not run for every request. */
const SHORTEST_LIFE_MS = 1000;

function execInfo({ server, ca, insecure, serverName }: Endpoint, plugin: ExecPlugin): string {
  const cluster = {
    server,
    'certificate-authority-data': ca && Buffer.from(ca).toString('base64'),
    'insecure-skip-tls-verify': insecure,
    'tls-server-name': serverName,
  };
  const spec = { interactive: false, cluster: plugin.provideClusterInfo ? cluster : undefined };
  return JSON.stringify({ apiVersion: plugin.apiVersion, kind: 'ExecCredential', spec });
}

async function runPlugin(machine: Machine, endpoint: Endpoint, plugin: ExecPlugin): Promise<Credential> {
  const subject = `The credential plugin '${plugin.command}' on ${machine.name}`;
  if (plugin.interactiveMode === 'Always') {
    throw new PlayError(`${subject} needs a terminal.`, {
      hint: "Log in first, and use 'interactiveMode: IfAvailable'.",
    });
  }
  const env = Object.fromEntries((plugin.env ?? []).map(({ name, value }) => [name, String(value)]));
  const argv = [plugin.command, ...(plugin.args ?? [])].map(String);
  const { rc, stdout, stderr } = await machine.run(argv, { ...env, KUBERNETES_EXEC_INFO: execInfo(endpoint, plugin) });
  if (rc !== 0) {
    const hint = rc === 127 ? plugin.installHint : undefined;
    throw new PlayError(`${subject} failed with exit code ${rc}: ${stderr.trim()}`, { hint });
  }
  const answer: Json | undefined = parseJsonIfValid(stdout);
  const [token, cert, key, expiry] = ['token', 'clientCertificateData', 'clientKeyData', 'expirationTimestamp'].map(
    (field) => textAt(answer, 'status', field),
  );
  if (!token && !cert) throw new PlayError(`${subject} printed no ExecCredential with a token or a certificate.`);
  return { token, cert, key, expires: expiry ? Date.parse(expiry) : undefined };
}

async function askProvider(machine: Machine, provider: JsonObject): Promise<Credential> {
  const name = textAt(provider, 'name');
  if (name !== 'oidc') {
    throw new PlayError(`The kubeconfig's auth-provider '${name}' is not supported, here or by kubectl.`, {
      hint: "Use your cloud's exec plugin, such as gke-gcloud-auth-plugin or kubelogin.",
    });
  }
  // Refreshing would call the issuer from the controller, with another machine's secrets.
  if (machine.dial) return { token: textAt(provider, 'config', 'id-token') };
  const { OpenIDConnectAuth } = await import('@kubernetes/client-node/dist/oidc_auth.js');
  const headers: Record<string, string> = {};
  await new OpenIDConnectAuth().applyAuthentication({ name, authProvider: provider }, { headers });
  return { token: headers['Authorization'] };
}

/** Fetches a credential once for all requests, and again when it expires or is refused. */
export class Credentials {
  private pending: Promise<Credential> | undefined;
  private held: Credential | undefined;
  private heldSince = 0;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly machine: () => Machine,
    private readonly onSecret: (secret: string) => void,
  ) {}

  current(): Promise<Credential> {
    if (this.held?.expires && Date.now() > Math.max(this.held.expires, this.heldSince + SHORTEST_LIFE_MS)) {
      this.refuse(this.held);
    }
    this.pending ??= this.fetch().then(
      (credential) => {
        if (credential.token) this.onSecret(credential.token);
        this.heldSince = Date.now();
        return (this.held = credential);
      },
      (error: unknown) => {
        this.pending = undefined;
        throw error;
      },
    );
    return this.pending;
  }

  /** Forgets a credential, unless a newer one has replaced it. Says whether asking again can give another. */
  refuse(credential: Credential): boolean {
    if (credential === this.held) this.held = this.pending = undefined;
    return Boolean(this.endpoint.exec ?? this.endpoint.tokenFile ?? this.endpoint.authProvider);
  }

  headers({ token }: Credential, endpoint = this.endpoint): OutgoingHttpHeaders {
    const { username, password, impersonateUser, impersonateUid, impersonateGroups, impersonateExtra } = endpoint;
    const headers: OutgoingHttpHeaders = {};
    if (token) headers['authorization'] = `Bearer ${token.trim().replace(/^Bearer /i, '')}`;
    else if (username) headers['authorization'] = basicAuth(`${username}:${password ?? ''}`);
    if (impersonateUser) headers['impersonate-user'] = impersonateUser;
    if (impersonateUid) headers['impersonate-uid'] = impersonateUid;
    if (impersonateGroups?.length) headers['impersonate-group'] = [...impersonateGroups];
    for (const [name, values] of Object.entries(impersonateExtra ?? {})) {
      headers[`impersonate-extra-${encodeURIComponent(name)}`] = [...values];
    }
    return headers;
  }

  private async fetch(): Promise<Credential> {
    const { token, tokenFile, exec, authProvider, cert, key } = this.endpoint;
    if (tokenFile) {
      return { cert, key, token: await readNeeded(this.machine(), tokenFile), expires: Date.now() + TOKEN_FILE_MS };
    }
    if (token || cert) return { token, cert, key };
    if (exec) return runPlugin(this.machine(), this.endpoint, exec);
    return authProvider ? askProvider(this.machine(), authProvider) : {};
  }
}
