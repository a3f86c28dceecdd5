import { runSteps } from '../../../engine/module/carry-out.js';
import { type Argv, type Result, type Step, TaskFailure } from '../../../engine/module/index.js';
import { flags } from '../../../engine/module/programs.js';
import type { Repository, Revision } from './repository.js';

/** A commit that no ref names may lie at any depth, unless `refspec` leads to it. */
function depthOption({ args, task }: Repository, { kind }: Revision): Argv {
  if (!args.depth) return [];
  if (kind !== 'other' || args.refspec) return [`--depth=${args.depth}`];
  task.warn(
    'Ignoring depth argument. Shallow clones are only available for HEAD, branches, tags or in combination with refspec.',
  );
  return [];
}

export function cloneSteps(repository: Repository, revision: Revision, dest: string): Step[] {
  const { bare, remote, single_branch, reference, separate_git_dir, refspec } = repository.args;
  const depth = depthOption(repository, revision);
  const options = flags({
    [bare ? '--bare' : `--origin=${remote}`]: true,
    '--single-branch': single_branch,
    [`--branch=${revision.name}`]: (single_branch || depth.length > 0) && revision.kind !== 'other',
    [`--reference=${reference}`]: reference,
    [`--separate-git-dir=${separate_git_dir}`]: separate_git_dir,
  });
  return [
    repository.step(['clone', ...options, ...depth, '--', repository.url, dest], { isInside: false }),
    ...(bare && remote !== 'origin' ? [repository.step(['remote', 'add', remote, repository.url])] : []),
    ...(refspec ? [repository.step(['fetch', ...depth, remote, refspec])] : []),
  ];
}

export function fetchStep(repository: Repository, revision: Revision): Step {
  const { bare, remote, refspec, force, single_branch } = repository.args;
  const depth = depthOption(repository, revision);
  const heads = (name: string): string => `+refs/heads/${name}:refs/${bare ? 'heads' : `remotes/${remote}`}/${name}`;
  const tags = (name: string): string => `+refs/tags/${name}:refs/tags/${name}`;
  const named = { branch: [heads(revision.name)], tag: [tags(revision.name)], other: [] }[revision.kind];
  const isNarrow = depth.length > 0 || (single_branch && named.length > 0);
  const refspecs = [...(isNarrow ? named : [heads('*'), tags('*')]), ...(refspec ? [refspec] : [])];
  return {
    ...repository.step(['fetch', ...depth, ...flags({ '--force': force }), remote, ...refspecs]),
    onFailure: ({ stdout, stderr }) => ({ msg: `Failed to download remote objects and refs: ${stdout} ${stderr}` }),
  };
}

export function switchStep(repository: Repository, { kind, name }: Revision): Step {
  const target = kind === 'branch' ? ['-B', name, `refs/remotes/${repository.args.remote}/${name}`] : [name];
  return repository.step(['checkout', '--force', ...target], { failure: `Failed to checkout ${name}` });
}

/** Whether any submodule moved. */
export async function updateSubmodules(repository: Repository): Promise<boolean> {
  const { track_submodules, force } = repository.args;
  const status = ['submodule', 'status', '--recursive'];
  const update = ['update', '--init', '--recursive', ...flags({ '--remote': track_submodules, '--force': force })];
  const commands = [status, ['submodule', 'sync', '--recursive'], ['submodule', ...update], status];
  const outputs = await runSteps(
    commands.map((words) => repository.step(words)),
    repository.host,
  );
  return outputs[0]!.stdout !== outputs.at(-1)!.stdout;
}

// Exits with 100 if the archive is already as it should be.
const REPLACE = 'if cmp -s "$1" "$2"; then rm -f "$1"; exit 100; fi; mv -f "$1" "$2"';

/** Whether the archive changed. */
export async function writeArchive(repository: Repository, path: string, revision: string): Promise<boolean> {
  const format = /\.(zip|tar|tar\.gz|tgz)$/.exec(path)?.[1];
  if (!format) throw new TaskFailure(`Unable to get file extension from archive file name : ${path}`);
  const { archive_prefix: prefix, dest } = repository.args;
  const fresh = `${path}.play-new`;
  await repository.git([
    'archive',
    `--format=${format}`,
    `--output=${fresh}`,
    ...flags({ [`--prefix=${prefix}`]: prefix }),
    revision,
  ]);
  const { rc, stderr } = await repository.host.run({ script: REPLACE, args: [fresh, path], cwd: dest });
  if (rc !== 0 && rc !== 100) throw new TaskFailure(`Failed to move ${fresh} to ${path}: ${stderr.trim()}`);
  return rc === 0;
}

const RELOCATE = `now=$(git rev-parse --absolute-git-dir) || exit
[ ! "$now" -ef "$1" ] || exit 0
[ ! -e "$1" ] || { echo "Separate-git-dir directory $1 already exists." >&2; exit 1; }
git init -q --separate-git-dir "$1" && printf %s "$now"`;

export async function relocate({ host, args }: Repository, folder: string): Promise<Result> {
  const { rc, stdout, stderr } = await host.run({ script: RELOCATE, args: [folder], cwd: args.dest });
  if (rc !== 0) throw new TaskFailure(stderr.trim());
  return stdout ? { changed: true, git_dir_before: stdout, git_dir_now: folder } : {};
}
