import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { startLab } from '../../engine/lab/lab.js';
import { lacksCluster } from '../support/cluster.js';
import { lacks } from '../support/needs.js';
import { execute, play, ROOT } from '../support/play.js';

it.skipIf(lacks('sshd') || lacksCluster())(
  'the example provisions hosts and a cluster, and then changes nothing',
  async () => {
    const lab = await startLab();
    onTestFinished(() => lab.stop());
    const { env } = lab;
    const changes = async () => {
      const { code, stdout, output } = await play(['run', 'playbooks/site.yml', '-i', 'inventory'], { cwd: ROOT, env });
      expect(code, output).toBe(0);
      return [...stdout.matchAll(/^(\w+) +: ok=\d+ +changed=(\d+)/gm)].map(([, host, count]) => `${host} ${count}`);
    };
    expect(await changes()).toEqual(['edge1 4', 'edge2 4', 'localhost 3']);
    expect(await changes()).toEqual(['edge1 0', 'edge2 0', 'localhost 0']);

    const onHost = (host: string, path: string) => readFileSync(join(env.PLAY_LAB_DIR!, host, path), 'utf8');
    const identities = { edge1: onHost('edge1', 'state/identity'), edge2: onHost('edge2', 'state/identity') };
    expect(identities.edge1).toMatch(/^[0-9a-f]{16}$/);
    expect(onHost('edge2', 'etc/proxy.conf')).toMatch(new RegExp(`listen 8082;[^]*Identity ${identities.edge2};`));
    const objects = ['configmap/trusted-proxies', 'deployment/shop', 'service/shop'];
    const { stdout } = await execute(['kubectl', 'get', '-n', 'shop', ...objects, '-o', 'json'], { env });
    expect(JSON.parse(stdout).items).toMatchObject([
      { data: identities },
      { spec: { replicas: 2, template: { spec: { containers: [{ image: 'nginx:1.27' }] } } } },
      { spec: { selector: { app: 'shop' } } },
    ]);
  },
);
