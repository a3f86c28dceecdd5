import { arg, type ArgumentsOf, type Host, type Task, TaskFailure } from '../../../engine/module/index.js';
import { ENGLISH, lines, showing } from '../../../engine/module/programs.js';
import { pause } from '../../../engine/module/polling.js';

export const retryArgs = {
  update_cache_retries: arg.int('How often to try updating the package lists.', { default: 5 }),
  update_cache_retry_max_delay: arg.int('Most seconds between those tries.', { default: 12 }),
};

const LOCKED = /Could not get lock/;

/** When the package lists were last updated, in whole seconds. */
export async function cacheTime(host: Host): Promise<number> {
  const [stamp, lists] = await Promise.all(
    ['/var/lib/apt/periodic/update-success-stamp', '/var/lib/apt/lists'].map((path) =>
      host.stat(path, { follow: true }),
    ),
  );
  return Math.floor((stamp ?? lists)?.mtime ?? 0);
}

export async function updateCache(
  host: Host,
  task: Task,
  args: ArgumentsOf<typeof retryArgs> & { readonly lock_timeout?: number },
): Promise<void> {
  const patience = Date.now() + (args.lock_timeout ?? 60) * 1000;
  for (let failures = 0; ;) {
    const { rc, stderr } = await host.run({ argv: ['apt-get', '-q', 'update'], env: ENGLISH, ...showing(task) });
    // apt-get only warns of a server that it could not reach.
    if (rc === 0 && !stderr.includes('Some index files failed to download')) return;
    const isWaiting = LOCKED.test(stderr) && Date.now() < patience;
    if (!isWaiting && (stderr.includes('Permission denied') || ++failures >= args.update_cache_retries)) {
      throw new TaskFailure(`Failed to update apt cache: ${lines(stderr).join(', ')}`);
    }
    await pause(isWaiting ? 1 : Math.min(2 ** (failures - 1), args.update_cache_retry_max_delay), task);
  }
}
