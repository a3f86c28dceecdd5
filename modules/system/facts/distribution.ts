import { assignments, pairs } from '../parts/text.js';
import type { Collector, Facts } from './collector.js';
import type { Survey } from './survey.js';

const OS_RELEASE = '/etc/os-release';
const REDHAT_RELEASE = '/etc/redhat-release';

const FAMILIES: Record<string, readonly string[]> = {
  Debian: ['Ubuntu', 'Linux Mint', 'Kali', 'Devuan', 'Pop!_OS', 'Parrot', 'KDE neon', 'Deepin', 'OSMC'],
  RedHat: ['Fedora', 'CentOS', 'Rocky', 'AlmaLinux', 'OracleLinux', 'Amazon', 'Scientific', 'CloudLinux', 'openEuler'],
  Suse: ['SLES', 'SLED', 'SLES_SAP', 'SL-Micro', 'openSUSE Leap', 'openSUSE Tumbleweed', 'openSUSE MicroOS'],
  Darwin: ['MacOSX'],
};

/** By the `ID` in os-release. */
const DEBIAN_NAMES: Record<string, string> = {
  debian: 'Debian',
  raspbian: 'Debian',
  ubuntu: 'Ubuntu',
  linuxmint: 'Linux Mint',
  kali: 'Kali',
  devuan: 'Devuan',
  parrot: 'Parrot',
};

interface Distribution {
  name: string;
  version?: string;
  release?: string;
  minor?: string;
  /** The file that told, and the kind of file it is. */
  path?: string;
  variety?: string;
  /** The text in that file that told. */
  mark?: string;
  parsed?: boolean;
}

type OsRelease = ReturnType<typeof assignments>;

function osRelease(found: Survey): OsRelease {
  return assignments(found.value(OS_RELEASE) ?? found.value('/usr/lib/os-release'));
}

function redHat(found: Survey): Distribution | undefined {
  if (found.text('/etc/oracle-release').includes('Oracle Linux')) {
    return { name: 'OracleLinux', path: '/etc/oracle-release', variety: 'OracleLinux', mark: 'Oracle Linux' };
  }
  if (found.text('/etc/centos-release').includes('CentOS Stream')) {
    return { name: 'CentOS', path: '/etc/centos-release', variety: 'CentOS', release: 'Stream' };
  }
  const line = found.value(REDHAT_RELEASE);
  if (line === undefined) return undefined;
  const file = { path: REDHAT_RELEASE, variety: 'RedHat' };
  if (line.includes('Red Hat')) return { name: 'RedHat', mark: 'Red Hat', ...file };
  const name = line.split(' ')[0]!;
  return name === 'CentOS' ? { name, version: /\d+\.\d+/.exec(line)?.[0], ...file } : { name, ...file };
}

function debian(found: Survey, { ID = '', VERSION_ID }: OsRelease): Distribution | undefined {
  const name = Object.hasOwn(DEBIAN_NAMES, ID) ? DEBIAN_NAMES[ID] : undefined;
  if (name !== 'Debian') return name === undefined ? undefined : { name, variety: 'Debian' };
  const point = found.value('/etc/debian_version');
  const minor = /^\d+\.(\d+)/.exec(point ?? '')?.[1];
  return { name, variety: 'Debian', minor, version: ID === 'debian' ? point : VERSION_ID };
}

function fromOsRelease({ ID = '', NAME = 'OtherLinux', VERSION_ID = '' }: OsRelease): Distribution {
  const minor = VERSION_ID.split('.')[1];
  if (ID === 'amzn') return { name: 'Amazon', variety: 'Amazon', minor: minor ?? 'NA' };
  if (/suse|^sle|^sl-/.test(ID)) {
    return { name: NAME, variety: 'SUSE', release: minor ?? (ID.startsWith('sle') ? '0' : '') };
  }
  return { name: NAME, variety: 'NA' };
}

function linux(found: Survey): Distribution {
  const os = osRelease(found);
  const alpine = found.value('/etc/alpine-release');
  const specific =
    redHat(found) ??
    (found.has('/etc/arch-release')
      ? { name: 'Archlinux', path: '/etc/arch-release', variety: 'Archlinux', parsed: undefined }
      : undefined) ??
    (alpine ? { name: 'Alpine', path: '/etc/alpine-release', variety: 'Alpine', version: alpine } : undefined) ??
    debian(found, os) ??
    fromOsRelease(os);
  const codename = os.VERSION_CODENAME ?? os.UBUNTU_CODENAME ?? /\((\D+)\)/.exec(os.VERSION ?? '')?.[1];
  return {
    path: OS_RELEASE,
    parsed: true,
    ...specific,
    version: specific.version ?? os.VERSION_ID,
    release: specific.release ?? codename,
  };
}

function identify(found: Survey): Distribution {
  const { system } = found.identity;
  if (system === 'Linux') return linux(found);
  const [release = '', version] = found.text('release').split('\n');
  return system === 'Darwin'
    ? { name: 'MacOSX', release, version }
    : { name: system, release, version: /^[\d.]+/.exec(release)?.[0] };
}

export const distribution: Collector = {
  names: ['distribution', 'distribution_version', 'distribution_release', 'distribution_major_version', 'os_family'],
  minimal: true,
  files: ['/etc/*-release', '/usr/lib/os-release', '/etc/debian_version'],
  script: '[ "$system" = Linux ] || { section release; uname -r; sw_vers -productVersion; }',
  facts(found) {
    const { name, version = 'NA', release = 'NA', minor, path, variety, mark, parsed } = identify(found);
    return {
      distribution: name,
      distribution_release: release,
      distribution_version: version,
      distribution_major_version: version.split('.')[0],
      distribution_file_path: path,
      distribution_file_variety: variety,
      distribution_file_parsed: parsed,
      distribution_file_search_string: mark,
      distribution_minor_version: minor,
      os_family: Object.keys(FAMILIES).find((family) => FAMILIES[family]!.includes(name)) ?? name,
    };
  },
};

/** What Debian's `lsb_release` would print. It is a script that takes longer than all other facts together. */
function debianLsb(found: Survey): Record<string, string | undefined> {
  const { ID = '', NAME = '', PRETTY_NAME, VERSION_ID = 'n/a', VERSION_CODENAME = 'n/a' } = osRelease(found);
  const id = NAME.toLowerCase() === ID ? NAME : ID.replace(/^./, (first) => first.toUpperCase());
  return { id, description: PRETTY_NAME, release: VERSION_ID, codename: VERSION_CODENAME };
}

function lsbFields(found: Survey): Record<string, string | undefined> {
  if (found.has('debian lsb')) return debianLsb(found);
  const printed = Object.fromEntries(pairs(found.text('lsb'), ':'));
  const file = assignments(found.text('/etc/lsb-release'));
  return {
    id: printed['Distributor ID'] ?? file.DISTRIB_ID,
    description: printed.Description ?? file.DISTRIB_DESCRIPTION,
    release: printed.Release ?? file.DISTRIB_RELEASE,
    codename: printed.Codename ?? file.DISTRIB_CODENAME,
  };
}

export const lsb: Collector = {
  names: ['lsb'],
  minimal: true,
  files: distribution.files,
  script: `if ! has lsb_release; then :
    elif [ -e /etc/debian_version ]; then section 'debian lsb'
    else section lsb; lsb_release -a; fi`,
  facts(found): Facts {
    const fields = lsbFields(found);
    return { lsb: { ...fields, major_release: fields.release?.split('.')[0] } };
  },
};
