import http from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import type { Json } from '../../values/convert.js';
import { messageOf, PlayError } from '../../values/errors.js';
import { VERSION } from '../../version.js';
import { type Credential, Credentials } from './credentials.js';
import type { Endpoint } from './endpoint.js';
import { ApiError, hasStatus } from './errors.js';
import type { Machine } from './machine.js';
import { ClusterAgent } from './sockets.js';
import { Throttle } from './throttle.js';

export type Query = Readonly<Record<string, string | number | boolean | readonly string[] | undefined>>;

export interface Request {
  readonly method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  readonly path: string;
  readonly query?: Query;
  readonly body?: Json;
  readonly contentType?: string;
  readonly accept?: string;
  readonly signal?: AbortSignal;
}

export interface Response {
  readonly status: number;
  readonly text: string;
  readonly warnings: readonly string[];
}

/** How long a server that has answered before may stay away or busy, as it does while it restarts. */
const PATIENCE_MS = 60_000;
/** The server ends every ordinary request within 60 s. */
const SILENCE_MS = 75_000;
/** A server that has just started refuses everyone until it has read its roles. */
const WARM_UP_MS = 5000;
const MOST_GATEWAY_TRIES = 5;
const TLS_FAULT = /CERT|SSL|TLS|SIGNATURE|OSSL/;
const STORAGE_HICCUP = /etcdserver: (leader changed|request timed out|no leader)/;

function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

function readBody(response: http.IncomingMessage): Promise<string> {
  return new Promise<Buffer>((resolve, reject) => {
    const chunks: Buffer[] = [];
    response.on('data', (chunk: Buffer) => chunks.push(chunk));
    response.on('end', () => resolve(Buffer.concat(chunks))).on('error', reject);
  }).then((bytes) => (response.headers['content-encoding'] === 'gzip' ? gunzipSync(bytes) : bytes).toString());
}

async function readResponse(response: http.IncomingMessage): Promise<Response> {
  const warnings = (response.headersDistinct['warning'] ?? []).map((line) =>
    line.replace(/^\d+ \S+ "(.*)"$/, '$1').replace(/\\(.)/g, '$1'),
  );
  return { status: response.statusCode!, text: await readBody(response), warnings };
}

/** HTTP to one API server as one user: connections, credentials, back-off and retries. */
export class Transport {
  /** Holds the connections: this transport, or the one it was made from. */
  readonly root: Transport;
  private readonly credentials: Credentials;
  private readonly throttle = new Throttle();
  private readonly agents = new Map<string | undefined, ClusterAgent>();
  private readonly history: { hasAnswered: boolean; lastOutage: number };

  /** `machine` may be replaced by a newer handle on the same machine. */
  constructor(
    readonly endpoint: Endpoint,
    public machine: Machine,
    onSecret: (secret: string) => void = () => {},
    root?: Transport,
  ) {
    this.root = root ?? this;
    this.history = root?.history ?? { hasAnswered: false, lastOutage: 0 };
    this.credentials = root?.credentials ?? new Credentials(endpoint, () => this.machine, onSecret);
  }

  /** Impersonates a user over the same connections. Its requests in flight are counted apart from anyone else's. */
  actingAs(impersonateUser: string): Transport {
    const nothingElse = { impersonateUid: undefined, impersonateGroups: undefined, impersonateExtra: undefined };
    return new Transport({ ...this.endpoint, ...nothingElse, impersonateUser }, this.machine, undefined, this.root);
  }

  send(request: Request): Promise<Response> {
    return this.retrying(request, (credential) =>
      this.throttle.run(async () => readResponse(await this.exchange(request, credential, 'gzip'))),
    );
  }

  /** For answers that keep coming, such as watches and logs. They do not count against the requests in flight. */
  stream(request: Request): Promise<http.IncomingMessage> {
    return this.retrying(request, (credential) => this.exchange(request, credential, 'identity'));
  }

  /** What `http.request` needs, or a WebSocket client with a `ws://` URL: the agent adds TLS. */
  async requestOptions(
    { path, query = {} }: Request,
    credential?: Credential,
  ): Promise<{ agent: http.Agent; path: string; headers: http.OutgoingHttpHeaders }> {
    const used = credential ?? (await this.credentials.current());
    const { host, pathname } = new URL(this.endpoint.server);
    const search = new URLSearchParams();
    for (const [name, value] of Object.entries(query)) {
      for (const item of [value].flat()) if (item !== undefined) search.append(name, String(item));
    }
    const { root } = this;
    if (!root.agents.has(used.cert)) {
      root.agents.set(used.cert, new ClusterAgent(root.endpoint, () => root.machine, used));
    }
    return {
      agent: root.agents.get(used.cert)!,
      path: pathname.replace(/\/$/, '') + path + (search.size > 0 ? `?${search.toString()}` : ''),
      headers: { host, 'user-agent': `play/${VERSION}`, ...this.credentials.headers(used, this.endpoint) },
    };
  }

