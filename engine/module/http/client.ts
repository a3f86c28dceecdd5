import { unescape } from 'node:querystring';
import { gunzipSync } from 'node:zlib';
import { type Host, TaskFailure } from '../index.js';
import { basicAuth, loginOf, netrcLogin } from '../../support/http-login.js';
import { NetworkError } from './connect.js';
import { type Connection, type Headers, headersOf, type RedirectPolicy } from './args.js';
import { answer } from './auth.js';
import { curl } from './curl.js';
import { type Agent, type Body, type Exchange, header, type Reply, targetOf } from './exchange.js';
import { type Surroundings, USUAL, WrongGuess } from './surroundings.js';
import { tunnel } from './tunnel.js';
import { wget } from './wget.js';

const MOST_REDIRECTS = 10;
const GUNZIP = 'gzip -dc <"$1" >"$1.plain" && mv -f "$1.plain" "$1"';

export interface Request {
  readonly url: string;
  readonly method?: string;
  readonly headers?: Headers;
  readonly body?: Body;
  readonly saveTo?: string;
  readonly redirects?: RedirectPolicy;
  /** If the caller has asked for them beside its other reads, they need not be guessed. */
  readonly around?: Surroundings;
}

export interface Response extends Reply {
  /** Where the redirects ended. */
  readonly url: string;
  readonly ok: boolean;
  /** Ansible's summary, such as `OK (6 bytes)` or `HTTP Error 404: Not Found`. */
  readonly msg: string;
  readonly cookies: ReadonlyMap<string, string>;
}

const localFile: Agent = async (host, { url, saveTo = '' }) => {
  const script = 'if [ -n "$2" ]; then cat <"$1" >"$2"; else cat <"$1"; fi';
  const path = unescape(url.pathname);
  const [{ rc, bytes }, stat] = await Promise.all([
    host.run({ script, args: [path, saveTo] }),
    host.stat(path, { follow: true }),
  ]);
  if (rc !== 0) throw new NetworkError(`[Errno 2] No such file or directory: '${path}'`);
  return { status: null, reason: '', headers: new Map([['content-length', [`${stat?.size}`]]]), body: bytes };
};

function agentFor(program: string, { url, method, saveTo, body, options }: Exchange): Agent {
  if (url.protocol === 'file:') return localFile;
  if (program === 'curl') return curl;
  const isPlainDownload = saveTo && method === 'GET' && !body && !options.ciphers && !options.unix_socket;
  return program === 'wget' && isPlainDownload && url.protocol.startsWith('http') ? wget : tunnel;
}

function withHeaders(exchange: Exchange, added: Record<string, string | undefined>): Exchange {
  return { ...exchange, headers: new Map([...exchange.headers, ...headersOf(added)]) };
}

/** The request that follows a redirect, if the reply is one and the policy lets it. */
function redirected(exchange: Exchange, reply: Reply, policy: RedirectPolicy): Exchange | undefined {
  const { method, options } = exchange;
  const [status, location] = [reply.status ?? 0, header(reply, 'location')];
  const url = location && [301, 302, 303, 307, 308].includes(status) && URL.parse(location, exchange.url.href);
  const isRead = method === 'GET' || method === 'HEAD';
  const allowed = { all: true, none: false, safe: isRead, urllib2: isRead || (method === 'POST' && status < 307) };
  // A server must not be able to point at the host's own files.
  if (!url || !allowed[policy] || !/^(https?|ftp):$/.test(url.protocol)) return undefined;
  const keepsBody = status >= 307 || (status === 301 && method !== 'POST' && !isRead);
  const dropped = [
    ...(options.unredirected_headers ?? []).map((name) => name.toLowerCase()),
    ...(keepsBody ? [] : ['content-type', 'content-length']),
    ...(url.hostname === exchange.url.hostname ? [] : ['authorization', 'cookie', 'host']),
  ];
  const headers = new Map([...exchange.headers].filter(([name]) => !dropped.includes(name)));
  return {
    ...exchange,
    url,
    target: targetOf(url),
    headers,
    ...(!keepsBody && { body: undefined, method: isRead ? method : 'GET' }),
  };
}

async function decompressed(host: Host, reply: Reply, { method, saveTo, options }: Exchange): Promise<Reply> {
  const isZipped = header(reply, 'content-encoding') === 'gzip' && method !== 'HEAD' && reply.status !== 304;
  if (!isZipped || options.decompress === false) return reply;
  try {
    if (!saveTo) return { ...reply, body: gunzipSync(reply.body) };
  } catch {
    throw new NetworkError('the reply is not valid gzip');
  }
  if ((await host.run({ script: GUNZIP, args: [saveTo] })).rc !== 0)
    throw new NetworkError('the reply is not valid gzip');
  return reply;
}

