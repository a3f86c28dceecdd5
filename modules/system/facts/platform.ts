import { lines } from '../../../engine/module/programs.js';
import { words } from '../parts/text.js';
import type { Collector, Facts } from './collector.js';
import type { Survey } from './survey.js';

/** Names the host as a resolver would, reading /etc/hosts with built-ins where that is enough. */
const SCRIPT = `
section uname
for part in hostname:n osrelease:r version:v arch:m; do
  read -r value <"/proc/sys/kernel/\${part%:*}" || value=$(uname "-\${part#*:}")
  printf '%s\\n' "$value"
  [ "$part" != hostname:n ] || node=$value
done
section names
address=
while read -r first rest; do
  case $first in '#'*) continue ;; esac
  case " \${rest%%#*} " in *[[:space:]]"$node"[[:space:]]*) address=$first; break ;; esac
done </etc/hosts
if [ "$address" ]; then
  while read -r first rest; do
    [ "$first" != "$address" ] || { printf '%s\\n' "$first \${rest%%#*}"; break; }
  done </etc/hosts
elif address=$(getent ahosts "$node"); then
  getent hosts "\${address%% *}"
fi
`;

/** `python -V` ends before the interpreter is set up, so it costs no more than any small program. */
const PYTHON_SCRIPT = String.raw`
section python
for name in "$python" python3.14 python3.13 python3.12 python3.11 python3.10 python3.9 /usr/bin/python3 python3; do
  # Without the developer tools, a Mac's python3 only opens an installer.
  [ "$system" = Darwin ] && [ "$(command -v "$name")" = /usr/bin/python3 ] && ! xcode-select -p >/dev/null && continue
  [ "$name" ] && has "$name" && "$name" -V && command -v "$name" && break
done
`;

const RELEASE_LEVELS: Record<string, string> = { a: 'alpha', b: 'beta', rc: 'candidate' };

export function interpreter(found: Survey): { executable: string; text: string; parts: RegExpExecArray } | undefined {
  const [banner = '', executable] = lines(found.text('python'));
  const parts = /(\d+)\.(\d+)\.(\d+)(?:(a|b|rc)(\d+))?/.exec(banner);
  return parts && executable ? { executable, text: parts[0], parts } : undefined;
}

const pythonProbe = { script: PYTHON_SCRIPT };

export const python: Collector = {
  names: ['python'],
  minimal: true,
  shares: [pythonProbe],
  facts(found) {
    const { executable, parts } = interpreter(found) ?? {};
    if (!parts) return {};
    const [major, minor, micro] = parts.slice(1, 4).map(Number);
    const version = {
      major,
      minor,
      micro,
      releaselevel: RELEASE_LEVELS[parts[4] ?? ''] ?? 'final',
      serial: Number(parts[5] ?? 0),
    };
    return {
      python: { version, version_info: Object.values(version), executable, has_sslcontext: true, type: 'cpython' },
    };
  },
};

function architecture(machine: string, found: Survey): Facts {
  const has64BitLibraries = ['/lib64', '/lib/ld-musl-x86_64.so.1', '/lib/ld-musl-aarch64.so.1'].some((path) =>
    found.has(path),
  );
  const is32BitUserland =
    !has64BitLibraries && ['/lib/ld-linux.so.2', '/lib/ld-linux-armhf.so.3'].some((path) => found.has(path));
  const bits = /64|s390x/.test(machine) && !is32BitUserland ? '64' : '32';
  const isIntel32 = /^i[3-6]86$/.test(machine);
  return {
    architecture: isIntel32 ? 'i386' : machine,
    userspace_bits: bits,
    userspace_architecture: machine === 'x86_64' || isIntel32 ? (bits === '64' ? 'x86_64' : 'i386') : undefined,
  };
}

export const nameProbe = { script: SCRIPT };

export function nameFacts(found: Survey): Record<'fqdn' | 'hostname' | 'nodename' | 'domain', string> {
  const nodename = found.text('uname').split('\n')[0]!;
  const names = words(found.text('names')).slice(1);
  const fqdn = names.find((name) => name.includes('.')) ?? names[0] ?? nodename;
  return { fqdn, hostname: nodename.split('.')[0]!, nodename, domain: fqdn.split('.').slice(1).join('.') };
}

export const platform: Collector = {
  names: ['platform', 'system', 'kernel', 'kernel_version', 'machine', 'python_version', 'architecture', 'machine_id'],
  minimal: true,
  files: ['/var/lib/dbus/machine-id', '/etc/machine-id'],
  paths: ['/lib64', '/lib/ld-*'],
  shares: [nameProbe, pythonProbe],
  facts(found) {
    const [, kernel, kernel_version, machine = ''] = found.text('uname').split('\n');
    return {
      system: found.identity.system,
      kernel,
      kernel_version,
      machine,
      python_version: interpreter(found)?.text,
      ...nameFacts(found),
      ...architecture(machine, found),
      machine_id: found.value('/var/lib/dbus/machine-id') ?? found.value('/etc/machine-id'),
    };
  },
};
