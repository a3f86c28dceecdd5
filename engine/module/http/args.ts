import { arg, type ArgumentsOf, type Dict, TaskFailure } from '../index.js';
import { toText } from '../../values/python.js';

/** The arguments that `get_url` and `uri` share. */
export const requestArgs = {
  url: arg.str('The address, as the host would reach it.', { required: true }),
  headers: arg.dict('Headers to send.'),
  http_agent: arg.str('The User-Agent header.', { default: 'ansible-httpget' }),
  url_username: arg.str('User for Basic or Digest authentication.', { aliases: ['user', 'username'] }),
  url_password: arg.str('Password of that user.', { aliases: ['password'], secret: true }),
  force_basic_auth: arg.bool('Send the password at once, not after a 401.', { default: false }),
  use_netrc: arg.bool("Take a login from the host's `~/.netrc`.", { default: true }),
  use_proxy: arg.bool("Use the proxy that the host's environment names.", { default: true }),
  use_gssapi: arg.refused('Kerberos logins are not supported. Run `curl --negotiate` with `command`.', {
    default: false,
  }),
  validate_certs: arg.bool("Check the server's certificate.", { default: true }),
  client_cert: arg.path('PEM certificate on the host to identify with; it may hold the key.'),
  client_key: arg.path('PEM key of `client_cert`.'),
  ciphers: arg.list(arg.str(''), 'OpenSSL ciphers to offer.'),
  decompress: arg.bool('Undo a gzip Content-Encoding.', { default: true }),
  unredirected_headers: arg.list(arg.str(''), 'Headers to leave out after a redirect.', { default: [] }),
};

export const REQUEST_NOTES = [
  "Requests are made by the host's curl. Without it, GNU wget makes downloads, and the rest go through the SSH connection with the host's proxies and certificate authorities.",
  'A login in the URL and letters outside ASCII work, where Ansible fails. curl sends no body with HEAD, and wget resolves `..` in a path.',
  'A password is never sent on to another server after a redirect.',
];

export type RedirectPolicy = 'all' | 'safe' | 'none' | 'urllib2';

export interface Connection extends Partial<Omit<ArgumentsOf<typeof requestArgs>, 'url' | 'headers'>> {
  readonly timeout?: number;
  readonly ca_path?: string;
  readonly unix_socket?: string;
}

/** By lower-case name. A map, since a header may be called `__proto__`. */
export type Headers = Map<string, { readonly name: string; readonly value: string }>;

export function headersOf(
  ...sources: readonly (Dict | Readonly<Record<string, string | undefined>> | undefined)[]
): Headers {
  const headers: Headers = new Map();
  for (const source of sources) {
    for (const [key, item] of source instanceof Map ? source : Object.entries(source ?? {})) {
      if (item === undefined) continue;
      const [name, value] = [toText(key), toText(item)];
      if (!/^[!#-'*+.\w^`|~-]+$/.test(name) || /[\r\n\0]/.test(value)) {
        throw new TaskFailure(`Invalid header ${JSON.stringify(name)}: it must be one line, under a plain name.`);
      }
      headers.set(name.toLowerCase(), { name, value });
    }
  }
  return headers;
}
