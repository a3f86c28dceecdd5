import { runSteps } from '../../engine/module/carry-out.js';
import { defineModule, type Result, type Step, TaskFailure } from '../../engine/module/index.js';
import { plainWord, rehearsed, requireProgram } from '../../engine/module/programs.js';
import { allInOrder } from '../../engine/support/in-order.js';
import { gitArgs } from './git/args.js';
import { type Checkout, Repository, type Revision } from './git/repository.js';
import { cloneSteps, fetchStep, relocate, switchStep, updateSubmodules, writeArchive } from './git/sync.js';

async function difference(
  repository: Repository,
  before: string | undefined,
  after: string | undefined,
): Promise<Result> {
  if (!repository.task.diff || before === after) return {};
  if (!before) return { diff: { prepared: `>> Newly checked out ${after}` } };
  const { rc, stdout } = await repository.attempt(['diff', before, after ?? 'HEAD', '--']);
  if (rc !== 0) return { diff: { prepared: `>> ${before} becomes ${after}` } };
  return { diff: { prepared: stdout || `>> No visual differences between ${before} and ${after}` } };
}

/** Runs the steps that get a revision, and brings the working tree to it. */
async function checkOut(
  repository: Repository,
  steps: readonly Step[],
  revision: Revision,
  before: string | undefined,
  known: Result,
): Promise<Result> {
  const { host } = repository;
  const { dest, bare, verify_commit, recursive, archive } = repository.args;
  const [, after, hasSubmodules] = await allInOrder([
    runSteps(bare ? steps : [...steps, switchStep(repository, revision)], host),
    repository.commitOf('HEAD'),
    recursive && !bare && host.stat(`${dest}/.gitmodules`),
  ]);
  if (verify_commit) await repository.verify(revision);
  const moved = !!hasSubmodules && (await updateSubmodules(repository));
  const archived = !!archive && (await writeArchive(repository, archive, bare ? revision.name : 'HEAD'));
  return {
    ...known,
    ...(moved && { submodules_changed: true }),
    ...(await difference(repository, before, after)),
    after,
    changed: known['changed'] === true || before !== after || moved || archived,
  };
}

async function create(repository: Repository): Promise<Result> {
  const { args, task } = repository;
  const revision = await repository.wantedRevision();
  if (task.check || !args.clone || !args.dest) {
    return {
      changed: true,
      before: null,
      after: revision.commit,
      ...(await difference(repository, undefined, revision.commit)),
    };
  }
  return checkOut(repository, cloneSteps(repository, revision, args.dest), revision, undefined, {
    before: null,
    changed: true,
  });
}

async function update(repository: Repository, { before, isModified, storedUrl, branch }: Checkout): Promise<Result> {
  const { args, task, url } = repository;
  const relocated = args.separate_git_dir && !task.check ? await relocate(repository, args.separate_git_dir) : {};
  if (!args.update) {
    const archived = !!args.archive && (task.check || (await writeArchive(repository, args.archive, 'HEAD')));
    return { changed: archived, ...relocated, before, after: before };
  }
  const modified = `Local modifications exist in the destination: ${args.dest}`;
  if (isModified && !args.force) throw new TaskFailure(`${modified} (force=no).`, { before });
  // Ansible stores an address with its login.
  const remote_url_changed = ![url, args.repo].includes(storedUrl ?? '');
  const changed = isModified || remote_url_changed || 'changed' in relocated;
  const known = { ...relocated, before, remote_url_changed, changed, msg: isModified ? modified : undefined };
  const revision = await repository.wantedRevision(branch);
  if (task.check) {
    const after =
      revision.kind === 'other' ? ((await repository.commitOf(revision.name)) ?? revision.name) : revision.commit;
    return { ...known, after, changed: changed || before !== after, ...(await difference(repository, before, after)) };
  }
  const point = repository.step(['remote', storedUrl === undefined ? 'add' : 'set-url', '--', args.remote, url]);
  const steps = [...(remote_url_changed ? [point] : []), fetchStep(repository, revision)];
  return checkOut(repository, steps, revision, before, known);
}

export default defineModule({
  name: 'ansible.builtin.git',
  summary: 'Keep a checkout of a git repository at a branch, tag or commit.',
  notes: ['A login in an HTTP address is used, but neither shown on a command line nor stored in the checkout.'],
  args: gitArgs,
  requiredBy: { archive_prefix: ['archive'] },
  examples: [{ repo: 'https://example.org/app.git', dest: '/srv/app', version: 'v1.2.0' }],
  lock: ({ dest }) => dest,
  async plan(args, host, task) {
    const { dest, bare } = args;
    if (!dest && args.clone) throw new TaskFailure('the destination directory must be specified unless clone=no');
    if (bare && args.separate_git_dir)
      throw new TaskFailure('parameters are mutually exclusive: separate_git_dir|bare');
    for (const name of ['version', 'remote', 'refspec'] as const) plainWord(args[name] ?? '', name);
    const repository = new Repository(args.executable || (await requireProgram(host, 'git')), args, host, task);
    return rehearsed(task, async () => {
      const checkout = await repository.look();
      return checkout ? update(repository, checkout) : create(repository);
    });
  },
});
