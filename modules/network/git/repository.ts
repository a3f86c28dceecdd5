import { unescape } from 'node:querystring';
import { type Argv, type Host, type Output, type Task, TaskFailure } from '../../../engine/module/index.js';
import { toText } from '../../../engine/values/python.js';
import { quoteWord } from '../../../engine/values/words.js';
import { commandFailure, ENGLISH, flags, lines, showing, underUmask } from '../../../engine/module/programs.js';
import type { GitArgs } from './args.js';

/** What `version` is on the remote. */
export interface Revision {
  readonly kind: 'branch' | 'tag' | 'other';
  /** For `HEAD`, the branch that it stands for. */
  readonly name: string;
  readonly commit: string;
}

const LAUNCH = `[ -z "$PLAY_SSH" ] || export GIT_SSH_COMMAND="\${GIT_SSH_COMMAND:-\${GIT_SSH:-ssh}} $PLAY_SSH"\n`;

function sshOptions({ ssh_opts, key_file, accept_hostkey, accept_newhostkey }: GitArgs): string {
  const options = flags({
    '-o StrictHostKeyChecking=no': accept_hostkey,
    '-o StrictHostKeyChecking=accept-new': accept_newhostkey,
    [`-i ${quoteWord(key_file ?? '')} -o IdentitiesOnly=yes`]: key_file,
  });
  return ssh_opts || options.length > 0 ? [ssh_opts ?? '', ...options, '-o BatchMode=yes'].join(' ') : '';
}

/** Hands git the login of an HTTP address through its environment, since a command line would show it. */
function loginEnvironment(url: URL): Record<string, string> {
  const helper = '!f() { test "$1" != get || printf "username=%s\\npassword=%s\\n" "$PLAY_USER" "$PLAY_PASSWORD"; }; f';
  const settings = ['credential.helper=', `credential.${url.origin}.helper=${helper}`];
  return {
    GIT_CONFIG_PARAMETERS: settings.map((setting) => `'${setting}'`).join(' '),
    PLAY_USER: unescape(url.username),
    PLAY_PASSWORD: unescape(url.password),
  };
}

/** A checkout on the host, which need not exist yet, and its remote. */
export class Repository {
  /** The remote's address, without any login. */
  readonly url: string;
  private readonly env: Record<string, string>;

  constructor(
    private readonly program: string,
    readonly args: GitArgs,
    readonly host: Host,
    readonly task: Task,
  ) {
    const address = /^https?:\/\/[^/]*@/.test(args.repo) ? URL.parse(args.repo) : null;
    // git takes `--depth` only from a URL.
    this.url = address ? args.repo.replace(/\/\/[^/]*@/, '//') : args.repo.replace(/^\//, 'file:///');
    this.env = {
      ...ENGLISH,
      GIT_TERMINAL_PROMPT: '0',
      PLAY_SSH: sshOptions(args),
      ...(address && loginEnvironment(address)),
    };
  }

  async attempt(words: Argv, { isInside = true } = {}): Promise<Output> {
    const { umask = null, dest } = this.args;
    const mask = typeof umask === 'number' ? umask.toString(8) : umask === null ? undefined : toText(umask);
    const { script, args } = underUmask(mask, [this.program, ...words]);
    return this.host.run({
      script: LAUNCH + script,
      args,
      cwd: isInside ? dest : undefined,
      env: this.env,
      ...showing(this.task),
    });
  }

  async git(words: Argv, options: { isInside?: boolean; failure?: string } = {}): Promise<string> {
    const output = await this.attempt(words, options);
    if (output.rc !== 0) throw commandFailure([this.program, ...words], output, options.failure);
    return output.stdout.trimEnd();
  }

  /** Nothing in a repository with no commit. */
  async commitOf(revision: string): Promise<string | undefined> {
    return (await this.attempt(['rev-parse', '-q', '--verify', `${revision}^{commit}`])).stdout.trim() || undefined;
  }

  async hasLocalChanges(): Promise<boolean> {
    return !this.args.bare && (await this.git(['status', '--porcelain', '--untracked-files=no'])) !== '';
  }

  /** The branch that the checkout is on, if `version` is `HEAD`. */
  async followedBranch(): Promise<string> {
    const isHead = this.args.version === 'HEAD' && !this.args.bare;
    return isHead ? (await this.attempt(['symbolic-ref', '-q', '--short', 'HEAD'])).stdout.trim() : '';
  }

  /** In a checkout that is on one of the remote's branches, `HEAD` means that branch. */
  async nextRevision(branch: string): Promise<Revision> {
    const followed = branch ? await this.wantedRevision(branch) : undefined;
    return followed?.kind === 'branch' ? followed : this.wantedRevision();
  }

  async wantedRevision(version = this.args.version): Promise<Revision> {
    const [branch, tag] = [`refs/heads/${version}`, `refs/tags/${version}`];
    const patterns = version === 'HEAD' ? ['HEAD'] : [branch, tag, `${tag}^{}`];
    const listed = await this.git(['ls-remote', '--symref', '--', this.url, ...patterns], { isInside: false });
    const commits = new Map(
      lines(listed)
        .filter((line) => !line.startsWith('ref:'))
        .map((line) => line.split('\t').reverse() as [string, string]),
    );
    const head = /^ref: refs\/heads\/(.*)\tHEAD$/m.exec(listed)?.[1];
    const [onBranch, tagged] = [commits.get(head ? 'HEAD' : branch), commits.get(`${tag}^{}`) ?? commits.get(tag)];
    if (onBranch) return { kind: 'branch', name: head ?? version, commit: onBranch };
    if (tagged) return { kind: 'tag', name: version, commit: tagged };
    const detached = commits.get('HEAD') ?? version;
    return { kind: 'other', name: detached, commit: detached };
  }

  async verify({ kind, name }: Revision): Promise<void> {
    const { version, gpg_allowlist } = this.args;
    const { rc, stdout, stderr } = await this.attempt(
      kind === 'tag' ? ['verify-tag', '--raw', name] : ['verify-commit', '--raw', 'HEAD'],
    );
    if (rc !== 0)
      throw new TaskFailure(`Failed to verify GPG signature of commit/tag "${version}"`, { rc, stdout, stderr });
    const signer = /VALIDSIG .* (\S+)$/m.exec(stderr)?.[1] ?? '';
    if (gpg_allowlist.length > 0 && !gpg_allowlist.includes(signer)) {
      throw new TaskFailure(`The gpg_allowlist does not include the public key "${signer}" for this commit`, {
        rc,
        stdout,
        stderr,
      });
    }
  }
}
