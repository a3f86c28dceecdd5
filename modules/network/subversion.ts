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
import { flags, lines, mustRun, plainWord, rehearsed, requireProgram, showing } from '../../engine/module/programs.js';

const args = {
  repo: arg.str('The URL of the repository.', { required: true, aliases: ['name', 'repository'] }),
  dest: arg.path('The folder of the working copy.'),
  revision: arg.str('The revision to have.', { default: 'HEAD', aliases: ['rev', 'version'] }),
  checkout: arg.bool('Check out if there is no working copy.', { default: true }),
  update: arg.bool('Update a working copy that is there.', { default: true }),
  switch: arg.bool('Switch a working copy to `repo`.', { default: true }),
  export: arg.bool("Write the files without Subversion's own.", { default: false }),
  force: arg.bool('Discard local changes.', { default: false }),
  in_place: arg.bool('Check out over a folder that already has files.', { default: false }),
  username: arg.str('The user to log in as.'),
  password: arg.str('Their password. The host needs Subversion 1.10 or later.', { secret: true }),
  validate_certs: arg.bool("Check the server's certificate.", { default: false }),
  executable: arg.path('The svn to run.'),
};
type Args = ArgumentsOf<typeof args>;
type Svn = (...words: Argv) => Promise<string>;

async function client(given: Args, host: Host, task: Task): Promise<Svn> {
  const { username, password, validate_certs } = given;
  const program = given.executable ?? (await requireProgram(host, 'svn'));
  const options = flags({
    '--trust-server-cert': !validate_certs,
    [`--username=${username}`]: username,
    '--password-from-stdin': password,
  });
  return async (...words) => {
    const argv = [program, '--non-interactive', '--no-auth-cache', ...options, ...words];
    return (await mustRun(host, argv, { stdin: password, ...showing(task) })).stdout;
  };
}

async function describe(svn: Svn, ...target: Argv): Promise<[revision: string, url: string]> {
  const info = await svn('info', ...target);
  return [/^Revision: .*/m.exec(info)?.[0] ?? '', /^URL: .*/m.exec(info)?.[0] ?? ''];
}

async function update(svn: Svn, given: Args, dest: string, check: boolean): Promise<Result> {
  const before = await describe(svn, dest);
  if (!given.update) return { changed: false };
  if (check) {
    const [after] = await describe(svn, '-r', given.revision, dest);
    return { changed: before[0] !== after, before: before[0], after };
  }
  const isModified = lines(await svn('status', '--quiet', '--ignore-externals', dest)).some(
    (line) => !/^[?X]/.test(line),
  );
  if (isModified && !given.force) throw new TaskFailure('ERROR: modified files exist in the repository.');
  if (isModified) await svn('revert', '-R', dest);
  if (given.switch) await svn('switch', '-r', given.revision, given.repo, dest);
  const touched = /^[ABDUCGE ]{1,4} +\S/m.test(await svn('update', '-r', given.revision, dest));
  const after = await describe(svn, dest);
  return { changed: isModified || touched || before.join() !== after.join(), before, after };
}

async function work(svn: Svn, given: Args, dest: string, host: Host, task: Task): Promise<Result> {
  const { repo, revision, force, in_place } = given;
  const exists = !given.export && (await host.stat(dest));
  if (exists && (await svn('info', dest).then(Boolean, () => false))) return update(svn, given, dest, task.check);
  if (exists && !in_place)
    throw new TaskFailure(`ERROR: ${dest} folder already exists, but its not a subversion repository.`);
  if (!given.export && !given.checkout) return { changed: false };
  if (task.check) return { changed: true };
  await svn(
    given.export ? 'export' : 'checkout',
    ...flags({ '--force': given.export ? force : exists }),
    '-r',
    revision,
    repo,
    dest,
  );
  if (exists && force) await svn('revert', '-R', dest);
  return given.export ? { changed: true } : { changed: true, before: null, after: await describe(svn, dest) };
}

export default defineModule({
  name: 'ansible.builtin.subversion',
  summary: 'Keep a Subversion working copy at a revision.',
  args,
  examples: [{ repo: 'https://example.org/svn/app/trunk', dest: '/srv/app', validate_certs: true }],
  lock: ({ dest }) => dest,
  async plan(given, host, task) {
    const { dest, repo } = given;
    plainWord(repo, 'repository');
    const svn = await client(given, host, task);
    if (!given.checkout && !given.update && !given.export) return { result: { after: (await describe(svn, repo))[0] } };
    if (!dest)
      throw new TaskFailure('the destination directory must be specified unless checkout=no, update=no, and export=no');
    return rehearsed(task, () => work(svn, given, plainWord(dest, 'folder'), host, task));
  },
});
