import { carryOut } from '../../engine/module/carry-out.js';
import {
  arg,
  defineModule,
  type Host,
  isDict,
  sourceText,
  type Task,
  TaskFailure,
  toValue,
  type Value,
} from '../../engine/module/index.js';
import { hostVariable } from '../../engine/module/scratch.js';
// oxlint-disable-next-line no-restricted-imports -- It acts on a fact that `setup` gathers.
import { isPackageManager } from '../system/facts/managers.js';
import { packageLock } from './parts/lock.js';

/** The fact names a module to run, so a host may only choose among the package managers. */
function managerIn(facts: Value | undefined): string | undefined {
  const name = isDict(facts) ? sourceText(facts.get('pkg_mgr') ?? facts.get('ansible_pkg_mgr')) : undefined;
  return name === 'yum' || isPackageManager(name) ? name : undefined;
}

async function managerOf(host: Host, task: Task): Promise<string | undefined> {
  const { scope } = task.templates;
  const found = task.shared('package-managers', () => new Map<string, string | undefined>());
  // The facts in scope are not those of a host that the task is delegated to.
  const own = host.name === task.inventoryHostname ? managerIn(scope.get('ansible_facts')) : undefined;
  const known = (await hostVariable(task, 'ansible_package_use')) ?? own ?? found.get(host.name);
  if (known) return known;
  const setup = await task.planModule('ansible.builtin.setup', { gather_subset: ['!all', '!min', 'pkg_mgr'] });
  found.set(host.name, managerIn(toValue((await carryOut(setup, host, false))['ansible_facts'])));
  return found.get(host.name);
}

export default defineModule({
  name: 'ansible.builtin.package',
  summary: "Install and remove packages with the host's own manager, which gets all other arguments.",
  args: {
    name: arg.raw('A package, or a list of them.'),
    state: arg.str('`present`, `absent`, or another state that the manager knows.'),
    use: arg.str('The module to use, such as `apt`.', { default: 'auto' }),
  },
  takesOtherArgs: true,
  examples: [{ name: ['git', 'rsync'], state: 'present' }],
  lock: packageLock,
  async plan({ name, state, use }, host, task) {
    const manager = use === 'auto' ? await managerOf(host, task) : use;
    if (!manager || manager === 'unknown') {
      throw new TaskFailure('Could not detect a package manager. Try using the "use" option.');
    }
    const args = new Map(task.otherArgs);
    if (name !== undefined) args.set('name', name);
    if (state !== undefined) args.set('state', state);
    return task.planModule(manager, args);
  },
});
