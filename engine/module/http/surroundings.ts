import { isExemptBy } from '../../support/url-parts.js';
import type { Host, Script } from '../index.js';

/** What the host has for making requests. */
export interface Surroundings {
  readonly program: string;
  readonly netrc: string;
  proxyFor(url: URL): URL | undefined;
  /** If they are only a guess: a command that fails unless it is right, and prints what `surroundingsIn` reads. */
  readonly proof?: Script;
}

const SURVEY = `program=
if command -v curl >/dev/null; then program=curl
elif wget --version 2>/dev/null | grep -q '^GNU Wget 1'; then program=wget; fi
printf '%s\\000' "$program" "\${no_proxy-$NO_PROXY}" \\
  "\${http_proxy-$HTTP_PROXY}" "\${https_proxy-$HTTPS_PROXY}" "\${ftp_proxy-$FTP_PROXY}"
netrc=\${NETRC:-$HOME/.netrc}
[ ! -r "$netrc" ] || cat "$netrc"`;

const ARE_USUAL = `[ "$program" = curl ] && [ ! -r "$netrc" ] &&
  [ -z "\${http_proxy-$HTTP_PROXY}\${https_proxy-$HTTPS_PROXY}\${ftp_proxy-$FTP_PROXY}" ]`;

/** Those of most hosts. A request that is made on this guess needs no round trip before it. */
export const USUAL: Surroundings = {
  program: 'curl',
  netrc: '',
  proxyFor: () => undefined,
  proof: { script: `${SURVEY}\n${ARE_USUAL}` },
};

/** The request was not made, because the host's surroundings are these. */
export class WrongGuess extends Error {
  constructor(readonly around: Surroundings) {
    super();
  }
}

export async function survey(host: Host): Promise<Surroundings> {
  return surroundingsIn((await host.run({ script: SURVEY })).stdout);
}

export function surroundingsIn(printed: string): Surroundings {
  const [program = '', exemptions = '', http, https, ftp, netrc = ''] = printed.split('\0');
  const proxies: Record<string, string | undefined> = { 'http:': http, 'https:': https, 'ftp:': ftp };
  return {
    program,
    netrc,
    proxyFor(url) {
      const proxy = proxies[url.protocol];
      if (!proxy || exemptions.split(',').some((entry) => isExemptBy(entry, url))) return undefined;
      return URL.parse(proxy.includes('://') ? proxy : `http://${proxy}`) ?? undefined;
    },
  };
}
