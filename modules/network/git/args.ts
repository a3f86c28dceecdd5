import { arg, type ArgumentsOf } from '../../../engine/module/index.js';

const off = { default: false } as const;
const on = { default: true } as const;

export const gitArgs = {
  repo: arg.str('The address of the repository.', { required: true, aliases: ['name'] }),
  dest: arg.path('The folder of the checkout. Needed unless `clone` is off.'),
  version: arg.str('A branch, tag or commit.', { default: 'HEAD' }),
  remote: arg.str('The name of the remote.', { default: 'origin' }),
  refspec: arg.str('More refs to fetch.'),
  reference: arg.str('A local repository to borrow objects from.'),
  depth: arg.int('Fetch only this many commits.'),
  single_branch: arg.bool('Clone only the branch of `version`.', off),
  force: arg.bool('Discard local changes.', off),
  clone: arg.bool('Clone if there is no checkout.', on),
  update: arg.bool('Update a checkout that is there.', on),
  bare: arg.bool('Keep no working tree.', off),
  recursive: arg.bool('Check out submodules too.', on),
  track_submodules: arg.bool('Move submodules to the heads of their branches.', off),
  separate_git_dir: arg.path("Keep git's own files in this folder."),
  verify_commit: arg.bool('Require a good signature on the commit or tag.', off),
  gpg_allowlist: arg.list(arg.str(''), 'The only fingerprints to accept.', { default: [], aliases: ['gpg_whitelist'] }),
  archive: arg.path('Also write the tree to this `.zip`, `.tar`, `.tar.gz` or `.tgz` file.'),
  archive_prefix: arg.str('Put this before each path in the archive.'),
  key_file: arg.path('A private SSH key on the host.'),
  ssh_opts: arg.str('More options for ssh.'),
  accept_hostkey: arg.bool("Do not check the server's SSH key.", off),
  accept_newhostkey: arg.bool("Accept the server's SSH key if it is not yet known.", off),
  executable: arg.path('The git to run.'),
  umask: arg.raw('The umask to work under, such as `0022`.'),
};

export type GitArgs = ArgumentsOf<typeof gitArgs>;
