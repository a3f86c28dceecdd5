import { ENGLISH } from '../programs.js';
import { networkError } from './connect.js';
import { type Agent, type Exchange, parseHead, WITH_SETTINGS } from './exchange.js';

const WGET = `${WITH_SETTINGS}
WGETRC=$work/settings wget -S --progress=dot:giga --tries=1 --max-redirect=0 --content-on-error -i - -O "$1"`;

function settings({ headers, proxy, options }: Exchange): string {
  const entries = [
    ...[...headers.values()].map(({ name, value }) => ['header', `${name}: ${value}`]),
    ['netrc', 'off'],
    ['timeout', `${options.timeout}`],
    ['http_proxy', proxy?.href],
    ['https_proxy', proxy?.href],
    ['check_certificate', options.validate_certs === false ? 'off' : 'on'],
    ['ca_certificate', options.ca_path],
    ['certificate', options.client_cert],
    ['private_key', options.client_key],
  ];
  return entries.map(([name, value]) => (value ? `${name} = ${value.replaceAll('\n', ' ')}\n` : '')).join('');
}

/** GNU wget, for plain downloads to a file, which need not then pass through the controller. */
export const wget: Agent = async (host, exchange) => {
  const { rc, stderr } = await host.run({
    script: WGET,
    args: [exchange.saveTo ?? ''],
    env: { ...ENGLISH, PLAY_SETTINGS: settings(exchange) },
    stdin: `${exchange.url.href}\n`,
  });
  // The server's lines are those that are indented by two.
  const reply = parseHead(stderr.match(/^ {2}\S.*/gm)?.join('\n') ?? '', Buffer.alloc(0));
  if (reply.status && (rc === 0 || reply.status >= 300)) return reply;
  throw networkError(stderr.trim().split('\n').slice(-2).join(' '));
};
