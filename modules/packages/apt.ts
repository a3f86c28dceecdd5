import { defineModule, type Host, type Result, type Task } from '../../engine/module/index.js';
import { rehearsed } from '../../engine/module/programs.js';
import { type AptArgs, aptArgs } from './apt/args.js';
import { cacheTime, updateCache } from './apt/cache.js';
import { clean, planWork } from './apt/work.js';
import { packageLock } from './parts/lock.js';

function cacheKeys(time: number, updated = false): Result {
  return { cache_updated: updated, cache_update_time: time };
}

function namesWork({ name = [], upgrade, deb }: AptArgs): boolean {
  return name.length > 0 || upgrade !== 'no' || !!deb;
}

/** Gives the result of cleaning, if that was asked for. */
async function prepare(args: AptArgs, isStale: boolean, host: Host, task: Task): Promise<Result | undefined> {
  const cleaned = args.clean ? await clean(host, task) : undefined;
  if (isStale && !task.check) await updateCache(host, task, args);
  return cleaned;
}

/** Cleans or updates first, after which the rest has to be planned afresh. */
async function prepareAndWork(
  args: AptArgs,
  isStale: boolean,
  known: number | undefined,
  host: Host,
  task: Task,
): Promise<Result> {
  const [before, cleaned] = await Promise.all([known ?? cacheTime(host), prepare(args, isStale, host, task)]);
  const reread = cacheTime(host).then((after) => ({ after, updated: isStale && (task.check || after !== before) }));
  const cache = reread.then(({ after, updated }) => cacheKeys(after, updated));
  const hasWork = namesWork(args) || args.autoremove || args.autoclean;
  const [{ updated }, keys, work] = await Promise.all([
    reread,
    cache,
    hasWork ? planWork(args, host, task, cache) : undefined,
  ]);
  if (!work) return cleaned ?? { changed: updated, ...keys };
  return 'run' in work ? work.run() : work.result;
}

export default defineModule({
  name: 'ansible.builtin.apt',
  summary: 'Install, upgrade and remove Debian packages.',
  notes: [
    'An empty name in a list is left out, and `latest` takes a virtual name. Ansible fails on both.',
    'It runs apt-get, never aptitude, and needs no `python3-apt`.',
    '`state: fixed` with no `name` repairs broken dependencies, where Ansible does nothing.',
  ],
  args: aptArgs,
  exclusive: [['deb', 'name']],
  examples: [{ name: ['nginx', 'curl'], cache_valid_time: 3600 }, { upgrade: 'dist' }],
  lock: packageLock,
  async plan(args, host, task) {
    const mayUpdate = args.update_cache === true || args.cache_valid_time > 0;
    if (mayUpdate && args.cache_valid_time === 0)
      return rehearsed(task, () => prepareAndWork(args, true, undefined, host, task));
    const time = cacheTime(host);
    const cache = time.then((seconds) => cacheKeys(seconds));
    // Planned on the hope that the lists are fresh, so that an unchanged task takes one round trip.
    const hoped = args.clean ? undefined : planWork(args, host, task, cache);
    await Promise.allSettled([cache, hoped]);
    const before = await time;
    const isStale = mayUpdate && before + args.cache_valid_time < Date.now() / 1000;
    if (!hoped || isStale) return rehearsed(task, () => prepareAndWork(args, isStale, before, host, task));
    const work = await hoped;
    return 'run' in work ? rehearsed(task, work.run) : work;
  },
});
