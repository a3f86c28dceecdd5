import { type Host, type Result, type Task, TaskFailure } from '../../../engine/module/index.js';
import { compileWildcard } from '../../../engine/values/wildcard.js';
import { mustRun } from '../../../engine/module/programs.js';
import { aptGet, noSuchPackage } from './apt-get.js';
import type { AptArgs } from './args.js';
import { installDebs } from './deb.js';
import {
  expandWildcards,
  installedVersion,
  isAtLeast,
  type Offer,
  parseSpec,
  readAutomatic,
  readForInstall,
  readOffers,
  readProvided,
  readStatus,
  type Spec,
  type Standing,
  statusOf,
} from './status.js';

/** Either the result, or how to get it. `cache` holds the keys about the package lists that an installation reports. */
export type Work = { readonly result: Result } | { readonly run: () => Promise<Result> };

async function isSatisfied(host: Host, { operator, version }: Spec, installed: string | undefined): Promise<boolean> {
  if (installed === undefined || version === undefined) return installed !== undefined;
  return operator === '>=' ? isAtLeast(host, installed, version) : compileWildcard(version)(installed);
}

/** The version to ask for; none leaves the choice to apt, as for a virtual package. */
async function chooseVersion(
  host: Host,
  spec: Spec,
  { candidate, versions }: Offer,
  cache: Result,
): Promise<string | undefined> {
  if (spec.version === undefined) return candidate;
  const offered = [...(candidate ? [candidate] : []), ...versions];
  const fits = await Promise.all(offered.map((version) => isSatisfied(host, spec, version)));
  if (!fits.includes(true)) throw new TaskFailure(`no available installation candidate for ${spec.text}`, cache);
  return offered[fits.indexOf(true)];
}

async function readStanding(names: readonly string[], args: AptArgs, host: Host): Promise<Standing> {
  const isLatest = args.state === 'latest';
  if (!isLatest && !args.only_upgrade && names.length > 0) return readForInstall(host, names, args.default_release);
  const [status, offers] = await Promise.all([
    readStatus(host, names),
    isLatest ? readOffers(host, names, args.default_release) : undefined,
  ]);
  return { status, offers };
}

async function planInstall(
  specs: readonly Spec[],
  args: AptArgs,
  host: Host,
  task: Task,
  reading: Promise<Result>,
): Promise<Work> {
  const names = specs.map(({ name }) => name);
  const isLatest = args.state === 'latest';
  const [{ status, offers: early }, automatic, cache] = await Promise.all([
    readStanding(names, args, host),
    readAutomatic(host, names),
    reading,
  ]);
  const current = ({ name }: Spec): string | undefined => installedVersion(statusOf(status, name));
  const satisfied = await Promise.all(specs.map((spec) => isSatisfied(host, spec, current(spec))));
  const open = specs.filter((spec, at) => (isLatest || !satisfied[at]) && (!args.only_upgrade || current(spec)));
  const offers =
    early ??
    (await readOffers(
      host,
      open.map(({ name }) => name),
      args.default_release,
    ));
  const wanted: string[] = [];
  for (const spec of open) {
    const offer = offers.get(spec.name) ?? offers.get(spec.name.replace(/[:/].*/, ''));
    if (!offer) throw noSuchPackage(spec.name);
    // apt-get would upgrade the package that stands for a virtual one.
    if (offer.versions.length === 0 && !isLatest && (await readProvided(host)).has(spec.name)) continue;
    const version = await chooseVersion(host, spec, offer, cache);
    if (!version || version !== current(spec)) wanted.push(spec.version ? `${spec.name}=${version}` : spec.name);
  }
  const unchanged = { changed: false, ...cache };
  if (wanted.length === 0 && automatic.length === 0) return { result: unchanged };
  return {
    async run() {
      const outcome = wanted.length > 0 ? await aptGet(['install', ...wanted], args, host, task, cache) : undefined;
      // A package that was asked for must outlast whatever first brought it in.
      if (automatic.length > 0 && !task.check) await host.run(['apt-mark', 'manual', ...automatic]);
      return outcome?.changed ? { ...outcome, ...cache } : unchanged;
    },
  };
}

async function planRemoval(specs: readonly Spec[], args: AptArgs, host: Host, task: Task): Promise<Work> {
  const status = await readStatus(
    host,
    specs.map(({ name }) => name),
  );
  const gone = args.purge ? ['not-installed'] : ['not-installed', 'config-files'];
  const present = await Promise.all(
    specs.map(async (spec) => {
      const known = statusOf(status, spec.name);
      return known && !gone.includes(known.state) && (await isSatisfied(host, spec, known.version)) ? [spec.name] : [];
    }),
  );
  const names = present.flat();
  return names.length > 0
    ? { run: () => aptGet(['remove', ...names], args, host, task) }
    : { result: { changed: false } };
}

function upgrade(args: AptArgs, host: Host, task: Task): Work {
  const words = args.upgrade === 'dist' || args.upgrade === 'full' ? ['dist-upgrade'] : ['upgrade', '--with-new-pkgs'];
  return {
    async run() {
      const outcome = await aptGet(words, args, host, task);
      return { ...outcome, msg: outcome.stdout, ...(!outcome.changed && { diff: undefined }) };
    },
  };
}

async function tidy(args: AptArgs, host: Host, task: Task): Promise<Result> {
  if (args.autoremove) return aptGet(['autoremove'], args, host, task);
  const outcome = await aptGet(['autoclean'], args, host, task);
  return { ...outcome, changed: /^Del /m.test(outcome.stdout) };
}

export async function clean(host: Host, task: Task): Promise<Result> {
  const { stdout, stderr } = await mustRun(host, ['apt-get', ...(task.check ? ['--simulate'] : []), 'clean']);
  return { changed: true, msg: stdout, stdout, stderr, diff: {} };
}

export async function planWork(args: AptArgs, host: Host, task: Task, cache: Promise<Result>): Promise<Work> {
  const given = (args.name ?? []).filter((name) => name.trim()).map(parseSpec);
  const isEverything = args.state === 'latest' && given.some(({ text }) => text === '*');
  if (isEverything && given.length > 1) {
    throw new TaskFailure('unable to install additional packages when upgrading all installed packages');
  }
  if (args.upgrade !== 'no' || isEverything) return upgrade(args, host, task);
  const { deb } = args;
  if (deb) {
    if (args.state !== 'present') throw new TaskFailure('deb only supports state=present');
    return { run: () => installDebs(deb.split(','), args, host, task) };
  }
  if (given.length === 0 && (args.autoremove || args.autoclean)) return { run: () => tidy(args, host, task) };
  if (given.length > 0 && args.state === 'build-dep') {
    const words = ['build-dep', ...given.map(({ text }) => text)];
    return { run: async () => ({ ...(await aptGet(words, args, host, task)), ...(await cache) }) };
  }
  if (given.length === 0 && args.state === 'fixed') {
    const repair = async (): Promise<Result> => {
      const outcome = await aptGet(['install'], args, host, task);
      return { ...(outcome.changed ? outcome : { changed: false }), ...(await cache) };
    };
    return { run: repair };
  }
  const specs = await expandWildcards(host, given);
  return args.state === 'absent' ? planRemoval(specs, args, host, task) : planInstall(specs, args, host, task, cache);
}
