import { once } from 'node:events';
import { expand } from './expand.js';
import { type Answer, type Job, LIFETIME_CPU_SECONDS } from './job.js';

/** What earlier jobs left behind must not count against a later one's limit. */
const MOST_GROWTH_BYTES = 40 * 2 ** 20;

/** The whole life of a rendering process: it says that it is ready, then answers jobs until the controller is gone. */
export async function serveRendering(): Promise<void> {
  const start = process.memoryUsage.rss();
  const answer = async (job: Job): Promise<void> => {
    const outcome = await expand(job);
    const { user, system } = process.cpuUsage();
    const isOld = (user + system) / 1e6 > LIFETIME_CPU_SECONDS;
    process.send!({
      outcome,
      isSpent: isOld || process.memoryUsage.rss() - start > MOST_GROWTH_BYTES,
    } satisfies Answer);
  };
  // A signal to the whole group is for the controller, which may have work to finish.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
  process.on('message', (job: Job) => void answer(job));
  process.send!('ready');
  await once(process, 'disconnect');
}
