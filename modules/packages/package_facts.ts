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
import { lines, mustRun } from '../../engine/module/programs.js';

interface Manager {
  readonly program: string;
  readonly list: (host: Host) => Promise<(DataObject & { name: string })[]>;
}

async function rows(host: Host, argv: readonly string[]): Promise<string[][]> {
  return lines((await mustRun(host, argv)).stdout).map((line) => line.split('\t'));
}

/** The Origin of the first list that has each installed version, by package. */
async function aptOrigins(host: Host, names: readonly string[]): Promise<Map<string, string>> {
  const [files, packages] = await Promise.all([
    mustRun(host, ['apt-cache', 'policy']),
    mustRun(host, ['apt-cache', 'policy', ...names]),
  ]);
  const byList = new Map(
    [...files.stdout.matchAll(/^ *-?\d+ (.*)\n +release (?:.*,)?o=([^,\n]*)/gm)].map(([, list, origin]) => [
      list,
      origin,
    ]),
  );
  const installed = packages.stdout.matchAll(/^([^\s:]+)\S*\n(?: .*\n)*? \*{3} .*\n +-?\d+ (.*)/gm);
  return new Map([...installed].map(([, name = '', list]) => [name, byList.get(list) ?? '']));
}

const MANAGERS: Readonly<Record<string, Manager>> = {
  apt: {
    program: 'apt-get',
    async list(host) {
      const format = '${db:Status-Status}\t${Package}\t${Version}\t${Architecture}\t${Section}\n';
      const installed = (await rows(host, ['dpkg-query', '-W', '-f', format])).filter(
        ([state = '']) => !/^(not-installed|config-files)$/.test(state),
      );
      const origins = await aptOrigins(
        host,
        installed.map(([, name = '']) => name),
      );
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
    async list(host) {
      const found = await rows(host, ['rpm', '-qa', '--qf', '%{name}\t%{version}\t%{release}\t%{epoch}\t%{arch}\\n']);
      return found.map((row) => {
        const [name = '', version, release, epoch, arch] = row.map((field) => (field === '(none)' ? 'None' : field));
        return { name, version, release, epoch, arch };
      });
    },
  },
  pacman: {
    program: 'pacman',
    async list(host) {
      const { stdout } = await mustRun(host, ['pacman', '-Qi']);
      return stdout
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
    async list(host) {
      return (await rows(host, ['apk', 'info', '-v'])).map(([line = '']) => {
        const [, name = line, version = '', release = ''] = /^(.*)-([^-]+)-([^-]+)$/.exec(line) ?? [];
        return { name, version, release };
      });
    },
  },
};
const ALIASES: Readonly<Record<string, string>> = { dnf: 'rpm', dnf5: 'rpm', yum: 'rpm', zypper: 'rpm' };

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
    const managers = [...new Set(asked)].map((source) => ({ source, ...MANAGERS[source]! }));
    const programs = await Promise.all(managers.map(({ program }) => host.which(program)));
    const usable = managers.filter((_, at) => programs[at]);
    if (usable.length === 0)
      throw new TaskFailure(
        `Could not detect a supported package manager from the following list: ${asked.join(', ')}`,
      );
    const packages = new Map<string, Dict[]>();
    for (const { source, list } of usable) {
      if (strategy === 'first' && packages.size > 0) break;
      for (const entry of await list(host)) addTo(packages, entry.name, toValue({ ...entry, source }) as Dict);
    }
    return { result: { ansible_facts: { packages } } };
  },
});
