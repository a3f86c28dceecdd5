import {
  arg,
  type ArgumentsOf,
  type Argv,
  defineModule,
  type Host,
  type Output,
  type Result,
  type Task,
  TaskFailure,
} from '../../engine/module/index.js';
import { splitWords } from '../../engine/values/words.js';
import { ENGLISH, flags, lines, plainWord, rehearsed, requireProgram, showing } from '../../engine/module/programs.js';
import { packageLock } from './parts/lock.js';

const args = {
  name: arg.list(arg.str(''), 'Packages, groups or package files.', { aliases: ['package', 'pkg'] }),
  state: arg.choice(['present', 'installed', 'latest', 'absent', 'removed'], 'What they should be.', {
    default: 'present',
  }),
  update_cache: arg.bool('Refresh the package databases first.'),
  upgrade: arg.bool('Upgrade every package.'),
  force: arg.bool('Remove despite dependencies, and refresh even fresh databases.', { default: false }),
  remove_nosave: arg.bool('Keep no `.pacsave` files.', { default: false }),
  reason: arg.choice(['dependency', 'explicit'], 'Why the packages count as installed.'),
  reason_for: arg.choice(['new', 'all'], 'Which packages `reason` is set for.', { default: 'new' }),
  executable: arg.str('The program to run.', { default: 'pacman' }),
  extra_args: arg.str('More arguments for installing and removing.', { default: '' }),
  update_cache_extra_args: arg.str('More arguments for `update_cache`.', { default: '' }),
  upgrade_extra_args: arg.str('More arguments for `upgrade`.', { default: '' }),
};
type Args = ArgumentsOf<typeof args>;
/** Runs pacman. With a `failure` message, it has to succeed. */
type Pacman = (words: Argv, failure?: string) => Promise<Output>;
type Versions = Map<string, string>;

const QUIET = ['--noconfirm', '--noprogressbar'];
const PRINT = ['--print-format', '%n %v'];

const isFile = (name: string): boolean => /\.pkg\.tar(\.\w+)?$/.test(name);
const versionsIn = ({ stdout }: Output): Versions =>
  new Map([...stdout.matchAll(/^(\S+) (\S+-\S+)$/gm)].map(([, name = '', version = '']) => [name, version]));
const listed = (names: Argv, versions: Versions): string[] =>
  names.filter((name) => versions.has(name)).map((name) => `${name}-${versions.get(name)}`);

function summary(installed: Versions, leaving: Argv, coming: Versions): Result {
  const [before, after] = [listed(leaving, installed), listed([...coming.keys()].sort(), coming)].map((rows) =>
    rows.map((row) => `${row}\n`).join(''),
  );
  return { changed: true, diff: { before, after } };
}

async function refresh(pacman: Pacman, given: Args, check: boolean): Promise<Result> {
  if (check) return { changed: true, cache_updated: true, msg: 'Would have updated the package db' };
  const before = await pacman(['--sync', '--list']);
  const words = ['--sync', given.force ? '-yy' : '-y', ...splitWords(given.update_cache_extra_args)];
  const { stdout } = await pacman(words, 'could not update package db');
  const changed = given.force || before.stdout !== (await pacman(['--sync', '--list'])).stdout;
  return { changed, cache_updated: changed, msg: 'Updated package db', stdout };
}

async function upgrade(pacman: Pacman, given: Args, installed: Versions, check: boolean): Promise<Result> {
  const words = ['--sync', '--sysupgrade', ...QUIET, ...splitWords(given.upgrade_extra_args)];
  const coming = versionsIn(await pacman([...words, ...PRINT], 'Could not upgrade'));
  const packages = [...coming.keys()].sort();
  if (packages.length === 0) return { msg: 'Nothing to upgrade' };
  const result = { ...summary(installed, packages, coming), packages };
  if (check) return { ...result, msg: `${packages.length} packages would have been upgraded` };
  return { ...result, msg: 'System upgraded', stdout: (await pacman(words, 'Could not upgrade')).stdout };
}

