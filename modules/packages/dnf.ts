import { posix } from 'node:path';
import { type Argv, defineModule, type Result, TaskFailure } from '../../engine/module/index.js';
import { plainWord, rehearsed } from '../../engine/module/programs.js';
import { scratchRoot, withScratch } from '../../engine/module/scratch.js';
import { dnfArgs, installOptions } from './dnf/args.js';
import { parseChanges, Session } from './dnf/session.js';
import { packageLock } from './parts/lock.js';

/** The commands to run, and remarks for `results`. */
interface Work {
  readonly commands: readonly Argv[];
  readonly remarks: readonly string[];
}

const NOTHING = { changed: false, msg: 'Nothing to do', rc: 0 };

const isUrl = (spec: string): boolean => spec.includes('://');
const command = (words: Argv, specs: Argv): Argv[] => (specs.length > 0 ? [[...words, ...specs]] : []);

/** dnf installs an older version when it is named, which `allow_downgrade` has to permit. */
async function withoutDowngrades(session: Session, specs: Argv): Promise<Argv> {
  const versioned = specs.filter((spec) => /-\d|[<=]/.test(spec) && !spec.startsWith('@'));
  if (session.args.allow_downgrade || versioned.length === 0) return specs;
  const changes = await session.rehearse(['install', ...installOptions(session.args, 'install'), ...specs]);
  const older = changes.filter(({ action }) => action === 'Downgrading').map(({ name }) => name);
  const names = (spec: string, name: string): boolean =>
    spec.startsWith(name) && /^(-\d|\s*[<=])/.test(spec.slice(name.length));
  return specs.filter((spec) => !older.some((name) => names(posix.basename(spec), name)));
}

async function decide(session: Session, specs: Argv): Promise<Work> {
  const { args } = session;
  const state = args.state ?? (args.autoremove ? 'absent' : 'present');
  const upgrade = ['upgrade', ...installOptions(args, 'upgrade')];
  if (state === 'latest' && specs.includes('*')) return { commands: [upgrade], remarks: [] };
  const installed = await session.areInstalled(specs);
  // Only dnf can tell whether a group is installed, and a wildcard may match more than is.
  const there = specs.filter((spec, at) => installed[at] || spec.startsWith('@'));
  const missing = specs.filter((spec, at) => !installed[at] || /[*?]/.test(spec));
  if (state === 'absent' || state === 'removed') {
    const remarks = specs.filter((spec) => !there.includes(spec)).map((spec) => `No match for argument: ${spec}`);
    return { commands: [...command(['remove'], there), ...(args.autoremove ? [['autoremove']] : [])], remarks };
  }
  const upgrades =
    state === 'latest'
      ? command(
          upgrade,
          specs.filter((_, at) => installed[at]),
        )
      : [];
  if (state === 'latest' && args.update_only) {
    return {
      commands: upgrades,
      remarks: missing.map((spec) => `Packages providing ${spec} not installed due to update_only specified`),
    };
  }
  const install = command(['install', ...installOptions(args, 'install')], await withoutDowngrades(session, missing));
  return {
    commands: [...install, ...upgrades],
    remarks: specs.filter((spec) => spec.endsWith('.rpm')).map((file) => `Installed ${file}`),
  };
}

async function transact(session: Session, commands: readonly Argv[]): Promise<{ added: string[]; removed: string[] }> {
  const before = await session.installed();
  const changes = [];
  for (const words of commands)
    changes.push(...(session.task.check ? await session.rehearse(words) : parseChanges(await session.dnf(words))));
  if (session.task.check || session.args.download_only) {
    const leaving = new Set(changes.filter(({ action }) => action !== 'Installing').map(({ name }) => name));
    const added = changes.filter(({ action }) => action !== 'Removing').map(({ nevra }) => nevra);
    return {
      added,
      removed: session.args.download_only
        ? []
        : [...before].filter(([, name]) => leaving.has(name)).map(([nevra]) => nevra),
    };
  }
  const after = await session.installed();
  return {
    added: [...after.keys()].filter((nevra) => !before.has(nevra)),
    removed: [...before.keys()].filter((nevra) => !after.has(nevra)),
  };
}

async function perform(session: Session, { commands, remarks }: Work): Promise<Result> {
  const { added, removed } = commands.length > 0 ? await transact(session, commands) : { added: [], removed: [] };
  const verb = session.args.download_only ? 'Downloaded' : 'Installed';
  const results = [
    ...remarks,
    ...added.sort().map((nevra) => `${verb}: ${nevra}`),
    ...removed.sort().map((nevra) => `Removed: ${nevra}`),
  ];
  if (results.length === remarks.length) return { ...NOTHING, results };
  const msg = session.task.check ? 'Check mode: No changes made, but would have if not in check mode' : '';
  return { changed: true, msg, rc: 0, results };
}

async function withDownloads(session: Session, specs: Argv): Promise<Result> {
  const { host, task, args } = session;
  const { download } = await import('../../engine/module/http/client.js');
  return withScratch(host, await scratchRoot(host, task), async (folder) => {
    const local = specs.map((spec) =>
      isUrl(spec) ? `${folder}/${posix.basename(spec.replace(/\?.*/, ''), '.rpm')}.rpm` : spec,
    );
    for (const [at, url] of specs.entries()) {
      if (isUrl(url)) await download(host, { url, saveTo: local[at] }, { validate_certs: args.validate_certs });
    }
    return perform(session, await decide(session, local));
  });
}

export default defineModule({
  name: 'ansible.builtin.dnf',
  summary: 'Install, upgrade and remove RPM packages.',
  notes: [
    "It runs the host's dnf, dnf5 or yum, and needs no Python bindings. Only dnf 4 has been tested, without module streams.",
  ],
  args: dnfArgs,
  exclusive: [['best', 'nobest']],
  examples: [
    { name: ['nginx'], enablerepo: ['epel'] },
    { name: ['*'], state: 'latest' },
  ],
  lock: packageLock,
  async plan(args, host, task) {
    const session = new Session(args, host, task);
    const specs = args.name
      .flatMap((name) => name.split(','))
      .map((name) => plainWord(name.trim(), 'package'))
      .filter(Boolean);
    if (args.list && specs.length > 0) throw new TaskFailure('parameters are mutually exclusive: name|list');
    if (args.list) return { result: { msg: '', results: await session.list(plainWord(args.list, 'package')) } };
    if (args.update_cache || specs.some(isUrl)) {
      return rehearsed(task, async () => {
        if (args.update_cache && !task.check) await session.dnf(['makecache', '--refresh']);
        if (specs.length === 0 && !args.autoremove) return { ...NOTHING, msg: 'Cache updated', results: [] };
        return specs.some(isUrl) ? withDownloads(session, specs) : perform(session, await decide(session, specs));
      });
    }
    const work = await decide(session, specs);
    return work.commands.length > 0
      ? rehearsed(task, () => perform(session, work))
      : { result: await perform(session, work) };
  },
});
