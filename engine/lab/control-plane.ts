import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:https';
import { join } from 'node:path';
import { findPrograms, type Toolset } from './programs.js';
import { freePort, type Servers } from './servers.js';

/** etcd asks for no password, so it listens only on sockets in the lab's private folder. It wants them named so. */
const ETCD = 'unix://etcd-client:0';
const ETCD_PEER = 'unix://etcd-peer:0';
/** The API server signs this for itself, and it holds its own authority. */
const CERTIFICATE = 'certificates/apiserver.crt';

export function kubernetesToolset(): Toolset<'etcd' | 'kube-apiserver' | 'kube-controller-manager'> {
  return {
    name: 'kubernetes',
    programs: ['etcd', 'kube-apiserver', 'kube-controller-manager'],
    condaPackages: ['etcd', 'kubernetes-server'],
    folders: [process.env['KUBEBUILDER_ASSETS'] ?? ''],
    otherwise:
      'put etcd, kube-apiserver and kube-controller-manager on PATH or in the folder that KUBEBUILDER_ASSETS names',
  };
}

interface Access {
  readonly server: string;
  readonly token: string;
  readonly certificate: string;
}

function answers({ server, token, certificate }: Access, path: string): Promise<boolean> {
  if (!existsSync(certificate)) return Promise.resolve(false);
  const options = { ca: readFileSync(certificate), headers: { authorization: `Bearer ${token}` }, agent: false };
  return new Promise((done) => {
    get(server + path, { ...options, signal: AbortSignal.timeout(5000) }, (response) => {
      done(response.resume().statusCode === 200);
    }).on('error', () => done(false));
  });
}

function kubeconfigOf({ server, token, certificate }: Access): string {
  return `apiVersion: v1
kind: Config
current-context: lab
contexts:
  - name: lab
    context: { cluster: lab, user: admin }
clusters:
  - name: lab
    cluster:
      server: ${server}
      certificate-authority-data: ${readFileSync(certificate, 'base64')}
users:
  - name: admin
    user:
      token: ${token}
`;
}

function flags(text: string): string[] {
  return text.trim().split(/\s+/);
}

/** Starts etcd, kube-apiserver and kube-controller-manager, and writes an administrator's kubeconfig. */
export async function startControlPlane(
  servers: Servers,
  kubeconfig: string,
  note: (text: string) => void,
): Promise<void> {
  const { folder } = servers;
  const programs = await findPrograms(kubernetesToolset(), note);
  const port = await freePort();
  const access = {
    server: `https://127.0.0.1:${port}`,
    token: `lab-${randomBytes(24).toString('hex')}`,
    certificate: join(folder, CERTIFICATE),
  };
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  writeFileSync(join(folder, 'accounts.key'), privateKey.export({ type: 'sec1', format: 'pem' }), { mode: 0o600 });
  writeFileSync(join(folder, 'tokens.csv'), `${access.token},admin,admin,system:masters\n`, { mode: 0o600 });

  const etcd = flags(`--data-dir etcd --unsafe-no-fsync --heartbeat-interval 10 --election-timeout 100
    --listen-client-urls ${ETCD} --advertise-client-urls ${ETCD} --listen-peer-urls ${ETCD_PEER}`);
  await servers.start(programs.etcd, etcd, { isReady: () => existsSync(join(folder, ETCD.replace('unix://', ''))) });

  const apiServer = flags(`--etcd-servers ${ETCD} --bind-address 127.0.0.1 --secure-port ${port}
    --advertise-address 127.0.0.1 --endpoint-reconciler-type none --service-cluster-ip-range 10.96.0.0/16
    --cert-dir certificates --token-auth-file tokens.csv --authorization-mode RBAC --allow-privileged
    --service-account-key-file accounts.key --service-account-signing-key-file accounts.key
    --service-account-issuer ${access.server}`);
  await servers.start(programs['kube-apiserver'], apiServer, { isReady: () => answers(access, '/readyz') });
  writeFileSync(kubeconfig, kubeconfigOf(access));

  const controllers = flags(`--secure-port 0 --leader-elect=false --root-ca-file ${CERTIFICATE}
    --service-account-private-key-file accounts.key --kube-api-qps 500 --kube-api-burst 1000
    --flex-volume-plugin-dir volume-plugins`);
  await servers.start(programs['kube-controller-manager'], [...controllers, '--kubeconfig', kubeconfig], {
    isReady: () => answers(access, '/api/v1/namespaces/default/serviceaccounts/default'),
  });
  note(`Kubernetes API server on ${access.server}`);
}
