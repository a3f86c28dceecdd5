import { isExemptBy } from '../../support/url-parts.js';
import type { Host } from '../index.js';

/** What the host has for making requests. */
export interface Surroundings {
  readonly program: string;
  readonly netrc: string;
  proxyFor(url: URL): URL | undefined;
}

const SURVEY = `program=
if command -v curl >/dev/null; then program=curl
elif wget --version 2>/dev/null | grep -q '^GNU Wget 1'; then program=wget; fi
printf '%s\\000' "$program" "\${no_proxy-$NO_PROXY}" \\
  "\${http_proxy-$HTTP_PROXY}" "\${https_proxy-$HTTPS_PROXY}" "\${ftp_proxy-$FTP_PROXY}"
netrc=\${NETRC:-$HOME/.netrc}
[ ! -r "$netrc" ] || cat "$netrc"`;

export async function survey(host: Host): Promise<Surroundings> {
  const [program = '', exemptions = '', http, https, ftp, netrc = ''] = (
    await host.run({ script: SURVEY })
  ).stdout.split('\0');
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
