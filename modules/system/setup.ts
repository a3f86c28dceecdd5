import { arg, defineModule } from '../../engine/module/index.js';
import { compileWildcard } from '../../engine/values/wildcard.js';
import { chosenPython } from '../../engine/module/scratch.js';
import type { Facts } from './facts/collector.js';
import { interpreter } from './facts/platform.js';
import { selectCollectors } from './facts/subsets.js';
import { survey } from './facts/survey.js';

function filtered(facts: Facts, patterns: readonly string[]): Facts {
  if (!patterns.some(Boolean)) return facts;
  const tests = patterns.flatMap((pattern) => [pattern, `ansible_${pattern}`]).map(compileWildcard);
  return Object.fromEntries(Object.entries(facts).filter(([name]) => tests.some((matches) => matches(name))));
}

export default defineModule({
  name: 'ansible.builtin.setup',
  summary: 'Gather facts about the host, in one round trip.',
  notes: [
    'Facts from facter and ohai are not gathered, and the `host` of each entry in `devices` is empty.',
    '`python`, `python_version` and `discovered_interpreter_python` are left out on a host that has no Python.',
    'macOS and the BSDs get no network, device or mount facts, and have not been tested on a real machine.',
    'Distributions other than Debian 12 are tested with their release files on a Debian machine.',
  ],
  args: {
    gather_subset: arg.list(
      arg.str(''),
      'Groups of facts, such as `network`, `hardware` or `virtual`. `!name` leaves one out; `min` comes unless left out.',
      { default: ['all'] },
    ),
    gather_timeout: arg.int('Seconds to wait for each network file system to report its size.', { default: 10 }),
    filter: arg.list(arg.str(''), 'Keep only the facts whose names match one of these shell patterns.', {
      default: [],
    }),
    fact_path: arg.path('Folder of `*.fact` files for `ansible_local`: JSON, INI, or programs that print either.', {
      default: '/etc/ansible/facts.d',
    }),
  },
  examples: [{ gather_subset: ['!all', 'network'] }, { filter: 'ansible_distribution*' }],
  async plan({ gather_subset, gather_timeout, filter, fact_path }, host, task) {
    const collectors = selectCollectors(gather_subset.length > 0 ? gather_subset : ['all']);
    const probes = new Set(collectors.flatMap((collector) => [...(collector.shares ?? []), collector]));
    const python = await chosenPython(task);
    const found = await survey(host, [...probes], {
      fact_path,
      limit: String(gather_timeout),
      python: python ?? '',
    });
    const known: Facts = {};
    const gathering = { known, factPath: fact_path, warn: (message: string) => task.warn(message) };
    for (const collector of collectors) Object.assign(known, collector.facts(found, gathering));
    const prefixed = Object.fromEntries(Object.entries(known).map(([name, value]) => [`ansible_${name}`, value]));
    const facts = filtered({ ...prefixed, gather_subset, module_setup: true }, filter);
    const discovered_interpreter_python = python ? undefined : interpreter(found)?.executable;
    return { result: { ansible_facts: { ...facts, discovered_interpreter_python } } };
  },
});
