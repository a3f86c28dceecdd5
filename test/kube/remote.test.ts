import { join } from 'node:path';
import { expect, it } from 'vitest';
import { lacksCluster } from '../support/cluster.js';
import { LAB, lacks } from '../support/needs.js';
import { execute, PLAY } from '../support/play.js';

it.skipIf(lacksCluster() || lacks('throwaway', 'sshd'))(
  "uses a remote host's kubeconfig through SSH, across an API server restart and beside a broken API",
  async () => {
    const lab = ['throwaway', 'with-fleet', 'with-cluster'].map((script) => join(LAB, script));
    const script = '"$FLEET/hosts" 1 >"$FLEET/inventory" && exec "$@" -i "$FLEET/inventory"';
    const playbook = join(import.meta.dirname, 'fixtures/remote.yml');
    const { code, output } = await execute([...lab, 'sh', '-c', script, 'sh', ...PLAY, 'run', playbook]);
    expect(code, output).toBe(0);
    expect(output).toMatch(/Kubernetes: https:\S+, context there, through h0/);
  },
);
