import { networkError } from './connect.js';
import { type Agent, type Exchange, parseHead, WITH_SETTINGS } from './exchange.js';
import { surroundingsIn, WrongGuess } from './surroundings.js';

const CURL = `${WITH_SETTINGS}
body=\${1:-$work/body}; : >"$body"
curl -q -K "$work/settings" -D - -o "$body" || exit
[ -z "$2" ] || : >"$body"
printf '\\000'
[ -n "$1" ] || cat "$body"`;

/** What exit statuses mean, where curl's own text does not say. */
const CAUSES: Readonly<Record<number, string>> = {
  7: 'refused',
  28: 'timed out',
  51: 'certificate',
  60: 'certificate',
};

type Setting = readonly [name: string, value: string | number | boolean | undefined];

function settings({ url, target, method, headers, body, proxy, options }: Exchange): Setting[] {
  return [
    ['url', url.protocol.startsWith('http') ? url.origin + target : url.href],
    ['path-as-is', true],
    ['silent', true],
    ['show-error', true],
    ['globoff', true],
    ['proto', '=http,https,ftp,file'],
    method === 'HEAD' ? ['head', true] : ['request', url.protocol.startsWith('http') && method],
    ...['Accept:', 'Expect:', 'Content-Type:'].map((unwanted): Setting => [
      'header',
      !headers.has(unwanted.slice(0, -1).toLowerCase()) && unwanted,
    ]),
    ...[...headers.values()].map(({ name, value }): Setting => ['header', value ? `${name}: ${value}` : `${name};`]),
    // curl refuses a body with HEAD.
    ['data-binary', method !== 'HEAD' && body && ('input' in body ? '@-' : `@${body.hostFile}`)],
    ['proxy', proxy?.href],
    ['connect-timeout', options.timeout],
    // The limit is on silence, as a socket's is, so that a large download may take its time.
    ['speed-limit', 1],
    ['speed-time', options.timeout],
    ['insecure', options.validate_certs === false],
    ['cacert', options.ca_path],
    ['cert', options.client_cert?.replaceAll(':', '\\:')],
    ['key', options.client_key],
    ['ciphers', options.ciphers?.join(':')],
    ['unix-socket', options.unix_socket],
  ];
}

function settingLine([name, value]: Setting): string {
  if (!value) return '';
  if (value === true) return `${name}\n`;
  return `${name} = "${`${value}`.replace(/[\\"]/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\r', '\\r')}"\n`;
}

export const curl: Agent = async (host, exchange) => {
  const { body, saveTo = '', method, proof } = exchange;
  const request = {
    script: CURL,
    // For HEAD, curl saves the head as if it were the body.
    args: [saveTo, method === 'HEAD' ? 'head' : ''],
    env: { PLAY_SETTINGS: settings(exchange).map(settingLine).join('') },
    stdin: body && 'input' in body ? body.input : undefined,
  };
  const outputs = await host.runUntilFailure(proof ? [proof, request] : [request]);
  const { rc, bytes, stderr } = outputs.at(-1)!;
  if (proof && outputs.length === 1) throw new WrongGuess(surroundingsIn(bytes.toString()));
  if (rc !== 0) throw networkError(`${stderr} ${CAUSES[rc] ?? ''}`);
  const end = bytes.indexOf(0);
  return parseHead(bytes.toString('latin1', 0, end), bytes.subarray(end + 1));
};
