import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withoutLogin } from '../support/http-login.js';
import { toDict } from '../values/convert.js';
import { DateTime } from '../values/dates.js';
import { PlayError } from '../values/errors.js';
import { expandHome, isFile, isFolder, statOf } from '../values/local-files.js';
import { isDict, type Value } from '../values/model.js';
import { toText } from '../values/python.js';
import { dumpYaml } from '../values/yaml-dump.js';
import { copyFolder } from './copy.js';
import { forRequirement, type Job, replaceFolder } from './job.js';
import { entriesOf, isUrl, readYamlFile, type RoleRequirement, roleRequirement, textAt } from './requirements.js';

/** Where ansible-galaxy keeps a role's version. */
const INSTALL_INFO = 'meta/.galaxy_install_info';

interface Fetched {
  readonly folder: string;
  readonly version: string | undefined;
}

function metaFile(folder: string, stem: string): string | undefined {
  return ['yml', 'yaml'].map((extension) => join(folder, 'meta', `${stem}.${extension}`)).find((path) => statOf(path));
}

async function fromGalaxy({ source, version: wanted }: RoleRequirement, { servers }: Job): Promise<Fetched> {
  for (const server of servers()) {
    const { role, releases } = (await server.role(source)) ?? {};
    if (!role || !releases) continue;
    const bare = (name: string): string => name.replace(/^v/, '');
    const names = releases
      .map(({ name }) => name)
      .sort((a, b) => bare(a).localeCompare(bare(b), 'en', { numeric: true }));
    const branch = role.github_branch || 'master';
    const version = wanted ?? names.at(-1) ?? branch;
    if (names.length > 0 && !names.includes(version) && ![branch, 'master'].includes(version))
      throw new PlayError(`The role ${source} has no version ${version}.`, {
        hint: `Its latest are ${names.slice(-5).join(', ')}.`,
      });
    const listed = releases.find(({ name }) => name === version)?.download_url;
    const address = listed ?? `https://github.com/${role.github_user}/${role.github_repo}/archive/${version}.tar.gz`;
    return { folder: await server.download(address), version };
  }
  throw new PlayError(
    `The role ${source} was not found on ${servers()
      .map(({ name }) => name)
      .join(' or ')}.`,
  );
}

async function fetchRole(role: RoleRequirement, job: Job): Promise<Fetched> {
  const { source, version } = role;
  const path = expandHome(source.replace(/^file:\/\//, ''));
  const isName = /^[\w.-]+\.[\w-]+$/.test(source);
  if (role.isGit) return { folder: await job.fetcher.repository(source, version), version };
  if (!isName && isFolder(path)) return { folder: path, version };
  if (isName && !isFile(path)) return fromGalaxy(role, job);
  if (isUrl(source) || statOf(path)) return { folder: await job.fetcher.archive(source), version };
  throw new PlayError(`'${source}' is not a path, an address, or a role's name such as 'owner.role'.`);
}

/** An archive holds the role itself, or one folder that does. */
function roleIn(folder: string, { source }: RoleRequirement): string {
  const inner = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const candidates = [folder, ...inner.map(({ name }) => join(folder, name))];
  const root =
    candidates.find((path) => metaFile(path, 'main')) ?? candidates.find((path) => statOf(join(path, 'tasks')));
  if (root) return root;
  throw new PlayError(`${withoutLogin(source)} does not hold a role: it has no meta/main.yml and no tasks.`);
}

function installedVersion(folder: string): string | undefined {
  const info = statOf(join(folder, INSTALL_INFO)) && readYamlFile(join(folder, INSTALL_INFO));
  return isDict(info) ? textAt(info, 'version') : undefined;
}

/** A dependency with a plain name is one of the project's own roles. */
function isInstallable(entry: Value): boolean {
  if (isDict(entry) && entry.has('src')) return true;
  const name = toText(isDict(entry) ? (entry.get('role') ?? entry.get('name') ?? '') : entry);
  return /:\/\/|^git[+@]|^[\w-]+\.[\w-]+(,|$)/.test(name);
}

function dependenciesOf(folder: string): RoleRequirement[] {
  return Object.entries({ main: 'dependencies', requirements: 'roles' }).flatMap(([stem, key]) => {
    const path = metaFile(folder, stem);
    const data = path ? readYamlFile(path) : null;
    return entriesOf(isDict(data) ? data.get(key) : data)
      .filter(([entry]) => isInstallable(entry))
      .map((entry) => roleRequirement(...entry));
  });
}

async function installRole(
  role: RoleRequirement,
  destination: string,
  force: boolean | undefined,
  job: Job,
): Promise<void> {
  if (statOf(destination) && !force) {
    const present = installedVersion(destination);
    if (!role.version || role.version === present) return job.say(`${role.name} is already installed`);
    return job.warn(
      `${role.name} (${present ?? 'no version'}) is already installed. Use --force to change it to ${role.version}.`,
      role.position,
    );
  }
  const { folder, version } = await fetchRole(role, job);
  const root = roleIn(folder, role);
  await replaceFolder(destination, (fresh) => {
    copyFolder(root, fresh, (path) => path === '.git');
    if (!statOf(join(fresh, 'meta'))) return;
    const info = { install_date: DateTime.at(Date.now() / 1000, true).format('%c'), version: version ?? '' };
    rmSync(join(fresh, INSTALL_INFO), { force: true });
    writeFileSync(join(fresh, INSTALL_INFO), dumpYaml(toDict(info), { flow: 'none' }));
  });
  job.say(`Installed ${role.name}${version ? ` ${version}` : ''} in ${destination}`);
}

/** Installs roles and what they depend on. The first requirement of a name decides its version. */
export async function installRoles(asked: readonly RoleRequirement[], folder: string, job: Job): Promise<void> {
  const queue = [...asked];
  const done = new Map<string, RoleRequirement>();
  for (const role of queue) {
    const earlier = done.get(role.name);
    if (earlier && role.version && role.version !== earlier.version)
      job.warn(`${role.name} is also wanted at version ${role.version}, which is not installed.`, role.position);
    if (earlier) continue;
    done.set(role.name, role);
    const destination = join(folder, role.name);
    await forRequirement(role, () =>
      installRole(role, destination, job.forceWithDeps || (job.force && asked.includes(role)), job),
    );
    if (job.deps) queue.push(...dependenciesOf(destination));
  }
}