async function follow(host: Host, request: Request, url: URL, given: Connection): Promise<Response> {
  const { method = 'GET', body, saveTo, redirects = 'urllib2', around = USUAL } = request;
  const { url_username: user, url_password: password = '' } = given;
  const login = user ? { user, password } : loginOf(url);
  const stored = given.use_netrc === false ? undefined : netrcLogin(around.netrc, url.hostname);
  const offered = login ? given.force_basic_auth && login : stored;
  const asked = url.username ? request.url.replace(/\/\/[^/]*@/, '//') : request.url;
  if (url.protocol !== 'ftp:') url.username = url.password = '';
  const defaults = headersOf({
    'User-Agent': given.http_agent ?? 'ansible-httpget',
    Authorization: offered ? basicAuth(offered) : undefined,
  });
  const headers = new Map([...defaults, ...(request.headers ?? [])]);
  const cookies = new Map<string, string>();
  // Only the first exchange is proved, so that none is ever made twice.
  let { proof } = around;

  const send = async (exchange: Exchange): Promise<Reply> => {
    const isHome = exchange.url.hostname === url.hostname;
    const jar = isHome && cookies.size > 0 && !exchange.headers.has('cookie') ? cookieText(cookies) : undefined;
    const proxy = given.use_proxy === false || given.unix_socket ? undefined : around.proxyFor(exchange.url);
    const reply = await agentFor(around.program, exchange)(host, {
      ...withHeaders(exchange, { Cookie: jar }),
      proxy,
      proof,
    });
    proof = undefined;
    for (const cookie of reply.headers.get('set-cookie') ?? []) {
      const [, name, value = ''] = /^([^=;]+)=([^;]*)/.exec(cookie) ?? [];
      if (name) cookies.set(name, value);
    }
    return reply;
  };

  let exchange: Exchange = {
    url,
    target: targetOf(url, request.url),
    method,
    headers,
    body,
    saveTo,
    proxy: undefined,
    options: { ...given, timeout: given.timeout || 10 },
  };
  for (let hops = 0; ; hops++) {
    let reply = await send(exchange);
    const challenge =
      reply.status === 401 && exchange.url.hostname === url.hostname && header(reply, 'www-authenticate');
    const authorization = challenge && login && !offered && answer(challenge, login, exchange.method, exchange.target);
    if (authorization) reply = await send(withHeaders(exchange, { Authorization: authorization }));
    const next = hops < MOST_REDIRECTS && redirected(exchange, reply, redirects);
    if (next) exchange = next;
    else return summarize(await decompressed(host, reply, exchange), hops ? exchange.url.href : asked, cookies);
  }
}

function summarize(reply: Reply, url: string, cookies: ReadonlyMap<string, string>): Response {
  const ok = (reply.status ?? 200) < 300;
  const length = header(reply, 'content-length') ?? 'unknown';
  return {
    ...reply,
    url,
    cookies,
    ok,
    msg: ok ? `OK (${length} bytes)` : `HTTP Error ${reply.status}: ${reply.reason}`,
  };
}

export function cookieText(cookies: ReadonlyMap<string, string>): string {
  return [...cookies].map(([name, value]) => `${name}=${value}`).join('; ');
}

/** Makes a request as the host would. One that gets no reply has the status -1. */
export async function fetchFrom(host: Host, request: Request, options: Connection = {}): Promise<Response> {
  const url = URL.parse(request.url);
  if (!url || !/^(https?|ftp|file):$/.test(url.protocol)) {
    throw new TaskFailure(`unknown url type: '${request.url}'`, { url: request.url, status: -1 });
  }
  try {
    return await follow(host, request, url, options);
  } catch (error) {
    if (error instanceof WrongGuess) return fetchFrom(host, { ...request, around: error.around }, options);
    if (!(error instanceof NetworkError)) throw error;
    const nothing = { status: -1, reason: '', headers: new Map(), body: Buffer.alloc(0), cookies: new Map() };
    return { ...nothing, url: request.url, ok: false, msg: `Request failed: <urlopen error ${error.message}>` };
  }
}

/** Fetches something that a module cannot do without, such as a key. */
export async function download(host: Host, request: Request, options: Connection = {}): Promise<Buffer> {
  const { ok, msg, body } = await fetchFrom(host, request, options);
  if (!ok) throw new TaskFailure(`Failure downloading ${request.url}, ${msg}`);
  return body;
}
