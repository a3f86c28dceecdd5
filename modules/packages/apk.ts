import {
  arg,
  type ArgumentsOf,
  type Argv,
  defineModule,
  type Host,
  type Result,
  type Task,
  TaskFailure,
} from '../../engine/module/index.js';
import { toRepr } from '../../engine/values/python.js';
import { flags, lines, plainWord, rehearsed, showing } from '../../engine/module/programs.js';
import { packageLock } from './parts/lock.js';

const args = {
  name: arg.list(arg.str(''), 'Packages.'),
  state: arg.choice(['present', 'installed', 'latest', 'absent', 'removed'], 'What they should be.', {
    default: 'present',
  }),
  update_cache: arg.bool('Update the indexes first.', { default: false }),
  upgrade: arg.bool('Upgrade every package.', { default: false }),
  available: arg.bool('In an upgrade, replace packages that no repository has any more.', { default: false }),
  no_cache: arg.bool('Keep no local cache.', { default: false }),
  repository: arg.list(arg.str(''), "Repositories to use in place of the host's."),
  world: arg.str('The file that lists what was asked for.', { default: '/etc/apk/world' }),
};
type Args = ArgumentsOf<typeof args>;

interface Ran {
  readonly stdout: string;
  readonly stderr: string;
  /** Those that apk acted on. */
  readonly packages: string[];
}

async function apk(words: Argv, failure: string, given: Args, host: Host, task: Task): Promise<Ran> {
  const repositories =
    given.repository?.flatMap((url) => ['--repository', url, '--repositories-file', '/dev/null']) ?? [];
  const argv = [
    'apk',
    ...flags({ '--no-cache': given.no_cache }),
    ...repositories,
    ...words,
    ...flags({ '--simulate': task.check }),
  ];
  const { rc, stdout, stderr } = await host.run({ argv, ...showing(task) });
  const packages = [...stdout.matchAll(/^\( *\d+\/\d+\) \S+ (\S+)/gm)].map(([, name = '']) => name);
  if (rc !== 0) throw new TaskFailure(failure, { stdout, stderr, packages });
  return { stdout, stderr, packages };
}

async function settle(names: Argv, given: Args, host: Host, task: Task): Promise<Result> {
  if (given.state === 'absent' || given.state === 'removed') {
    const found = await Promise.all(names.map((name) => host.run(['apk', 'info', '--installed', name])));
    const present = names.filter((_, at) => found[at]?.rc === 0);
    if (present.length === 0) return { changed: false, msg: 'package(s) already removed' };
    const failure = `failed to remove ${toRepr([...present])} package(s)`;
    const ran = await apk(['del', '--purge', ...present], failure, given, host, task);
    // apk keeps, and still succeeds, a package that another needs.
    if (ran.stdout.includes('not removed due to')) throw new TaskFailure(failure, { ...ran });
    return { ...ran, changed: true, msg: `removed ${toRepr([...present])} package(s)` };
  }
  const world = lines((await host.readFile(given.world))?.toString() ?? '');
  const missing = names.filter(
    (name) => !world.some((entry) => entry === name || entry.replace(/[@=<>~].*/, '') === name),
  );
  const wanted = given.state === 'latest' ? names : missing;
  const unchanged = { changed: false, msg: 'package(s) already installed' };
  if (wanted.length === 0) return unchanged;
  const words = ['add', ...flags({ '--upgrade': given.state === 'latest' }), ...wanted];
  const ran = await apk(words, `failed to install ${toRepr([...wanted])}`, given, host, task);
  return missing.length + ran.packages.length > 0
    ? { ...ran, changed: true, msg: `installed ${toRepr([...wanted])} package(s)` }
    : unchanged;
}

export default defineModule({
  name: 'community.general.apk',
  summary: 'Install, upgrade and remove Alpine packages.',
  notes: ['Tested only against a stand-in for apk.'],
  args,
  requiredOneOf: [['name', 'update_cache', 'upgrade']],
  examples: [{ name: ['nginx'], update_cache: true }],
  lock: packageLock,
  plan(given, host, task) {
    const names = (given.name ?? []).map((name) => plainWord(name.trim(), 'package')).filter(Boolean);
    if (given.upgrade && names.length > 0) throw new TaskFailure('parameters are mutually exclusive: name|upgrade');
    return rehearsed(task, async () => {
      const updated = given.update_cache && (await apk(['update'], 'could not update package db', given, host, task));
      if (given.upgrade) {
        const ran = await apk(
          ['upgrade', ...flags({ '--available': given.available })],
          'failed to upgrade packages',
          given,
          host,
          task,
        );
        const changed = ran.packages.length > 0;
        return { ...ran, changed, msg: changed ? 'upgraded packages' : 'packages already upgraded' };
      }
      if (!updated || names.length > 0) return settle(names, given, host, task);
      return { changed: true, msg: 'updated repository indexes', stdout: updated.stdout, stderr: updated.stderr };
    });
  },
});
