import { resolve } from 'node:path';
import type { Command } from 'commander';
import { loadSettings, type Settings } from '../config/settings.js';
import { installCollections } from '../install/collections.js';
import { Fetcher } from '../install/fetcher.js';
import { Galaxy, serverNamed } from '../install/galaxy.js';
import type { InstallChoices, Job } from '../install/job.js';
import {
  collectionRequirement,
  readRequirements,
  type Requirements,
  roleRequirement,
} from '../install/requirements.js';
import { installRoles } from '../install/roles.js';
import { inert, print, printWarning } from '../report/print.js';
import { remember } from '../support/maps.js';
import { EXIT, PlayError } from '../values/errors.js';
import { expandHome } from '../values/local-files.js';
import { newCommand, USAGE_EXIT } from './options.js';

interface Flags extends InstallChoices {
  requirementsFile?: string;
  path?: string;
  rolesPath?: string;
  collectionsPath?: string;
  server?: string;
  ignoreCerts?: boolean;
}

export function command(): Command {
  return newCommand('install')
    .description('Install roles and collections from Galaxy, git, archives and folders.')
    .usage('[role|collection] [options] [name...]')
    .argument('[name...]', "roles, or collections after the word 'collection'")
    .option('-r, --requirements-file <file>', 'a requirements.yml')
    .option('-p, --path <folder>', 'where to put roles, or collections if there are no roles')
    .option('--roles-path <folder>', 'where to put roles')
    .option('--collections-path <folder>', 'where to put collections')
    .option('-s, --server <server>', "a Galaxy server's address, or its name in server_list")
    .option('-c, --ignore-certs', "do not check servers' certificates")
    .option('-f, --force', 'replace what is asked for if it is installed')
    .option('--force-with-deps', 'replace its dependencies too')
    .option('-n, --no-deps', 'leave out dependencies')
    .option('-U, --upgrade', 'take the newest collections that are allowed')
    .option('--pre', 'allow pre-releases of collections');
}

function requirementsOf(words: readonly string[], file: string | undefined): Requirements {
  const kind = ['role', 'collection'].find((word) => word === words[0]);
  const names = kind ? words.slice(1) : words;
  if ((file === undefined) === (names.length === 0))
    throw new PlayError('Give either -r FILE or names.', {
      hint: 'For example: play install -r requirements.yml',
      exitCode: USAGE_EXIT,
    });
  if (file === undefined) {
    if (kind === 'collection') return { roles: [], collections: names.map((name) => collectionRequirement(name)) };
    return { roles: names.map((name) => roleRequirement(name)), collections: [] };
  }
  const { roles, collections } = readRequirements(file);
  return { roles: kind === 'collection' ? [] : roles, collections: kind === 'role' ? [] : collections };
}

function serversOf(flags: Flags, settings: Settings, fetcher: Fetcher): Job['servers'] {
  const known = new Map<string, Galaxy>();
  const usual = settings.galaxyServerList.length > 0 ? settings.galaxyServerList : [settings.galaxyServer];
  return (named = flags.server) =>
    (named ? [named] : usual).map((name) =>
      remember(known, name, () => new Galaxy(serverNamed(name, settings), fetcher)),
    );
}

export async function main(argv: string[]): Promise<number> {
  const parsed = command().parse(argv, { from: 'user' });
  const flags = parsed.opts<Flags>();
  const settings = loadSettings({ warn: printWarning });
  const { roles, collections } = requirementsOf(parsed.args, flags.requirementsFile);
  const chosen = (path: string | undefined): string[] | undefined =>
    path?.split(':').map((part) => resolve(expandHome(part)));
  const [rolesFolder] = chosen(flags.rolesPath ?? flags.path) ?? settings.rolesPath;
  const roots =
    chosen(flags.collectionsPath ?? (roles.length === 0 ? flags.path : undefined)) ?? settings.collectionsPath;

  const fetcher = new Fetcher(flags.ignoreCerts ?? settings.galaxyIgnoreCerts);
  const say = (line: string): void => print(`${inert(line)}\n`);
  const job: Job = { ...flags, fetcher, servers: serversOf(flags, settings, fetcher), say, warn: printWarning };
  try {
    if (roles.length + collections.length === 0) say('Nothing to install');
    await installRoles(roles, rolesFolder!, job);
    await installCollections(collections, roots, job);
    return EXIT.ok;
  } finally {
    await fetcher.close();
  }
}
