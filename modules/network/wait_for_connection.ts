import { setTimeout as sleep } from 'node:timers/promises';
import { arg, defineModule, type Host, messageOf, TaskFailure } from '../../engine/module/index.js';
import { secondsSince } from '../../engine/module/http/saving.js';
import { pause, poll, pollingArgs } from '../../engine/module/polling.js';

/** Logs in afresh, since a connection from before a reboot may still look alive. Gives what went wrong, if anything. */
async function problemWith(host: Host, seconds: number): Promise<string | undefined> {
  await host.disconnect();
  const attempt = host.run({ script: ':' }).then(() => undefined, messageOf);
  return Promise.race([attempt, sleep(seconds * 1000, 'the host did not answer', { ref: false })]);
}

export default defineModule({
  name: 'ansible.builtin.wait_for_connection',
  summary: 'Wait until the host can be logged in to.',
  args: { timeout: arg.int('Seconds after which to fail.', { default: 600 }), ...pollingArgs },
  examples: [{ delay: 10, timeout: 300 }],
  plan: (args, host, task) => ({
    predicted: { changed: false, skipped: true },
    async apply() {
      const start = performance.now();
      await pause(args.delay, task);
      let problem: string | undefined;
      // A slow login gets longer each time, so that it is not cut short for ever.
      let tries = 0;
      const isUp = await poll(args, task, async (left) => {
        problem = await problemWith(host, Math.min(args.connect_timeout * ++tries, left));
        return problem === undefined;
      });
      const elapsed = secondsSince(start);
      if (!isUp) throw new TaskFailure(`timed out waiting for ping module test: ${problem}`, { elapsed });
      return { changed: false, elapsed };
    },
  }),
});
