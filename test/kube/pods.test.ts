import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LAB, lacks } from '../support/needs.js';
import { execute, inFolder, PLAY } from '../support/play.js';

test.skipIf(lacks('throwaway', 'kubelet', 'containerd', 'runc', 'busybox', 'sshd'))(
  'a pod is a host, and ports and copies reach it',
  () =>
    inFolder({ 'site.yml': readFileSync(join(import.meta.dirname, 'fixtures/pods.yml')) }, async (cwd) => {
      chmodSync(cwd, 0o755);
      const labs = [
        join(LAB, 'throwaway'),
        '--keep',
        cwd,
        join(LAB, 'with-fleet'),
        join(LAB, 'with-cluster'),
        '--node',
      ];
      const script = '"$FLEET/hosts" 1 >hosts && exec "$@" run site.yml -i hosts';
      const { code, output } = await execute([...labs, 'sh', '-c', script, 'sh', ...PLAY], { cwd });
      expect(code, output).toBe(0);
      expect(output).toContain('PLAY [Afterwards]');
      expect(output).not.toContain('failed=1');
    }),
);
