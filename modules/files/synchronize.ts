import { resolve } from 'node:path';
import { operand } from '../../engine/module/files/index.js';
import { arg, type ArgumentsOf, defineModule, type Result, type Task, TaskFailure } from '../../engine/module/index.js';
import { baseFolder, findFile } from '../../engine/template/search.js';
import { expandHome } from '../../engine/values/local-files.js';
import { quoteWord, splitWords } from '../../engine/values/words.js';
import { commandLine, flags, lines, requireProgram, showing } from '../../engine/module/programs.js';
import { rehearsedWithDiff } from './parts/late-diff.js';

const args = {
  src: arg.str('What to copy. A folder with a last slash stands for what it holds.', { required: true }),
  dest: arg.str('Where it goes.', { required: true }),
  mode: arg.choice(['pull', 'push'], 'push copies to the host, and pull from it.', { default: 'push' }),
  archive: arg.bool('The default of recursive, links, perms, times, owner and group.', { default: true }),
  recursive: arg.bool('Copy subfolders.'),
  links: arg.bool('Copy links as links.'),
  perms: arg.bool('Keep permissions.'),
  times: arg.bool('Keep modification times.'),
  owner: arg.bool('Keep owners.'),
  group: arg.bool('Keep groups.'),
  checksum: arg.bool('Compare by content, not by size and time.', { default: false }),
  compress: arg.bool('Compress on the way.', { default: true }),
  copy_links: arg.bool('Copy what links point to.', { default: false }),
  delay_updates: arg.bool('Put all changed files in place at the end.', { default: true }),
  delete: arg.bool('Remove from dest what src lacks.', { default: false }),
  dirs: arg.bool('Copy folders without what they hold.', { default: false }),
  existing_only: arg.bool('Create no new files.', { default: false }),
  partial: arg.bool('Keep a partly copied file, to go on from.', { default: false }),
  link_dest: arg.list(arg.path(''), 'Folders whose unchanged files are hard-linked rather than copied.'),
  rsync_opts: arg.list(arg.str(''), 'More options for rsync.', { default: [] }),
  rsync_path: arg.str('The command that starts rsync on the host.'),
  rsync_timeout: arg.int('Seconds of silence after which to give up.', { default: 0 }),
  dest_port: arg.int("The SSH port, if not the host's usual one."),
  private_key: arg.str("The SSH key file, if not the host's usual one."),
  set_remote_user: arg.bool("Log in as the host's usual user. If false, ssh chooses.", { default: true }),
  use_ssh_args: arg.bool('Pass ssh_args, ssh_common_args and ssh_extra_args to ssh.', { default: false }),
  ssh_connection_multiplexing: arg.bool('Let ssh share a master connection.', { default: false }),
  verify_host: arg.bool("Check the host's key even where host_key_checking is off.", { default: false }),
};
type Args = ArgumentsOf<typeof args>;
type Login = Awaited<ReturnType<Task['login']>>;

const MARK = '<<CHANGED>>';
/** `host:path` or `rsync://...`, which say for themselves where they are. */
const ELSEWHERE = /^[^/]*:/;

function transferOptions(given: Args, check: boolean): string[] {
  const { archive } = given;
  const parts = (['recursive', 'links', 'perms', 'times', 'owner', 'group'] as const).filter(
    (name) => given[name] === !archive,
  );
  return [
    ...flags({
      '--delay-updates': given.delay_updates,
      '-F': true,
      '--compress': given.compress,
      [`--timeout=${given.rsync_timeout}`]: given.rsync_timeout,
      '--dry-run': check,
      '--delete-after': given.delete,
      '--existing': given.existing_only,
      '--checksum': given.checksum,
      '--copy-links': given.copy_links,
      '--archive': archive,
    }),
    ...parts.map((name) => (archive ? `--no-${name}` : `--${name}`)),
    ...flags({ '--dirs': given.dirs, '--partial': given.partial, '-H': given.link_dest?.length }),
    ...(given.link_dest ?? []).map((folder) => `--link-dest=${folder}`),
  ];
}

