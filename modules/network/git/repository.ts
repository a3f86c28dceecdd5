import { unescape } from 'node:querystring';
import {
  type Argv,
  type Host,
  type Output,
  type Script,
  type Step,
  type Task,
  TaskFailure,
} from '../../../engine/module/index.js';
import { operand } from '../../../engine/module/files/index.js';
import { toText } from '../../../engine/values/python.js';
import { quoteWord } from '../../../engine/values/words.js';
import {
  commandFailure,
  ENGLISH,
  failureResult,
  flags,
  lines,
  showing,
  underUmask,
} from '../../../engine/module/programs.js';
import type { GitArgs } from './args.js';

/** What `version` is on the remote. */
export interface Revision {
  readonly kind: 'branch' | 'tag' | 'other';
  /** For `HEAD`, the branch that it stands for. */
  readonly name: string;
  readonly commit: string;
}

/** A checkout that exists. */
export interface Checkout {
  /** Nothing in a repository with no commit. */
  readonly before: string | undefined;
  readonly isModified: boolean;
  readonly storedUrl: string | undefined;
  /** The branch that it is on, if `version` is `HEAD`. */
  readonly branch: string | undefined;
}

const LAUNCH = `[ -z "$PLAY_SSH" ] || export GIT_SSH_COMMAND="\${GIT_SSH_COMMAND:-\${GIT_SSH:-ssh}} $PLAY_SSH"\n`;

const IF_PRESENT = '[ -e "$1" ] || [ -L "$1" ] || exit 0; cd -P "$2" || exit; shift 2\n';
const STATUS = ['status', '--porcelain', '--untracked-files=no'];
const HAS_OUTPUT = 100;

function failIfAnyOutput(script: string): string {
  return `output=$(${script}) || exit; printf %s "$output"; [ -z "$output" ] || exit ${HAS_OUTPUT}`;
}

function commitWords(revision: string): Argv {
  return ['rev-parse', '-q', '--verify', `${revision}^{commit}`];
}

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
  /** The remote's refs, if `look` has asked for them. */
  private listed: Output | undefined;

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

  private launch(words: Argv): Required<Pick<Script, 'script' | 'args' | 'env'>> {
    const { umask = null } = this.args;
    const mask = typeof umask === 'number' ? umask.toString(8) : umask === null ? undefined : toText(umask);
    const { script, args = [] } = underUmask(mask, [this.program, ...words]);
    return { script: LAUNCH + script, args, env: this.env };
  }

  private failure(words: Argv, output: Output): TaskFailure {
    return commandFailure([this.program, ...words], output);
  }

  step(words: Argv, { isInside = true, failure }: { isInside?: boolean; failure?: string } = {}): Script & Step {
    return {
      ...this.launch(words),
      cwd: isInside ? this.args.dest : undefined,
      ...showing(this.task),
      onFailure: (output) => failureResult([this.program, ...words], output, failure),
    };
  }

  attempt(words: Argv): Promise<Output> {
    return this.host.run(this.step(words));
  }

  async git(words: Argv): Promise<string> {
    const output = await this.attempt(words);
    if (output.rc !== 0) throw this.failure(words, output);
    return output.stdout.trimEnd();
  }

  /** Nothing in a repository with no commit. */
  async commitOf(revision: string): Promise<string | undefined> {
    return (await this.attempt(commitWords(revision))).stdout.trim() || undefined;
  }

  /** A question that is put only if there is a checkout, since git would otherwise answer for a folder above. */
  private ifPresent(words: Argv, wrap = (script: string): string => script): Script {
    const { script, args, env } = this.launch(words);
    return { script: IF_PRESENT + wrap(script), args: [this.mark, operand(this.args.dest ?? ''), ...args], env };
  }

  private get mark(): string {
    const { dest, bare } = this.args;
    return dest ? `${dest}/${bare ? 'config' : '.git'}` : '';
  }

  private get listWords(): Argv {
    const { version } = this.args;
    const named = [`refs/heads/${version}`, `refs/tags/${version}`, `refs/tags/${version}^{}`];
    return ['ls-remote', '--symref', '--', this.url, ...(version === 'HEAD' ? ['HEAD', 'refs/heads/*'] : named)];
  }

  /** Reads the checkout and, unless it is clear that this will not be needed, the remote, in one round trip. */
  async look(): Promise<Checkout | undefined> {
    const { args, host } = this;
    const ask = (...words: Argv): Promise<Output> => host.run(this.ifPresent(words));
    const status = this.ifPresent(STATUS, args.force ? undefined : failIfAnyOutput);
    const listing = args.update ? [this.step(this.listWords, { isInside: false })] : [];
    const [exists, head, stored, branch, outputs] = await Promise.all([
      this.mark && host.stat(this.mark),
      ask(...commitWords('HEAD')),
      ask('config', '--get', `remote.${args.remote}.url`),
      args.version === 'HEAD' && !args.bare ? ask('symbolic-ref', '-q', '--short', 'HEAD') : undefined,
      host.runUntilFailure(args.bare ? listing : [status, ...listing]),
    ]);
    const changes = args.bare ? undefined : outputs.shift();
    this.listed = outputs[0];
    if (!exists) return undefined;
    if (changes && changes.rc !== 0 && changes.rc !== HAS_OUTPUT) throw this.failure(STATUS, changes);
    return {
      before: head.stdout.trim() || undefined,
      isModified: Boolean(changes?.stdout.trim()),
      storedUrl: stored.rc === 0 ? stored.stdout.trim() : undefined,
      branch: branch?.stdout.trim(),
    };
  }

  /** In a checkout that has `followed` one of the remote's branches, `HEAD` means that branch. */
  async wantedRevision(followed?: string): Promise<Revision> {
    const { version } = this.args;
    const listed = this.listed ?? (await this.host.run(this.step(this.listWords, { isInside: false })));
    if (listed.rc !== 0) throw this.failure(this.listWords, listed);
    const commits = new Map(
      lines(listed.stdout)
        .filter((line) => !line.startsWith('ref:'))
        .map((line) => line.split('\t').reverse() as [string, string]),
    );
    const ahead = followed && commits.get(`refs/heads/${followed}`);
    if (ahead) return { kind: 'branch', name: followed, commit: ahead };
    const head = /^ref: refs\/heads\/(.*)\tHEAD$/m.exec(listed.stdout)?.[1];
    const onBranch = commits.get(head ? 'HEAD' : `refs/heads/${version}`);
    if (onBranch) return { kind: 'branch', name: head ?? version, commit: onBranch };
    const tagged = commits.get(`refs/tags/${version}^{}`) ?? commits.get(`refs/tags/${version}`);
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
