import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PlayError } from '../values/errors.js';
import { openScratch } from '../values/scratch.js';
import { startControlPlane } from './control-plane.js';
import { Servers } from './servers.js';
import { startSshServer } from './ssh-server.js';

export interface LabOptions {
  /** Start an SSH server. */
  hosts?: boolean;
  /** Start a Kubernetes control plane. With `optional`, the lab goes on without one that cannot be had. */
  cluster?: boolean | 'optional';
  /** Told of progress, a line at a time. */
  note?: (text: string) => void;
  /** Where its folder is made, in place of the system's temporary folder. */
  parent?: string;
}

export interface Lab {
  /** The whole environment for a command that uses the lab. */
  readonly env: NodeJS.ProcessEnv;
  /** Why there is no cluster, if one was optional and could not be had. */
  readonly clusterFailure: PlayError | undefined;
  /** Ends the servers and removes their files. The same happens if the process dies first. */
  stop(): Promise<void>;
}

/** Variables that would lead a client to one of the user's own clusters, whatever KUBECONFIG says. */
const LEADS_ELSEWHERE = /^(K8S_AUTH_|HELM_KUBE|KUBERNETES_(SERVICE_|MASTER)|PLAY_LAB_)/;

function environmentWith(variables: Record<string, string>): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) => !LEADS_ELSEWHERE.test(name));
  const direct = [process.env['no_proxy'] ?? process.env['NO_PROXY'], '127.0.0.1'].filter(Boolean).join(',');
  return { ...Object.fromEntries(kept), no_proxy: direct, NO_PROXY: direct, ...variables };
}

/** Starts disposable real servers on loopback. */
export async function startLab({
  hosts = true,
  cluster = true,
  note = () => {},
  parent,
}: LabOptions = {}): Promise<Lab> {
  const scratch = openScratch('play-lab-', parent);
  const [ssh, kubernetes] = ['ssh', 'kubernetes'].map((name) => new Servers(join(scratch.path, name))) as [
    Servers,
    Servers,
  ];
  const [work, kubeconfig] = [join(scratch.path, 'work'), join(scratch.path, 'kubeconfig')];
  const stop = async (): Promise<void> => {
    await Promise.all([ssh.stop(), kubernetes.stop()]);
    await scratch.remove();
  };
  const withoutCluster = async (failure: unknown): Promise<PlayError> => {
    if (cluster !== 'optional' || !(failure instanceof PlayError)) throw failure;
    await kubernetes.stop();
    return failure;
  };
  try {
    for (const folder of [ssh.folder, kubernetes.folder, work]) mkdirSync(folder);
    writeFileSync(kubeconfig, 'apiVersion: v1\nkind: Config\n', { mode: 0o600 });
    const sshVariables = hosts ? await startSshServer(ssh, work, note) : {};
    const clusterFailure = cluster
      ? await startControlPlane(kubernetes, kubeconfig, note).then(() => undefined, withoutCluster)
      : undefined;
    const env = environmentWith({
      ...sshVariables,
      PLAY_LAB_DIR: work,
      PLAY_LAB_CLUSTER: String(cluster !== false && !clusterFailure),
      KUBECONFIG: kubeconfig,
      KUBECACHEDIR: join(kubernetes.folder, 'cache'),
    });
    return { env, clusterFailure, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
