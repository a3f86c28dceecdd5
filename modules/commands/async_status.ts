import { arg, defineModule, type Result } from '../../engine/module/index.js';
import { jobFile, jobParts, readJob } from '../../engine/module/jobs/detached.js';

export default defineModule({
  name: 'ansible.builtin.async_status',
  summary: 'Report on a job that `async` started, or forget it.',
  notes: [
    'Jobs of `command`, `shell` and `script` run detached on the host, and a later run can ask about them. Jobs of other modules last only as long as the run.',
    'Jobs that Ansible started cannot be read.',
  ],
  args: {
    jid: arg.str('The `ansible_job_id` of the job.', { required: true }),
    mode: arg.choice(['status', 'cleanup'], 'Report on the job, or remove its files.', { default: 'status' }),
  },
  examples: [{ jid: 'j123456789.42' }],
  async plan({ jid, mode }, host, task) {
    const inProcess = task.shared('async-jobs', () => new Map<string, { result?: Result }>());
    const file = await jobFile(host, task, jid);
    const job = inProcess.get(jid) ?? (await readJob(host, file));
    const common = { ansible_job_id: jid, changed: false, stdout: '', stderr: '' };
    const status = { ...common, results_file: file, started: true };
    if (!job) return { result: { ...status, finished: true, failed: true, msg: 'could not find job' } };
    if (mode === 'status') return { result: { ...status, ...job.result, finished: job.result !== undefined } };
    const erased = { ...common, started: false, finished: false, erased: file };
    return {
      predicted: erased,
      async apply() {
        if (!inProcess.delete(jid)) await host.run(['rm', '-f', '--', ...jobParts(file)]);
        return erased;
      },
    };
  },
});