  close(): void {
    for (const agent of this.agents.values()) agent.destroy();
  }

  private async exchange(request: Request, credential: Credential, encoding: string): Promise<http.IncomingMessage> {
    const { method = 'GET', body, contentType = 'application/json', accept = 'application/json', signal } = request;
    signal?.throwIfAborted();
    const options = await this.requestOptions(request, credential);
    const payload = body === undefined ? undefined : Buffer.from(JSON.stringify(body));
    const content = payload && { 'content-type': contentType, 'content-length': payload.length };
    const headers = { ...options.headers, accept, 'accept-encoding': encoding, ...content };
    const response = await new Promise<http.IncomingMessage>((resolve, reject) => {
      const outgoing = http.request({ ...options, method, headers, signal }, resolve);
      const timer = setTimeout(() => outgoing.destroy(new Error('no answer in time')), SILENCE_MS).unref();
      if (encoding === 'identity') outgoing.on('response', () => clearTimeout(timer));
      outgoing.on('error', reject).on('close', () => clearTimeout(timer));
      outgoing.end(payload);
    });
    this.history.hasAnswered = true;
    if (response.statusCode! < 300) return response;
    const error = new ApiError(response.statusCode!, await readBody(response));
    throw Object.assign(error, { retryAfter: Number(response.headers['retry-after']) || 0 });
  }

  private async retrying<T>(request: Request, attempt: (credential: Credential) => Promise<T>): Promise<T> {
    let firstFailure: number | undefined;
    let hasRefreshed = false;
    for (let tries = 1; ; tries++) {
      const credential = await this.credentials.current();
      try {
        const outcome = await attempt(credential);
        this.throttle.widen();
        return outcome;
      } catch (error) {
        request.signal?.throwIfAborted();
        if (hasStatus(error, 401) && !hasRefreshed && this.credentials.refuse(credential)) {
          hasRefreshed = true;
          continue;
        }
        firstFailure ??= Date.now();
        const isPatient = Date.now() - firstFailure < PATIENCE_MS;
        if (!isPatient || !this.mayPass(error, request, tries)) throw this.explain(error);
        if (hasStatus(error, 429)) this.throttle.narrow();
        if (!(error instanceof ApiError)) this.history.lastOutage = Date.now();
        const asked = ((error as { retryAfter?: number }).retryAfter ?? 0) * 1000;
        const pause = Math.min(10_000, asked) || Math.min(2000, 25 * 2 ** tries);
        await sleep(pause * (1 + Math.random() / 2), undefined, { signal: request.signal });
      }
    }
  }

  /** Whether a failure may pass by itself, and the request is safe to send again. */
  private mayPass(error: unknown, { method, contentType }: Request, tries: number): boolean {
    const isRepeatable = method !== 'POST' && contentType !== 'application/json-patch+json';
    if (!(error instanceof ApiError)) {
      if (!this.history.hasAnswered || TLS_FAULT.test(codeOf(error))) return false;
      return isRepeatable || codeOf(error) === 'ECONNREFUSED';
    }
    // An eviction that a disruption budget forbids is also a 429, but it is the caller's to handle.
    if (error.status === 429) return !error.causes.some(({ reason }) => reason === 'DisruptionBudget');
    if (error.status === 403) return Date.now() - this.history.lastOutage < WARM_UP_MS;
    // A mistake in an object comes back as 500 too, so only the storage's own messages count.
    if (error.status === 500) return isRepeatable && STORAGE_HICCUP.test(error.message);
    return isRepeatable && [502, 503, 504].includes(error.status) && tries <= MOST_GATEWAY_TRIES;
  }

  private explain(error: unknown): PlayError {
    if (error instanceof ApiError) return error;
    const { server, context } = this.endpoint;
    const where = `${server}${context ? ` (context ${context})` : ''} from ${this.machine.name}`;
    return new PlayError(`Cannot reach the Kubernetes API at ${where}: ${messageOf(error) || codeOf(error)}`, {
      hint: TLS_FAULT.test(codeOf(error))
        ? "Check the certificates in the kubeconfig, or in 'ca_cert', 'client_cert' and 'client_key'."
        : 'Check that the cluster is running and that this is the context you meant.',
    });
  }
}
