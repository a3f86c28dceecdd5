import type { Response } from 'undici';
import { isYes, text } from '../config/kinds.js';
import type { Settings } from '../config/settings.js';
import { basicAuth, withoutLogin } from '../support/http-login.js';
import { PlayError } from '../values/errors.js';
import type { Access, Fetcher } from './fetcher.js';

const MOST_PAGES = 1000;

export interface Server extends Access {
  readonly url: string;
}

export interface CollectionRelease {
  readonly download_url: string;
  readonly artifact?: { readonly sha256?: string };
  readonly metadata?: { readonly dependencies?: Record<string, string> };
}

export interface GalaxyRole {
  readonly id: number;
  readonly github_user: string;
  readonly github_repo: string;
  readonly github_branch?: string;
}

export interface RoleRelease {
  readonly name: string;
  readonly download_url?: string;
}

interface Page<T> {
  readonly data?: T[];
  readonly results?: T[];
  readonly links?: { readonly next?: string | null };
  readonly next?: string | null;
  readonly next_link?: string | null;
}

async function bodyOf<T>(response: Response | undefined): Promise<T | undefined> {
  return (await response?.json().catch(() => undefined)) as T | undefined;
}

/** A server of `server_list` by its name, or any by its address. */
export function serverNamed(name: string, settings: Settings): Server {
  const option = (key: string): string | undefined => {
    const spelling = { ini: `galaxy_server.${name}.${key}`, env: `ANSIBLE_GALAXY_SERVER_${name}_${key}`.toUpperCase() };
    return settings.given(text(key, undefined, '', spelling))?.value || undefined;
  };
  if (name.includes('://')) {
    const listed = settings.galaxyServerList
      .filter((entry) => !entry.includes('://'))
      .map((entry) => serverNamed(entry, settings));
    return listed.find(({ url }) => url === name) ?? { url: name };
  }
  const [url, key, user] = [option('url'), option('token'), option('username')];
  if (!url)
    throw new PlayError(`The Galaxy server '${name}' has no address.`, {
      hint: `Set url under [galaxy_server.${name}].`,
    });
  if (option('auth_url'))
    throw new PlayError(`play does not log in through the auth_url of the Galaxy server '${name}'.`, {
      hint: 'Use ansible-galaxy for it.',
    });
  const authorization = user ? basicAuth({ user, password: option('password') ?? '' }) : key && `Token ${key}`;
  return { url, authorization, ignoreCerts: !isYes(option('validate_certs') ?? 'true') };
}

/** One server's API: version 1 for roles, and version 3 for collections. */
export class Galaxy {
  private roots: Promise<{ base: string; versions: Record<string, string> }> | undefined;

  constructor(
    private readonly server: Server,
    private readonly fetcher: Fetcher,
  ) {}

  get name(): string {
    return withoutLogin(this.server.url);
  }

  async collectionVersions(name: string): Promise<string[]> {
    const found = await this.pages<{ version: string }>(
      await this.address('v3', `collections/${name.replace('.', '/')}/versions/?limit=100`),
    );
    return found.map(({ version }) => version);
  }

  async collectionRelease(name: string, version: string): Promise<CollectionRelease> {
    const address = await this.address(
      'v3',
      `collections/${name.replace('.', '/')}/versions/${encodeURIComponent(version)}/`,
    );
    const release = await this.json<CollectionRelease>(address!);
    if (!release?.download_url) throw new PlayError(`${this.name} lists ${name} ${version}, but does not have it.`);
    return release;
  }

  async role(fullName: string): Promise<{ role: GalaxyRole; releases: RoleRelease[] } | undefined> {
    const dot = fullName.lastIndexOf('.');
    const query = new URLSearchParams({ owner__username: fullName.slice(0, dot), name: fullName.slice(dot + 1) });
    const [role] = await this.pages<GalaxyRole>(await this.address('v1', `roles/?${query.toString()}`));
    return (
      role && { role, releases: await this.pages(await this.address('v1', `roles/${role.id}/versions/?page_size=50`)) }
    );
  }

  /** The folder that a download unpacks to. What a server names is always an address, never a path here. */
  download(address: string, sha256?: string): Promise<string> {
    const url = this.linkFrom(this.server.url, address);
    return this.fetcher.archive(url, { ...this.accessTo(url), sha256 });
  }

  /** A server behind a gateway may call itself http://, where it is reached by https://. */
  private linkFrom(base: string, link: string): string {
    const [url, home] = [URL.parse(link, base), new URL(this.server.url)];
    if (!url?.protocol.startsWith('http'))
      throw new PlayError(`${this.name} gave ${link}, which is not a web address.`);
    if (url.host === home.host && home.protocol === 'https:') url.protocol = home.protocol;
    if (url.origin === home.origin) [url.username, url.password] = [home.username, home.password];
    return url.href;
  }

  /** The login goes to the server itself, and to no other that it names. */
  private accessTo(address: string): Access {
    return URL.parse(address)?.origin === URL.parse(this.server.url)?.origin
      ? this.server
      : { ignoreCerts: this.server.ignoreCerts };
  }

  private async json<T>(address: string): Promise<T | undefined> {
    return bodyOf(await this.fetcher.get(address, this.accessTo(address)));
  }

  private async discover(): NonNullable<Galaxy['roots']> {
    const given = this.server.url.replace(/\/*$/, '/');
    for (const base of given.endsWith('/api/') ? [given] : [`${given}api/`, given]) {
      const versions = (await this.json<{ available_versions?: Record<string, string> }>(base))?.available_versions;
      if (versions) return { base, versions };
    }
    throw new PlayError(`${this.name} does not answer as a Galaxy server.`, { hint: 'Check its address.' });
  }

  private async address(version: 'v1' | 'v3', path: string): Promise<string | undefined> {
    const { base, versions } = await (this.roots ??= this.discover());
    return versions[version] && `${base}${versions[version].replace(/^\/|\/$/g, '')}/${path}`;
  }

  private async pages<T>(first: string | undefined): Promise<T[]> {
    const found: T[] = [];
    for (let [address, count] = [first, 0]; address; count++) {
      if (count === MOST_PAGES) throw new PlayError(`${this.name} gave more than ${MOST_PAGES} pages for one list.`);
      const response = await this.fetcher.get(address, this.accessTo(address));
      if (!response && count === 0) break;
      const page = await bodyOf<Page<T>>(response);
      const entries = page?.data ?? page?.results;
      // Part of a list would pass for the whole, and an old version for the newest.
      if (!Array.isArray(entries)) throw new PlayError(`${withoutLogin(address)} does not give a page of a list.`);
      found.push(...entries);
      const next = page!.links?.next ?? page!.next_link ?? page!.next;
      address = next ? this.linkFrom(response!.url, next) : undefined;
    }
    return found;
  }
}
