const DEFAULT_PORTS: Readonly<Record<string, number>> = { 'http:': 80, 'https:': 443 };
const SOCKS_PORT = 1080;

/** Without the brackets of an IPv6 address. */
export function hostnameOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, '');
}

export function portOf(url: URL): number {
  return Number(url.port) || (DEFAULT_PORTS[url.protocol] ?? SOCKS_PORT);
}

/** Whether an entry of `no_proxy` names a URL's host, with or without its port, or a domain above it. */
export function isExemptBy(entry: string, url: URL): boolean {
  const name = entry.trim().toLowerCase().replace(/^\.+/, '');
  const own = [hostnameOf(url), url.hostname, url.host];
  return name === '*' || (name !== '' && own.some((host) => `.${host}`.endsWith(`.${name}`)));
}
