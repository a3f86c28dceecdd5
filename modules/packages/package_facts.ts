import {
  arg,
  type DataObject,
  defineModule,
  type Dict,
  type Host,
  TaskFailure,
  toValue,
} from '../../engine/module/index.js';
import { addTo } from '../../engine/support/maps.js';
import { ENGLISH, lines } from '../../engine/module/programs.js';

interface Manager {
  readonly program: string;
  /** Shell text that prints the installed packages. */
  readonly script: string;
  readonly parse: (printed: string) => (DataObject & { name: string })[];
}

function rows(printed: string): string[][] {
  return lines(printed).map((line) => line.split('\t'));
}

/** Its three parts are set apart by lines of `==`. */
const LIST_DEBS = `format='\${db:Status-Status}\\t\${Package}\\t\${Version}\\t\${Architecture}\\t\${Section}\\n'
all=$(dpkg-query -W -f "$format") && printf '%s\\n==\\n' "$all" && apt-cache policy && echo == &&
  apt-cache policy $(printf '%s\\n' "$all" | awk '$1 != "not-installed" && $1 != "config-files" { print $2 }')`;

/** The Origin of the first list that has each installed version, by package. */
function aptOrigins(files: string, packages: string): Map<string, string> {
  const byList = new Map(
    [...files.matchAll(/^ *-?\d+ (.*)\n +release (?:.*,)?o=([^,\n]*)/gm)].map(([, list, origin]) => [list, origin]),
  );
  const installed = packages.matchAll(/^([^\s:]+)\S*\n(?: .*\n)*? \*{3} .*\n +-?\d+ (.*)/gm);
  return new Map([...installed].map(([, name = '', list]) => [name, byList.get(list) ?? '']));
}

const MANAGERS: Readonly<Record<string, Manager>> = {
  apt: {
    program: 'apt-get',
    script: LIST_DEBS,
    parse(printed) {
      const [all = '', files = '', packages = ''] = printed.split(/^==$/m);
      const installed = rows(all).filter(([state = '']) => !/^(not-installed|config-files)$/.test(state));
      const origins = aptOrigins(files, packages);
      return installed.map(([, name = '', version, arch, category]) => ({
        name,
        version,
        arch,
        category,
        origin: origins.get(name) ?? '',
      }));
    },
  },
  rpm: {
    program: 'rpm',
    script: "rpm -qa --qf '%{name}\t%{version}\t%{release}\t%{epoch}\t%{arch}\\n'",
    parse(printed) {
      return rows(printed).map((row) => {
        const [name = '', version, release, epoch, arch] = row.map((field) => (field === '(none)' ? 'None' : field));
        return { name, version, release, epoch, arch };
      });
    },
  },
  pacman: {
    program: 'pacman',
    script: 'pacman -Qi',
    parse(printed) {
      return printed
        .trim()
        .split('\n\n')
        .map((block) => {
          const field = (label: string): string => new RegExp(`^${label} +: (.*)`, 'm').exec(block)?.[1] ?? '';
          const provides =
            field('Provides') === 'None'
              ? null
              : field('Provides')
                  .split(/ +/)
                  .map((item) => item.replace(/=.*/, ''));
          return { name: field('Name'), version: field('Version'), arch: field('Architecture'), provides };
        });
    },
  },
  apk: {
    program: 'apk',
    script: 'apk info -v',
    parse(printed) {
      return rows(printed).map(([line = '']) => {
        const [, name = line, version = '', release = ''] = /^(.*)-([^-]+)-([^-]+)$/.exec(line) ?? [];
        return { name, version, release };
      });
    },
  },
};
const ALIASES: Readonly<Record<string, string>> = { dnf: 'rpm', dnf5: 'rpm', yum: 'rpm', zypper: 'rpm' };

/** Asks each manager that the host has, in one round trip. With `isFirst`, it stops at one that has packages. */
async function listings(sources: readonly string[], isFirst: boolean, host: Host): Promise<[string, string][]> {
  const parts = sources.map((source) => {
    const { program, script } = MANAGERS[source]!;
    return `if command -v ${program} >/dev/null; then
      printf '\\0%s\\0' ${source}; listed=$(${script}) || exit; printf '%s\\n' "$listed"
      [ -z "$1" ] || [ -z "$listed" ] || exit 0
    fi`;
  });
  const script = ['PATH=$PATH:/sbin:/usr/sbin:/usr/local/sbin', ...parts].join('\n');
  const { rc, stdout, stderr } = await host.run({ script, args: [isFirst ? 'first' : ''], env: ENGLISH });
  if (rc !== 0) throw new TaskFailure(stderr.trimEnd(), { rc, stderr });
  return [...stdout.matchAll(/\0(\w+)\0([^\0]*)/g)].map(([, source = '', printed = '']) => [source, printed]);
}

export default defineModule({
  name: 'ansible.builtin.package_facts',
  summary: 'List the installed packages in `ansible_facts.packages`.',
  notes: ['It knows apt, rpm, pacman and apk, and not pkg, pkg_info or portage. apk has not been tested.'],
  args: {
    manager: arg.list(arg.str(''), 'The package managers to ask.', { default: ['auto'] }),
    strategy: arg.choice(['first', 'all'], 'Stop at the first manager that has packages, or ask all.', {
      default: 'first',
    }),
  },
  examples: [{ manager: ['auto'] }],
  async plan({ manager, strategy }, host) {
    const asked = manager
      .map((name) => name.toLowerCase())
      .flatMap((name) => (name === 'auto' ? Object.keys(MANAGERS) : [ALIASES[name] ?? name]));
    const unknown = asked.filter((name) => !Object.hasOwn(MANAGERS, name));
    if (unknown.length > 0) throw new TaskFailure(`Unsupported package managers requested: ${unknown.join(', ')}`);
    const usable = await listings([...new Set(asked)], strategy === 'first', host);
    if (usable.length === 0)
      throw new TaskFailure(
        `Could not detect a supported package manager from the following list: ${asked.join(', ')}`,
      );
    const packages = new Map<string, Dict[]>();
    for (const [source, printed] of usable) {
      for (const entry of MANAGERS[source]!.parse(printed))
        addTo(packages, entry.name, toValue({ ...entry, source }) as Dict);
    }
    return { result: { ansible_facts: { packages } } };
  },
});