/** rsync splits this itself, and reads a doubled quote as one. */
function remoteShell(given: Args, login: Login, fromController: boolean): string {
  const port = given.dest_port ?? login.port;
  const key = given.private_key ?? (fromController ? login.privateKeyFile : undefined);
  const verify = given.verify_host || login.hostKeyChecking;
  const words = [
    ...(login.password ? ['sshpass', '-e'] : []),
    login.sshExecutable ?? 'ssh',
    ...(given.ssh_connection_multiplexing ? [] : ['-S', 'none']),
    ...(key ? ['-i', key] : []),
    ...(port ? ['-o', `Port=${port}`] : []),
    ...(login.password ? [] : ['-o', 'BatchMode=yes']),
    ...(verify ? [] : ['-o', 'StrictHostKeyChecking=no', '-o', 'UserKnownHostsFile=/dev/null']),
    ...(given.use_ssh_args ? splitWords(login.sshArgs) : []),
  ];
  return words.map((word) => (/^[^\s'"]+$/.test(word) ? word : `'${word.replaceAll("'", "''")}'`)).join(' ');
}

function remoteOptions(given: Args, login: Login, fromController: boolean, remotePath: string): string[] {
  const { become } = login;
  if (login.connection !== 'ssh')
    throw new TaskFailure(`synchronize needs an SSH connection, not ${login.connection}.`);
  if (become && !given.rsync_path && become.method !== 'sudo') {
    throw new TaskFailure(
      `synchronize cannot become by ${become.method}.`,
      {},
      { hint: 'Use sudo, or set rsync_path.' },
    );
  }
  const program = given.rsync_path ?? (become && `sudo -u ${quoteWord(become.user)} rsync`);
  return [
    `--rsh=${remoteShell(given, login, fromController)}`,
    ...(program ? [`--rsync-path=${program}`] : []),
    // Older versions of rsync hand the path to the host's shell.
    ...flags({ '--protect-args': /[^\w/.~*?@%+=,-]/.test(remotePath) }),
  ];
}

function onHost(path: string, given: Args, { user, address }: Login): string {
  if (ELSEWHERE.test(path)) return path;
  return `${given.set_remote_user && user ? `${user}@` : ''}${address.includes(':') ? `[${address}]` : address}:${path}`;
}

function onController(path: string, task: Task): string {
  if (ELSEWHERE.test(path) || path.startsWith('/')) return path;
  const found = findFile(path, 'files', task.templates) ?? resolve(baseFolder(task.templates), expandHome(path));
  return /(^|\/)\.?$/.test(path) ? `${found}/` : found;
}

export default defineModule({
  name: 'ansible.posix.synchronize',
  summary: 'Copy a tree to or from the host with rsync.',
  notes: [
    'Both ends need rsync. It logs in with the `ssh` program, and with `sshpass` if there is a password; `become` needs sudo without one.',
    "Unlike Ansible, it checks the host's key unless `host_key_checking` is off.",
  ],
  args,
  examples: [{ src: 'site/', dest: '/var/www/site', delete: true, rsync_opts: ['--exclude=.git'] }],
  async plan(given, host, task) {
    const login = await task.login();
    const remote = login.delegated
      ? host.name !== task.inventoryHostname && login.connection !== 'local'
      : !host.isLocal;
    const runner = remote && (!login.delegated || host.isLocal) ? task.controller : host;
    const pushing = given.mode === 'push';
    const [nearPath, farPath] = pushing ? [given.src, given.dest] : [given.dest, given.src];
    const near = runner.isLocal ? onController(nearPath, task) : await runner.expandPath(nearPath);
    const far = remote ? onHost(farPath, given, login) : await runner.expandPath(farPath);
    const argv = [
      await requireProgram(runner, 'rsync'),
      ...transferOptions(given, task.check),
      ...(remote && !far.startsWith('rsync://') ? remoteOptions(given, login, runner.isLocal, farPath) : []),
      ...given.rsync_opts.filter(Boolean),
      `--out-format=${MARK}%i %n%L`,
      ...(pushing ? [near, far] : [far, near]).map(operand),
    ];
    const env = remote && login.password ? { SSHPASS: login.password } : undefined;
    return rehearsedWithDiff(task, async (): Promise<Result> => {
      const { rc, stdout, stderr } = await runner.run({ argv, env, ...showing(task) });
      const cmd = commandLine(argv).replace(/'(--[\w-]+=)/g, "$1'");
      if (rc !== 0) throw new TaskFailure(stderr, { rc, cmd });
      const msg = stdout.replaceAll(MARK, '');
      // With link_dest, a leading dot marks a file that was only linked.
      const changed = lines(stdout).some(
        (line) => line.startsWith(MARK) && !(given.link_dest && line.startsWith(`${MARK}.`)),
      );
      return { changed, msg, rc, cmd, stdout_lines: lines(msg), diff: task.diff ? { prepared: msg } : undefined };
    });
  },
});
