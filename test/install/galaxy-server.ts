import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { gzipSync } from 'node:zlib';
import { Header } from 'tar';

export type Member = string | { type: 'SymbolicLink' | 'Link' | 'FIFO'; linkpath?: string };

/** A .tar.gz of exactly these entries, however wrong they are. */
export function archiveOf(members: Record<string, Member>) {
  const blocks = Object.entries(members).flatMap(([path, member]) => {
    const body = Buffer.from(typeof member === 'string' ? member : '');
    const header = new Header({
      path,
      mode: 0o644,
      mtime: new Date(1e12),
      size: body.length,
      type: 'File',
      ...(typeof member === 'object' && member),
    });
    header.encode();
    return [header.block!, body, Buffer.alloc(-body.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}

const sha256 = (data: string | Buffer) => createHash('sha256').update(data).digest('hex');

export function collectionArchive(fullName: string, version: string, dependencies = {}) {
  const [namespace, name] = fullName.split('.');
  const entry = (path: string, text: string) => ({
    name: path,
    ftype: 'file',
    chksum_type: 'sha256',
    chksum_sha256: sha256(text),
    format: 1,
  });
  const tasks = `- debug: {msg: ${fullName} ${version}}`;
  const files = JSON.stringify({ files: [entry('roles/main/tasks/main.yml', tasks)], format: 1 });
  const manifest = {
    collection_info: { namespace, name, version, dependencies },
    file_manifest_file: entry('FILES.json', files),
    format: 1,
  };
  return archiveOf({
    'MANIFEST.json': JSON.stringify(manifest),
    'FILES.json': files,
    'roles/main/tasks/main.yml': tasks,
  });
}

export function roleArchive(name: string, version: string, dependencies: unknown[] = []) {
  const top = `${name}-${version}`;
  return archiveOf({
    [`${top}/meta/main.yml`]: JSON.stringify({ dependencies }),
    [`${top}/tasks/main.yml`]: `- debug: {msg: ${top}}`,
  });
}

export interface Stock {
  /** The dependencies of each version, by name. */
  collections: Record<string, Record<string, Record<string, string>>>;
  roles: Record<string, Record<string, unknown[]>>;
}

/**
 * Galaxy's v1 API for roles and v3 API for collections, two entries a page. Under /private/ it wants a token.
 * As the public one does, it redirects to the long form of a v3 address, and to other storage for a download.
 * Under /busy/ it turns away each first request, and under /torn/ it has only first pages.
 */
export async function startGalaxy({ collections, roles }: Stock) {
  const pageOf = (url: URL, all: unknown[]) => {
    const offset = Number(url.searchParams.get('offset'));
    return {
      items: all.slice(offset, offset + 2),
      next: offset + 2 < all.length ? `${url.pathname}?offset=${offset + 2}` : null,
    };
  };
  const answer = (url: URL): unknown => {
    const path = url.pathname.replace(/^\/(private|busy|torn)/, '');
    if (/^\/api\/?$/.test(path)) return { available_versions: { v1: 'v1/', v3: 'v3/' } };
    const [, kind, file, release] = /^\/download\/(\w+)\/(.+)-([\d.]+(?:-\w+)?)\.tar\.gz$/.exec(path) ?? [];
    if (kind === 'role') return roleArchive(file!, release!, roles[file!]![release!]);
    if (kind) return collectionArchive(file!, release!, collections[file!]![release!]);
    if (path === '/api/v1/roles/') {
      const id = Object.keys(roles).indexOf(
        `${url.searchParams.get('owner__username')}.${url.searchParams.get('name')}`,
      );
      return {
        results: id < 0 ? [] : [{ id: id + 1, github_user: 'acme', github_repo: 'role', github_branch: 'main' }],
      };
    }
    const role = Object.keys(roles)[Number(/^\/api\/v1\/roles\/(\d+)\/versions\/$/.exec(path)?.[1]) - 1];
    if (role) {
      const releases = Object.keys(roles[role]!).map((name) => ({
        name,
        download_url: `${url.origin}/download/role/${role}-${name}.tar.gz`,
      }));
      const { items, next } = pageOf(url, releases);
      return { results: items, next_link: next, next: next && url.origin + next };
    }
    const [, namespace, name, list, version] =
      /^\/api\/v3\/plugin\/.*\/index\/(\w+)\/(\w+)\/(versions\/)?(?:(.+)\/)?$/.exec(path) ?? [];
    const fullName = `${namespace}.${name}`;
    const versions = collections[fullName];
    if (!versions) return undefined;
    if (!list) return { namespace, name, created_at: '2020-01-01', updated_at: '2020-01-01' };
    if (!version) {
      const { items, next } = pageOf(
        url,
        Object.keys(versions).map((each) => ({ version: each })),
      );
      return { data: items, links: { next } };
    }
    return (
      versions[version] && {
        href: url.href,
        namespace: { name: namespace },
        collection: { name },
        version,
        download_url: `${url.pathname.startsWith('/private/') ? '/private' : url.origin}/artifacts/collection/${fullName}-${version}.tar.gz`,
        artifact: { sha256: sha256(name === 'corrupt' ? '' : collectionArchive(fullName, version, versions[version])) },
        metadata: { dependencies: versions[version] },
        signatures: [],
      }
    );
  };
  const turnedAway = new Set<string>();
  const respond: RequestListener = ({ url = '', headers }, response) => {
    const redirect = (location: string) => response.writeHead(302, { location }).end();
    if (url.startsWith('/private/') && headers.authorization !== 'Token sesame')
      return response.writeHead(401).end('{}');
    if (storage!.endsWith(`//${headers.host}`) && headers.authorization) return response.writeHead(400).end();
    if (url.startsWith('/torn/') && url.includes('offset')) return response.writeHead(404).end();
    if (url.startsWith('/busy/') && turnedAway.size < turnedAway.add(url).size)
      return response.writeHead(turnedAway.size % 2 ? 429 : 520, { 'retry-after': '0.01' }).end();
    if (url.includes('/v3/collections/'))
      return redirect(url.replace('/v3/collections/', '/v3/plugin/ansible/content/published/collections/index/'));
    if (url.includes('/artifacts/')) return redirect(url.replace(/.*\/artifacts\//, `${storage}/download/`));
    const body = answer(new URL(url, `http://${headers.host}`));
    return response.writeHead(body ? 200 : 404).end(Buffer.isBuffer(body) ? body : JSON.stringify(body ?? {}));
  };
  const servers = [createServer(respond), createServer(respond)].map((server) => server.listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const [url, storage] = servers.map((server) => `http://127.0.0.1:${(server.address() as { port: number }).port}`);
  return { url: url!, stop: () => servers.forEach((server) => server.close()) };
}