async function remove(pacman: Pacman, given: Args, names: Argv, installed: Versions, check: boolean): Promise<Result> {
  const present = names.filter((name) => installed.has(name));
  if (present.length === 0) return { msg: 'package(s) already absent', packages: [] };
  const words = ['--remove', ...QUIET, ...flags({ '-dd': given.force }), ...splitWords(given.extra_args), ...present];
  const leaving = [...versionsIn(await pacman([...words, ...PRINT], 'failed to list package(s) to remove')).keys()];
  const result = { ...summary(installed, leaving, new Map()), packages: listed(leaving, installed) };
  if (check) return { ...result, msg: `Would have removed ${leaving.length} packages` };
  const { stdout } = await pacman(
    [...words, ...flags({ '--nosave': given.remove_nosave })],
    'failed to remove package(s)',
  );
  return { ...result, msg: `Removed ${leaving.length} package(s)`, stdout };
}

async function install(pacman: Pacman, given: Args, names: Argv, installed: Versions, check: boolean): Promise<Result> {
  const open = names.filter((name) => given.state === 'latest' || !installed.has(name.replace(/^\w+\//, '')));
  const options = [...QUIET, '--needed', ...splitWords(given.extra_args)];
  const commands = Object.entries({ '--sync': open.filter((name) => !isFile(name)), '--upgrade': open.filter(isFile) })
    .filter(([, targets]) => targets.length > 0)
    .map(([mode, targets]) => [mode, ...options, ...targets]);
  const printed = await Promise.all(
    commands.map((words) => pacman([...words, ...PRINT], `Failed to list package ${open.join(' ')}`)),
  );
  const coming = new Map(printed.flatMap((output) => [...versionsIn(output)]));
  const other =
    given.reason && versionsIn(await pacman(['--query', given.reason === 'explicit' ? '--deps' : '--explicit']));
  const marked = other
    ? names.filter((name) => (installed.has(name) ? given.reason_for === 'all' && other.has(name) : coming.has(name)))
    : [];
  const packages = [...new Set([...coming.keys(), ...marked])].sort();
  if (packages.length === 0) return { msg: 'package(s) already installed', packages };
  const result = { ...summary(installed, [...coming.keys()], coming), packages };
  if (check) return { ...result, msg: `Would have installed ${packages.length} packages` };
  if (marked.length > 0)
    commands.push(['--database', given.reason === 'explicit' ? '--asexplicit' : '--asdeps', ...marked]);
  let stdout = '';
  for (const words of commands) stdout += (await pacman(words, 'Failed to install package(s)')).stdout;
  return { ...result, msg: `Installed ${packages.length} package(s)`, stdout };
}

async function work(pacman: Pacman, given: Args, check: boolean): Promise<Result> {
  const refreshed = given.update_cache ? await refresh(pacman, given, check) : {};
  if (!given.name && !given.upgrade) return refreshed;
  const asked = (given.name ?? []).filter(Boolean).map((name) => plainWord(name, 'package'));
  const [all, ...groups] = await Promise.all([
    pacman(['--query']),
    ...asked.map((name) => pacman(['--sync', '--groups', '--quiet', name])),
  ]);
  const names = asked.flatMap((name, at) => (groups[at]?.stdout ? lines(groups[at].stdout) : [name]));
  if (given.upgrade) return { ...refreshed, ...(await upgrade(pacman, given, versionsIn(all), check)) };
  const change = given.state === 'absent' || given.state === 'removed' ? remove : install;
  return { ...refreshed, ...(await change(pacman, given, names, versionsIn(all), check)) };
}

async function client(executable: string, host: Host, task: Task): Promise<Pacman> {
  const program = executable.includes('/') ? executable : await requireProgram(host, executable);
  return async (words, failure) => {
    const cmd = [program, ...words];
    const output = await host.run({ argv: cmd, env: ENGLISH, ...showing(task) });
    const { rc, stdout, stderr } = output;
    if (failure && rc !== 0) throw new TaskFailure(failure, { cmd, rc, stdout, stderr });
    return output;
  };
}

export default defineModule({
  name: 'community.general.pacman',
  summary: 'Install, upgrade and remove Arch Linux packages.',
  args,
  requiredOneOf: [['name', 'update_cache', 'upgrade']],
  exclusive: [['name', 'upgrade']],
  examples: [{ name: ['nginx'], update_cache: true }],
  lock: packageLock,
  async plan(given, host, task) {
    const pacman = await client(given.executable, host, task);
    return rehearsed(task, async () => ({ changed: false, ...(await work(pacman, given, task.check)) }));
  },
});
