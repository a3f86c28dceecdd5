import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LAB, lacks } from '../support/needs.js';
import { execute, inFolder, ROOT } from '../support/play.js';

const SITE = `
- hosts: fleet
  tasks:
    - name: Fail once
      command: mkdir tried
      args: {creates: tried}
      register: first
      failed_when: first is changed
      when: inventory_hostname == 'h3'
    - copy:
        content: "{{ inventory_hostname }} of {{ groups.fleet | length }} in slice {{ lookup('env', 'JOB_COMPLETION_INDEX') }}: {{ word }}\\n"
        dest: "{{ inventory_hostname }}"
`;

test.skipIf(lacks('throwaway', 'kubelet', 'containerd', 'runc', 'busybox', 'sshd'))(
  'the pods of `play job` set up each host over SSH, and a failed slice runs again',
  () =>
    inFolder({ 'site.yml': SITE }, async (cwd) => {
      const labs = [join(LAB, 'throwaway'), '--keep', cwd, join(LAB, 'with-fleet')];
      const script = join(import.meta.dirname, 'fixtures/job-pods.sh');
      const { stdout, output } = await execute([...labs, 'bash', script, ROOT], { cwd });
      const [status, ...lines] = stdout.trimEnd().split('\n');
      expect(status, output).toBe('done 0-2, retried 1');
      expect(lines.map((line) => line.replace(/slice [012]/, 'a slice'))).toEqual(
        [0, 1, 2, 3, 4, 5].map((index) => `h${index} of 6 in a slice: $(HOME)$$x`),
      );
    }),
);
