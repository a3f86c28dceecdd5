import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inFolder, play } from '../../support/play.js';

const playbook = (task: object) => JSON.stringify([{ hosts: 'localhost', gather_facts: false, tasks: [task] }]);

async function run(folder: string, task: object) {
  writeFileSync(join(folder, 'site.yml'), playbook(task));
  const env = { ANSIBLE_ASYNC_DIR: join(folder, 'jobs'), ANSIBLE_REMOTE_TMP: folder };
  return (await play(['run', 'site.yml', '-v'], { cwd: folder, env })).output;
}

function outcome(folder: string, started: string) {
  const jid = /"ansible_job_id": "(.*?)"/.exec(started)?.[1];
  return run(folder, { async_status: { jid }, register: 'job', until: 'job.finished', retries: 60, delay: 1 });
}

test.concurrent('a job outlives the run that started it', () =>
  inFolder({ 'job.sh': 'until [ -e go ]; do sleep 0.1; done; echo "done $1"' }, async (folder) => {
    const started = await run(folder, { script: 'job.sh now', async: 120, poll: 0 });
    writeFileSync(join(folder, 'go'), '');
    expect(await outcome(folder, started)).toContain('"stdout": "done now\\n"');
  }),
);

test.concurrent('a job and its children are killed at the time limit', () =>
  inFolder({}, async (folder) => {
    const shell = '(until [ -e go ]; do sleep 0.1; done; touch survived) & wait';
    const started = await run(folder, { shell, async: 1, poll: 0 });
    expect(await outcome(folder, started)).toContain('Job reached maximum time limit of 1 seconds.');
    await run(folder, { shell: 'touch go; sleep 0.5' });
    expect(existsSync(join(folder, 'survived'))).toBe(false);
  }),
);
