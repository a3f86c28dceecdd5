import { type Host, type Output, TaskFailure } from '../../../engine/module/index.js';
import { compileWildcard } from '../../../engine/values/wildcard.js';
import { ENGLISH, lines, mustRun, plainWord } from '../../../engine/module/programs.js';

export interface Spec {
  readonly text: string;
  /** With its `:architecture`, if it was given one. */
  readonly name: string;
  readonly operator?: string;
  readonly version?: string;
}

export interface Status {
  readonly version: string;
  /** dpkg's word, such as `installed` or `config-files`. */
  readonly state: string;
}

export interface Offer {
  readonly candidate: string | undefined;
  readonly versions: readonly string[];
}

export interface Standing {
  readonly status: Map<string, Status>;
  /** Absent if they have not been read. */
  readonly offers?: Map<string, Offer>;
}

const WILDCARD = /[*?[\]!]/;
const headings = (names: readonly string[]): string[] => names.map((name) => `-ePackage: ${name.replace(/:.*/, '')}`);

// grep is several times quicker than dpkg-query, which is needed only while dpkg has changes yet to be merged in.
// A package's Status, Architecture and Version are among its first 15 fields.
const READ_STATUS = `for pending in /var/lib/dpkg/updates/[0-9]*; do [ ! -e "$pending" ] || exec dpkg-query -s; done
LC_ALL=C exec grep -xF -A15 "$@" /var/lib/dpkg/status`;

// Follows that with what the lists offer from the release "$1", unless all of the packages seem to be installed.
const READ_STATUS_AND_OFFERS = `release=$1; shift
status=$(for name do shift; set -- "$@" "-ePackage: \${name%%:*}"; done; ${READ_STATUS})
[ $? -le 1 ] || exit 2
printf '%s\\n' "$status"
set -f; count=$# names=" $* " IFS='
'
for line in $status; do
  case $line in
    'Package: '*) name=\${line#* } ;;
    'Status: '*' installed') case $names in *" $name "* | *" $name:"*) count=$((count - 1)) ;; esac ;;
  esac
done
[ "$count" -le 0 ] || { offers=$(apt-cache \${release:+-t} \${release:+"$release"} policy "$@") && printf '\\0%s\\n' "$offers"; } || :`;

export function parseSpec(given: string): Spec {
  const text = plainWord(given.trim(), 'package');
  const [name = '', operator, version, ...rest] = text.split(/(>?=)/);
  if (rest.length > 0) throw new TaskFailure(`invalid package spec: ${text}`);
  return { text, name, operator, version };
}

export async function expandWildcards(host: Host, specs: readonly Spec[]): Promise<readonly Spec[]> {
  if (!specs.some(({ name }) => WILDCARD.test(name))) return specs;
  const names = lines((await mustRun(host, ['apt-cache', 'pkgnames'])).stdout).sort();
  return specs.flatMap((spec) => {
    if (!WILDCARD.test(spec.name)) return [spec];
    const matching = names.filter(compileWildcard(spec.name));
    if (matching.length === 0) throw new TaskFailure(`No package(s) matching '${spec.name}' available`);
    return matching.map((name) => ({ ...spec, name, text: name + spec.text.slice(spec.name.length) }));
  });
}

/** What dpkg knows of packages, by `name` and by `name:architecture`. */
export async function readStatus(host: Host, names: readonly string[]): Promise<Map<string, Status>> {
  if (names.length === 0) return new Map();
  return parseStatus(await host.run({ script: READ_STATUS, args: headings(names) }));
}

/** `readStatus` and, if a package has to be installed, `readOffers`, in one round trip. */
export async function readForInstall(
  host: Host,
  names: readonly string[],
  release: string | undefined,
): Promise<Standing> {
  const args = [release ?? '', ...new Set(names)];
  const { rc, stdout: all, stderr } = await host.run({ script: READ_STATUS_AND_OFFERS, args, env: ENGLISH });
  const [stdout = '', offered] = all.split('\0');
  return {
    status: parseStatus({ rc, stdout, stderr }),
    offers: offered === undefined ? undefined : parseOffers(offered),
  };
}

function parseStatus({ rc, stdout, stderr }: Omit<Output, 'bytes'>): Map<string, Status> {
  if (rc > 1) throw new TaskFailure(`Could not read the installed packages, which needs dpkg: ${stderr.trim()}`);
  const found = new Map<string, Status>();
  for (const paragraph of stdout.split(/^(?=Package: )/m)) {
    const [name = '', architecture, state, version] = ['Package:', 'Architecture:', 'Status: .*', 'Version:'].map(
      (field) => {
        return new RegExp(`^${field} (.*)`, 'm').exec(paragraph)?.[1];
      },
    );
    // What follows a short paragraph is the mere start of the next one.
    if (!architecture || !state || !version) continue;
    found.set(`${name}:${architecture}`, { state, version });
    if (found.get(name)?.state !== 'installed') found.set(name, { state, version });
  }
  return found;
}

/** A package for all architectures answers to any one's name. */
export function statusOf(status: ReadonlyMap<string, Status>, name: string): Status | undefined {
  return status.get(name) ?? status.get(name.replace(/:.*/, ':all'));
}

export function installedVersion(status: Status | undefined): string | undefined {
  return status && /^(installed|triggers-)/.test(status.state) ? status.version : undefined;
}

/** What the package lists offer. A name that they do not know is left out. */
export async function readOffers(host: Host, names: readonly string[], release?: string): Promise<Map<string, Offer>> {
  if (names.length === 0) return new Map();
  return parseOffers(
    (await mustRun(host, ['apt-cache', ...(release ? ['-t', release] : []), 'policy', ...names])).stdout,
  );
}

function parseOffers(stdout: string): Map<string, Offer> {
  const offers = new Map<string, Offer>();
  for (const block of stdout.split(/^(?=\S)/m)) {
    const versions = [...block.matchAll(/^ (?:\*{3}| {3}) (\S+) -?\d+/gm)].map(([, version = '']) => version);
    offers.set(/^(\S+):$/m.exec(block)?.[1] ?? '', { candidate: /Candidate: ([^(\s]+)/.exec(block)?.[1], versions });
  }
  return offers;
}

/** The virtual names that installed packages answer to. */
export async function readProvided(host: Host): Promise<Set<string>> {
  const { stdout } = await mustRun(host, ['dpkg-query', '-W', '-f', '${db:Status-Status},${Provides}\\n']);
  const installed = lines(stdout).filter((line) => line.startsWith('installed,'));
  return new Set(installed.flatMap((line) => line.match(/(?<=, ?)[^\s,]+/g) ?? []));
}

/** Those of `names` that were installed only as dependencies. */
export async function readAutomatic(host: Host, names: readonly string[]): Promise<string[]> {
  if (names.length === 0) return [];
  const { stdout } = await host.run(['grep', '-sxF', '-A2', ...headings(names), '/var/lib/apt/extended_states']);
  return [...stdout.matchAll(/^Package: (.*)\n.*\nAuto-Installed: 1/gm)].map(([, name = '']) => name);
}

export async function isAtLeast(host: Host, version: string | undefined, least: string): Promise<boolean> {
  return version !== undefined && (await host.run(['dpkg', '--compare-versions', '--', version, 'ge', least])).rc === 0;
}
