import { existsSync, readFileSync } from 'node:fs';
import { STATUS_CODES } from 'node:http';
import { type Dispatcher, request } from 'undici';
import { text as textSetting } from '../../config/kinds.js';
import { httpAgent } from '../../support/http-agent.js';
import { basicAuth, type Login, loginOf, netrcLogin, withoutLogin } from '../../support/http-login.js';
import { messageOf, PlayError } from '../../values/errors.js';
import { expandHome, readLocalFile } from '../../values/local-files.js';
import type { Value } from '../../values/model.js';
import { updateDict } from '../../values/python-collections.js';
import { callStringMethod, requireText } from '../../values/python-strings.js';
import { iterate, toText } from '../../values/python.js';
import type { Evaluation, Family, Lookup } from '../library.js';
import { flag, type Options, text } from './options.js';

const MOST_REDIRECTS = 10;
const MOST_BYTES = 100_000_000;
const REDIRECTS = [301, 302, 303, 307, 308];

/** Options that a variable, the environment or `[url_lookup]` may give, with their names there where those differ. */
const SETTABLE: Readonly<Record<string, { key?: string; variable?: string }>> = {
  ca_path: {},
  ciphers: {},
  follow_redirects: {},
  force: {},
  force_basic_auth: {},
  http_agent: { key: 'agent', variable: 'agent' },
  timeout: {},
  unix_socket: {},
  unredirected_headers: { variable: 'unredir_headers' },
  use_gssapi: {},
  use_netrc: {},
};

function withDefaults(given: Options, evaluation: Evaluation): Options {
  const defaults = new Map<string, Value | undefined>();
  for (const [name, { key = name, variable = name }] of Object.entries(SETTABLE)) {
    const setting = textSetting(`lookup_url_${variable}`, undefined, '', { ini: `url_lookup.${key}` });
    const value = evaluation.findVariable(`ansible_${setting.name}`);
    defaults.set(
      name,
      value === undefined ? evaluation.context.services.settings.valueFor(setting) : evaluation.settle(value),
    );
  }
  return { get: (name) => given.get(name) ?? defaults.get(name) };
}

function wordsOf(value: Value | undefined): string[] {
  return typeof value === 'string' ? value.split(',').map((word) => word.trim()) : iterate(value ?? []).map(toText);
}

function dispatcherFor(options: Options): Dispatcher {
  const caPath = text(options, 'ca_path', undefined);
  return httpAgent({
    timeout: Math.ceil(Number(text(options, 'timeout', '10')) * 1000),
    socketPath: text(options, 'unix_socket', undefined),
    ca: caPath && readLocalFile(caPath),
    ciphers: wordsOf(options.get('ciphers')).join(':') || undefined,
    rejectUnauthorized: flag(options, 'validate_certs', true),
    useProxy: flag(options, 'use_proxy', true),
    maxResponseSize: MOST_BYTES,
  });
}

function storedLogin(host: string): Login | undefined {
  const path = process.env['NETRC'] ?? expandHome('~/.netrc');
  return existsSync(path) ? netrcLogin(readFileSync(path, 'utf8'), host) : undefined;
}

/** The login, and whether to send it before the server asks. */
function loginFor(url: URL, options: Options): { login: Login | undefined; isEager: boolean } {
  const written = loginOf(url);
  const user = text(options, 'username', written?.user ?? '');
  if (!user) return { login: flag(options, 'use_netrc', true) ? storedLogin(url.hostname) : undefined, isEager: true };
  const password = text(options, 'password', written?.password ?? '');
  return { login: { user, password }, isEager: flag(options, 'force_basic_auth', false) };
}

function headersOf(options: Options): Map<string, string> {
  const headers = new Map([['user-agent', text(options, 'http_agent', 'ansible-httpget')]]);
  if (flag(options, 'force', false)) headers.set('cache-control', 'no-cache');
  for (const [name, value] of updateDict(new Map(), options.get('headers') ?? [])) {
    headers.set(toText(name).toLowerCase(), toText(value));
  }
  return headers;
}

async function follow(first: URL, options: Options, dispatcher: Dispatcher): Promise<string> {
  const headers = headersOf(options);
  const { login, isEager } = loginFor(first, options);
  const logIn = (): unknown => headers.set('authorization', basicAuth(login!));
  if (login && isEager) logIn();
  const follows = !/^(?:none|no|false)$/i.test(text(options, 'follow_redirects', 'safe'));
  for (let [url, requests] = [first, 0]; ; requests++) {
    const {
      statusCode,
      headers: answer,
      body,
    } = await request(url, { dispatcher, headers: Object.fromEntries(headers) });
    if (statusCode < 300) return body.text();
    await body.dump();
    if (statusCode === 401 && login && !headers.has('authorization') && url.origin === first.origin) {
      logIn();
    } else if (follows && REDIRECTS.includes(statusCode) && answer['location'] && requests < MOST_REDIRECTS) {
      url = new URL(String(answer['location']), url);
      const secret = url.origin === first.origin ? [] : ['authorization', 'cookie'];
      for (const name of [...secret, ...wordsOf(options.get('unredirected_headers'))])
        headers.delete(name.toLowerCase());
    } else {
      throw new PlayError(`HTTP Error ${statusCode}: ${STATUS_CODES[statusCode] ?? 'Unknown'}`);
    }
  }
}

async function download(address: string, options: Options): Promise<string> {
  if (flag(options, 'use_gssapi', false)) throw new PlayError('use_gssapi is not supported');
  let dispatcher: Dispatcher | undefined;
  try {
    const url = new URL(address);
    if (url.protocol === 'file:') return readFileSync(url, 'utf8');
    dispatcher = dispatcherFor(options);
    return await follow(url, options, dispatcher);
  } catch (error) {
    throw new PlayError(`Failed lookup url for ${withoutLogin(address)} : ${messageOf(error)}`);
  } finally {
    await dispatcher?.destroy();
  }
}

export const URL_LOOKUPS: Family<Lookup> = {
  url: {
    summary: 'The text at URLs, fetched by the controller.',
    options: `ca_path ciphers follow_redirects force force_basic_auth headers http_agent password split_lines timeout
      unix_socket unredirected_headers use_gssapi use_netrc use_proxy username validate_certs`.split(/\s+/),
    hasEffects: true,
    run: (terms, options, evaluation) =>
      terms.map(requireText).flatMap((address) => {
        const settled = withDefaults(options, evaluation);
        const body = evaluation.wait(() => download(address, settled));
        return flag(options, 'split_lines', true) ? iterate(callStringMethod(body, 'splitlines')) : [body];
      }),
  },
};
