import { defineModule, type Host } from '../../engine/module/index.js';
import { lines } from '../../engine/module/programs.js';
import { type Probe, type Survey, survey } from './facts/survey.js';
import { words } from './parts/text.js';

type Service = { name: string; state: string; status?: string; source: string };

/** The init scripts are asked while systemd is, and their answers wait in the pipe. A pattern halves systemd's work. */
const PROBE: Probe = {
  script: `export LC_ALL=C
    if has rc-status; then section openrc; rc-status --nocolor --servicelist; section levels; rc-update show
    elif has service && ! has chkconfig; then section sysv; service --status-all 2>&1; fi | {
      if has systemctl && [ -d /run/systemd/system ]; then
        section units; systemctl list-units --no-pager --no-legend --plain --type service --all
        files=$(systemctl list-unit-files --no-pager --no-legend --type service --all '*.service')
        section files; printf '%s\\n' "$files"
        set -f; set -- $(printf '%s\\n' "$files" | awk '$2 == "alias" && $1 !~ /@\\./ { print $1 }')
        [ $# = 0 ] || { section aliases; systemctl is-active -- "$@"; }
      fi </dev/null
      cat
    }`,
};

const FAULTS = ['not-found', 'masked', 'failed'];

function initScripts(found: Survey): Service[] {
  const levels = new Map(
    lines(found.text('levels'))
      .map(words)
      .map(([name, , level]) => [name, level]),
  );
  return [
    ...[...found.text('sysv').matchAll(/^ *\[ (.) \] +(\S+)$/gm)].map(([, sign, name = '']) => {
      return { name, state: sign === '+' ? 'running' : 'stopped', source: 'sysv' };
    }),
    ...[...found.text('openrc').matchAll(/^ *(\S+) +\[ *(\w+)/gm)].map(([, name = '', state = '']) => {
      return { name, state, status: levels.get(name), source: 'openrc' };
    }),
  ];
}

async function units(found: Survey, host: Host): Promise<Service[]> {
  const files = new Map(
    lines(found.text('files'))
      .map(words)
      .map(([name = '', status]) => [name, status]),
  );
  const loaded = lines(found.text('units'))
    .map(words)
    .map(([name = '', load = '', active = '', sub = '']) => ({
      name,
      state: sub === 'running' ? 'running' : 'stopped',
      status: [load, active].find((word) => FAULTS.includes(word)) ?? files.get(name) ?? active,
      source: 'systemd',
    }));
  const aliases = [...files.keys()].filter((name) => files.get(name) === 'alias' && !name.includes('@.'));
  for (const { name } of loaded) files.delete(name);
  const named = [...files.keys()].filter((name) => !name.includes('@.'));
  // Asking loads a unit, which is slow. One that is not loaded is inactive unless it is an alias, which old systemd does not mark.
  const asked = aliases.length > 0 ? aliases : named;
  const answers = lines(
    aliases.length > 0 || asked.length === 0
      ? found.text('aliases')
      : (await host.run(['systemctl', 'is-active', '--', ...asked])).stdout,
  );
  const states = new Map(named.map((name) => [name, 'inactive']));
  asked.forEach((name, index) => states.set(name, answers[index] ?? 'unknown'));
  return [
    ...loaded,
    ...[...files].map(([name, status]) => ({ name, state: states.get(name) ?? 'unknown', status, source: 'systemd' })),
  ];
}

export default defineModule({
  name: 'ansible.builtin.service_facts',
  summary: "List the host's services and their states in the fact `services`.",
  notes: ['For systemd, Debian-style init scripts and OpenRC. OpenRC has not been tested on a real machine.'],
  args: {},
  examples: [{}],
  async plan(_, host) {
    const found = await survey(host, [PROBE]);
    const services = [...initScripts(found), ...(await units(found, host))];
    if (services.length === 0) {
      return {
        result: {
          skipped: true,
          msg: 'Failed to find any services. This can be due to privileges or some other configuration issue.',
        },
      };
    }
    return {
      result: { ansible_facts: { services: Object.fromEntries(services.map((service) => [service.name, service])) } },
    };
  },
});
