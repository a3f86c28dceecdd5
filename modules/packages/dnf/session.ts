import {
  type Argv,
  type Host,
  type Output,
  type Result,
  type Task,
  TaskFailure,
} from '../../../engine/module/index.js';
import { ENGLISH, lines, mustRun, showing } from '../../../engine/module/programs.js';
import { commonOptions, type DnfArgs } from './args.js';

/** A row of the table that dnf prints before it acts. */
export interface Change {
  /** The first word of its heading, such as `Installing`. */
  readonly action: string;
  readonly name: string;
  readonly nevra: string;
}

const FIRST_PROGRAM = `for program in $1; do command -v "$program" >/dev/null && { shift; exec "$program" "$@"; }; done
echo 'The host has neither dnf nor yum.' >&2; exit 127`;

// Prints + or - for each: whether a package by that name, or one that provides it, is installed.
const ARE_INSTALLED = `root=$1; shift
for spec do shift; case $spec in *.rpm) spec=$(rpm -qp --nosignature -- "$spec") ;; esac; set -- "$@" "$spec"; done
if rpm --root "$root" -q --quiet -- "$@"; then for spec do printf +; done; exit; fi
for spec do
  if rpm --root "$root" -q --quiet -- "$spec" || rpm --root "$root" -q --quiet --whatprovides -- "$spec" ||
    case $spec in *[*?]*) [ -n "$(rpm --root "$root" -qa -- "$spec")" ] ;; *) false ;; esac
  then printf +; else printf -; fi
done`;

export function parseChanges(stdout: string): Change[] {
  return stdout.split(/^(?=\S)/m).flatMap((section) => {
    const action = /^(Installing|Upgrading|Updating|Downgrading|Removing)[\w /]*:\n/.exec(section)?.[1];
    const rows = action ? [...section.matchAll(/^ (\S+)\s+(\S+)\s+(?:0:)?(\S+)\s+\S+\s+[\d.]+ +\S+ *$/gm)] : [];
    return rows.map(([, name = '', arch, version]) => ({
      action: action ?? '',
      name,
      nevra: `${name}-${version}.${arch}`,
    }));
  });
}

function failure({ rc, stdout, stderr }: Output): TaskFailure {
  const missing = [
    ...`${stdout}\n${stderr}`.matchAll(/^(?:No match for argument: (.*)|No package (.*) available\.)$/gm),
  ];
  const failures = missing.map(([, modern, old]) => `No package ${modern ?? old} available.`);
  const msg = failures.length > 0 ? 'Failed to install some of the specified packages' : stderr.trim();
  return new TaskFailure(msg, { failures, rc, results: [] });
}

/** dnf and rpm, with one task's options. */
export class Session {
  constructor(
    readonly args: DnfArgs,
    readonly host: Host,
    readonly task: Task,
  ) {}

  private run(words: Argv): Promise<Output> {
    const programs = `${{ dnf5: 'dnf5', dnf4: 'dnf-3' }[this.args.use_backend as string] ?? ''} dnf dnf5 yum`;
    const args = [programs, ...commonOptions(this.args), ...words];
    return this.host.run({ script: FIRST_PROGRAM, args, env: ENGLISH, ...showing(this.task) });
  }

  async dnf(words: Argv): Promise<string> {
    const output = await this.run(['-y', ...words]);
    if (output.rc !== 0) throw failure(output);
    return output.stdout;
  }

  /** What a command would do. */
  async rehearse(words: Argv): Promise<Change[]> {
    const output = await this.run(['--assumeno', ...words]);
    const changes = parseChanges(output.stdout);
    // Being told no is a failure to dnf.
    if (output.rc !== 0 && changes.length === 0 && !/Operation aborted/.test(output.stderr)) throw failure(output);
    return changes;
  }

  async areInstalled(specs: Argv): Promise<boolean[]> {
    if (specs.length === 0) return [];
    const { stdout } = await this.host.run({ script: ARE_INSTALLED, args: [this.args.installroot, ...specs] });
    return specs.map((_, at) => stdout[at] === '+');
  }

  /** The name of each installed package, by its full version. */
  async installed(): Promise<Map<string, string>> {
    const { stdout } = await mustRun(this.host, [
      'rpm',
      '--root',
      this.args.installroot,
      '-qa',
      '--qf',
      '%{nevra} %{name}\\n',
    ]);
    const rows = lines(stdout).map((line) => line.split(' ') as [string, string]);
    return new Map(rows.filter(([, name]) => name !== 'gpg-pubkey'));
  }

  async list(what: string): Promise<Result[]> {
    if (/^repos(itories)?$/.test(what)) {
      const ids = (await this.dnf(['-q', 'repolist'])).match(/^(?!repo id)\S+/gm) ?? [];
      return ids.map((repoid) => ({ repoid, state: 'enabled' }));
    }
    const query = ['-q', 'repoquery', '--qf', '%{name} %{epoch} %{version} %{release} %{arch} %{repoid}\n'];
    const scopes = /^(installed|available|updates|upgrades)$/.test(what)
      ? [[`--${what.replace('updates', 'upgrades')}`]]
      : [
          ['--installed', what],
          ['--available', what],
        ];
    const rows = (await Promise.all(scopes.map((scope) => this.dnf([...query, ...scope])))).flatMap(lines);
    return rows.map((row) => {
      const [name, epoch, version, release, arch, repo] = row.split(' ');
      const envra = `${epoch}:${name}-${version}-${release}.${arch}`;
      return {
        name,
        epoch,
        version,
        release,
        arch,
        repo,
        envra,
        nevra: envra,
        yumstate: repo === '@System' ? 'installed' : 'available',
      };
    });
  }
}
