import { runSteps } from '../../engine/module/carry-out.js';
import {
  arg,
  type ArgumentsOf,
  type Argv,
  defineModule,
  type Host,
  type Output,
  type Program,
  type Result,
  type Step,
  type Task,
  TaskFailure,
} from '../../engine/module/index.js';
import {
  commandFailure,
  ENGLISH,
  failureResult,
  flags,
  lines,
  plainWord,
  rehearsed,
  requireProgram,
  showing,
} from '../../engine/module/programs.js';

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
/** Gives the command for one of svn's actions. */
type Svn = (...words: Argv) => Program & Step;
type Description = [revision: string, url: string];

async function client(given: Args, host: Host, task: Task): Promise<Svn> {
  const { username, password, validate_certs } = given;
  const program = given.executable ?? (await requireProgram(host, 'svn'));
  const options = flags({
    '--trust-server-cert': !validate_certs,
    [`--username=${username}`]: username,
    '--password-from-stdin': password,
  });
  return (...words) => {
    const argv = [program, '--non-interactive', '--no-auth-cache', ...options, ...words];
    return {
      argv,
      stdin: password,
      env: ENGLISH,
      ...showing(task),
      onFailure: (output) => failureResult(argv, output),
    };
  };
}

/** What the last of `outputs`, that of `info`, says. */
function described(outputs: readonly Output[]): Description {
  const info = outputs.at(-1)!.stdout;
  return [/^Revision: .*/m.exec(info)?.[0] ?? '', /^URL: .*/m.exec(info)?.[0] ?? ''];
}

async function update(
  svn: Svn,
  given: Args,
  dest: string,
  before: Description,
  status: string,
  host: Host,
): Promise<Result> {
  const isModified = lines(status).some((line) => !/^[?X]/.test(line));
  if (isModified && !given.force) throw new TaskFailure('ERROR: modified files exist in the repository.');
  const steps = [
    ...(isModified ? [svn('revert', '-R', dest)] : []),
    ...(given.switch ? [svn('switch', '-r', given.revision, given.repo, dest)] : []),
    svn('update', '-r', given.revision, dest),
    svn('info', dest),
  ];
  const outputs = await runSteps(steps, host);
  const [touched, after] = [/^[ABDUCGE ]{1,4} +\S/m.test(outputs.at(-2)!.stdout), described(outputs)];
  return { changed: isModified || touched || before.join() !== after.join(), before, after };
}

async function create(svn: Svn, given: Args, dest: string, exists: boolean, host: Host): Promise<Result> {
  const { repo, revision, force } = given;
  const action = given.export ? 'export' : 'checkout';
  const steps = [
    svn(action, ...flags({ '--force': given.export ? force : exists }), '-r', revision, repo, dest),
    ...(exists && force ? [svn('revert', '-R', dest)] : []),
    ...(given.export ? [] : [svn('info', dest)]),
  ];
  const outputs = await runSteps(steps, host);
  return given.export ? { changed: true } : { changed: true, before: null, after: described(outputs) };
}

async function work(svn: Svn, given: Args, dest: string, host: Host, task: Task): Promise<Result> {
  const next = task.check
    ? svn('info', '-r', given.revision, dest)
    : svn('status', '--quiet', '--ignore-externals', dest);
  const questions = [{ ...svn('info', dest), onOutput: undefined }, ...(given.update ? [next] : [])];
  const [exists, [info, answer]] = given.export
    ? [undefined, []]
    : await Promise.all([host.stat(dest), host.runUntilFailure(questions)]);
  if (exists && info?.rc === 0) {
    if (!answer) return { changed: false };
    if (answer.rc !== 0) throw commandFailure(next.argv, answer);
    if (!task.check) return update(svn, given, dest, described([info]), answer.stdout, host);
    const [[before], [after]] = [described([info]), described([answer])];
    return { changed: before !== after, before, after };
  }
  if (exists && !given.in_place)
    throw new TaskFailure(`ERROR: ${dest} folder already exists, but its not a subversion repository.`);
  if (!given.export && !given.checkout) return { changed: false };
  return task.check ? { changed: true } : create(svn, given, dest, Boolean(exists), host);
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
    if (!given.checkout && !given.update && !given.export)
      return { result: { after: described(await runSteps([svn('info', repo)], host))[0] } };
    if (!dest)
      throw new TaskFailure('the destination directory must be specified unless checkout=no, update=no, and export=no');
    return rehearsed(task, () => work(svn, given, plainWord(dest, 'folder'), host, task));
  },
});
