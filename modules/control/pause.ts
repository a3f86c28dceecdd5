import { arg, defineModule, type Task } from '../../engine/module/index.js';
import { pause } from '../../engine/module/polling.js';
import { localTime } from '../../engine/values/strftime.js';

async function wait(
  seconds: number | undefined,
  prompt: string | undefined,
  echo: boolean,
  task: Task,
): Promise<string> {
  if (seconds !== undefined) {
    task.notice(`Pausing for ${seconds} seconds${prompt ? `\n${prompt}:` : ''}`, { repeat: true });
    await pause(seconds, task);
    return '';
  }
  const question = `${prompt ?? 'Press enter to continue, Ctrl+C to interrupt'}${echo ? '' : ' (output is hidden)'}:\n`;
  const answer = await task.prompt(question, { echo });
  if (answer === undefined) task.warn('Not waiting for response to prompt as stdin is not interactive');
  if (answer && !echo) task.templates.services.secrets.add(answer);
  return answer ?? '';
}

export default defineModule({
  name: 'ansible.builtin.pause',
  summary: 'Wait for a time, or for an answer on the terminal.',
  notes: ['It runs once for the batch, and in a check too.', 'Ctrl-C ends the run; it cannot cut the pause short.'],
  controllerOnly: true,
  oncePerBatch: true,
  args: {
    minutes: arg.int('How long to wait.'),
    seconds: arg.int('How long to wait.'),
    prompt: arg.str('What to ask, when no time is given.'),
    echo: arg.bool('Show what is typed.', { default: true }),
  },
  exclusive: [['minutes', 'seconds']],
  examples: [{ seconds: 30 }, { prompt: 'Drain the node, then press Enter' }],
  // Waiting changes nothing, and a module that runs once a batch is never planned ahead.
  async plan({ minutes, seconds, prompt, echo }, _host, task) {
    const start = new Date();
    const duration = minutes === undefined ? seconds : minutes * 60;
    const answer = await wait(duration === undefined ? undefined : Math.max(duration, 1), prompt, echo, task);
    const stop = new Date();
    const elapsed = (stop.getTime() - start.getTime()) / 1000;
    const [amount, unit] = seconds === undefined ? [elapsed / 60, 'minutes'] : [elapsed, 'seconds'];
    const stdout = `Paused for ${amount.toFixed(2).replace(/0$/, '')} ${unit}`;
    const times = { start: localTime(start), stop: localTime(stop), delta: Math.floor(elapsed) };
    return { result: { rc: 0, stdout, stderr: '', ...times, echo, user_input: answer } };
  },
});
