import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, openSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LAB, lacks } from './needs.js';
import { execute } from './play.js';

/** For `skipIf`. */
export const lacksCluster = () => lacks('etcd', 'kube-apiserver', 'kube-controller-manager', 'kubectl');

export interface Cluster {
  /** Holds ca.crt, admin.crt, admin.key and the servers' logs. */
  folder: string;
  kubeconfig: string;
  server: string;
  /** Points play, kubectl and helm at it. */
  env: { KUBECONFIG: string };
  /** Runs kubectl, and fails if it does. */
  kubectl(args: string[], stdin?: string | object): Promise<string>;
}

export type Namespace = Awaited<ReturnType<typeof newNamespace>>;

export function clusterAt(folder: string, flags: string[] = []): Cluster {
  const kubeconfig = join(folder, 'kubeconfig');
  const env = { KUBECONFIG: kubeconfig };
  async function kubectl(args: string[], input?: string | object) {
    const stdin = typeof input === 'object' ? JSON.stringify(input) : input;
    const ran = await execute(['kubectl', '--cache-dir', join(folder, 'cache'), ...flags, ...args], { env, stdin });
    if (ran.code !== 0) throw new Error(`kubectl ${args.join(' ')}: ${ran.output}`);
    return ran.stdout;
  }
  return { folder, kubeconfig, env, kubectl, server: /server: (.*)/.exec(readFileSync(kubeconfig, 'utf8'))![1]! };
}

const HOLD = `echo "$CLUSTER_DIR" >"$1/starting"; mv "$1/starting" "$1/ready"; while kill -0 "$2"; do sleep 0.3; done`;

/** One real control plane, with no node, for all test files. The first to ask starts it, and it ends with vitest. */
export async function sharedCluster(): Promise<Cluster> {
  const vitest = String(process.ppid);
  const meeting = join(tmpdir(), `play-test-cluster-${vitest}`);
  if (mkdirSync(meeting, { recursive: true })) {
    const log = openSync(join(meeting, 'log'), 'w');
    const script = `"$0" sh -c '${HOLD}' sh "$1" "$2" || { touch "$1/failed"; sleep 5; }; rm -rf "$1"`;
    const args = ['-c', script, join(LAB, 'with-cluster'), meeting, vitest];
    spawn('sh', args, { detached: true, stdio: ['ignore', log, log] }).unref();
  }
  while (!existsSync(join(meeting, 'ready'))) {
    if (existsSync(join(meeting, 'failed'))) throw new Error(readFileSync(join(meeting, 'log'), 'utf8'));
    await sleep(100);
  }
  return clusterAt(readFileSync(join(meeting, 'ready'), 'utf8').trim());
}

/** A control plane for one test that would disturb the others. */
export async function withOwnCluster(env: NodeJS.ProcessEnv, work: (cluster: Cluster) => Promise<void>): Promise<void> {
  const holder = spawn(join(LAB, 'with-cluster'), ['sh', '-c', 'echo "$CLUSTER_DIR"; cat'], {
    env: { ...process.env, ...env },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const closed = once(holder, 'close');
  try {
    const [folder] = await Promise.race([once(holder.stdout, 'data'), closed]);
    await work(clusterAt(String(folder).trim()));
  } finally {
    holder.stdin.end();
    await closed;
  }
}

/** A namespace for one test, which is its `kubectl`'s default. With `create: false`, only an unused name. */
export async function newNamespace({ create = true } = {}) {
  const name = `test-${randomBytes(4).toString('hex')}`;
  const cluster = clusterAt((await sharedCluster()).folder, ['--namespace', name]);
  if (create) await cluster.kubectl(['create', 'namespace', name]);
  /** `kubectl get -o json`; `undefined` if there is no such object. */
  async function get(...what: string[]) {
    const json = await cluster.kubectl(['get', ...what, '-o', 'json', '--show-managed-fields', '--ignore-not-found']);
    return json ? JSON.parse(json) : undefined;
  }
  return { ...cluster, name, get };
}
