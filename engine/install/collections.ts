import { join } from 'node:path';
import { namespacesIn } from '../plugins/collections.js';
import { withoutLogin } from '../support/http-login.js';
import { PlayError } from '../values/errors.js';
import { expandHome, statOf } from '../values/local-files.js';
import { type CollectionFolder, collectionsIn, readCollection, writeCollection } from './collection-folder.js';
import type { Galaxy } from './galaxy.js';
import { forRequirement, type Job, replaceFolder } from './job.js';
import { compareVersions, isInRange, isPinned, isPrerelease } from './ranges.js';
import { COLLECTION_NAME, type CollectionRequirement, collectionRequirement } from './requirements.js';
import { type Candidate, resolveVersions, type Want } from './resolve.js';

function folderOf(root: string, name: string): string {
  return join(namespacesIn(root), ...name.split('.'));
}

async function fetchSource({ type, source, version }: CollectionRequirement, { fetcher }: Job): Promise<string> {
  if (type === 'file' || type === 'url') return fetcher.archive(source);
  if (type !== 'git') return expandHome(source);
  const [address, inner = ''] = source.split('#');
  if (inner.split('/').includes('..')) throw new PlayError(`The folder '${inner}' is outside the repository.`);
  return join(await fetcher.repository(address!, version === '*' ? undefined : version), inner);
}

/** Where each collection can come from. */
class Offers {
  /** Those that a path, an address or a repository gives, of which there is no other version. */
  private readonly given = new Map<string, CollectionFolder & { readonly isGit: boolean }>();
  private readonly namedServers = new Map<string, string | undefined>();
  private readonly listed = new Map<string, Promise<Candidate[]>>();
  private readonly fetched = new Map<string, Promise<string>>();

  constructor(
    private readonly roots: readonly string[],
    private readonly job: Job,
  ) {}

  wantsOf(requirement: CollectionRequirement, by?: string): Promise<Want[]> {
    const { type, source, version = '*', server, position } = requirement;
    return forRequirement(requirement, async () => {
      if (type === 'galaxy') {
        isInRange('0.0.0', version);
        if (server) this.namedServers.set(source, server);
        return [{ name: source, range: version, by, position }];
      }
      const key = `${source} ${version}`;
      if (!this.fetched.has(key)) this.fetched.set(key, fetchSource(requirement, this.job));
      const found = collectionsIn(await this.fetched.get(key)!);
      if (found.length === 0) throw new PlayError(`${withoutLogin(source)} holds no galaxy.yml or MANIFEST.json.`);
      for (const collection of found) this.given.set(collection.name, { ...collection, isGit: type === 'git' });
      return found.map(({ name, version: own }) => ({ name, range: own, by, position }));
    });
  }

  async *offer(name: string, wants: readonly Want[]): AsyncIterable<Candidate> {
    const { job } = this;
    const isAsked = wants.some(({ by }) => by === undefined);
    const given = this.given.get(name);
    // A repository can change without its version changing.
    const isForced = job.forceWithDeps || (isAsked && job.force) || given?.isGit;
    const present = isForced ? undefined : this.roots.map((root) => readCollection(folderOf(root, name))).find(Boolean);
    const kept = present && this.candidate(name, present.version, async () => present.dependencies);
    if (kept && (given || !job.upgrade)) yield kept;
    if (given)
      return yield this.candidate(
        name,
        given.version,
        async () => given.dependencies,
        async () => given.folder,
      );
    if (!this.listed.has(name))
      this.listed.set(
        name,
        forRequirement(wants[0]!, () => this.onServers(name)),
      );
    const listed = await this.listed.get(name)!;
    const mayBeEarly =
      job.pre || wants.some(({ range }) => isPinned(range)) || listed.every(({ version }) => isPrerelease(version));
    for (const candidate of listed) {
      if (mayBeEarly || !isPrerelease(candidate.version)) yield candidate.version === kept?.version ? kept : candidate;
    }
  }

  private candidate(
    name: string,
    version: string,
    needs: () => Promise<CollectionFolder['dependencies']>,
    fetch?: Candidate['fetch'],
  ): Candidate {
    const dependencies = async (): Promise<Want[]> => {
      const wants: Want[] = [];
      for (const [source, range] of this.job.deps ? await needs() : []) {
        if (!COLLECTION_NAME.test(source) && !/^git[+@]|^https?:/.test(source))
          throw new PlayError(`${name} depends on '${source}', which is not a collection's name or address.`);
        const entry = new Map(Object.entries({ name: source, version: range }));
        wants.push(...(await this.wantsOf(collectionRequirement(entry), name)));
      }
      return wants;
    };
    return { name, version, dependencies, fetch };
  }

  private onServer(server: Galaxy, name: string, version: string): Candidate {
    let asked: ReturnType<Galaxy['collectionRelease']> | undefined;
    const release = (): NonNullable<typeof asked> => (asked ??= server.collectionRelease(name, version));
    const fetch = (): Promise<string> =>
      release().then(({ download_url, artifact }) => server.download(download_url, artifact?.sha256));
    return this.candidate(
      name,
      version,
      async () => Object.entries((await release()).metadata?.dependencies ?? {}),
      fetch,
    );
  }

  /** Newest first. Of two servers with one version, the earlier comes first. */
  private async onServers(name: string): Promise<Candidate[]> {
    const servers = this.job.servers(this.namedServers.get(name));
    const lists = await Promise.all(
      servers.map(async (server) =>
        (await server.collectionVersions(name)).map((version) => this.onServer(server, name, version)),
      ),
    );
    if (lists.flat().length > 0) return lists.flat().sort((a, b) => compareVersions(b.version, a.version));
    throw new PlayError(
      `The collection ${name} was not found on ${servers.map((server) => server.name).join(' or ')}.`,
    );
  }
}

async function fetched({ name, version, fetch }: Candidate): Promise<CollectionFolder | undefined> {
  if (!fetch) return undefined;
  const collection = readCollection(await fetch());
  if (collection?.name === name) return collection;
  throw new PlayError(`The archive of ${name} ${version} does not hold that collection.`);
}

/** Installs collections under the first of `roots`. Nothing is written until all are chosen and fetched. */
export async function installCollections(
  asked: readonly CollectionRequirement[],
  roots: readonly string[],
  job: Job,
): Promise<void> {
  const offers = new Offers(roots, job);
  const wants: Want[] = [];
  for (const requirement of asked) wants.push(...(await offers.wantsOf(requirement)));
  const chosen = await resolveVersions(wants, (name, same) => offers.offer(name, same));
  const collections = await Promise.all(chosen.map(fetched));
  for (const [index, { name, version }] of chosen.entries()) {
    const [collection, destination] = [collections[index], folderOf(roots[0]!, name)];
    if (collection && statOf(join(destination, '.git')) && !job.force && !job.forceWithDeps)
      throw new PlayError(`${destination} is a git checkout.`, { hint: 'Move it away, or replace it with --force.' });
    if (collection) await replaceFolder(destination, (fresh) => writeCollection(collection, fresh));
    job.say(collection ? `Installed ${name} ${version} in ${destination}` : `${name} ${version} is already installed`);
  }
}
