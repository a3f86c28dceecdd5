import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect, type KubeClient } from '../../engine/kube/client/client.js';
import { parseManifests } from '../../engine/kube/manifest.js';
import type { Cluster } from '../support/cluster.js';
import { PLAY, play, ROOT } from '../support/play.js';

const PATIENCE_MS = 60_000;
const unique = (prefix: string) => `${prefix}-${randomBytes(4).toString('hex')}`;
const parsed = (text: string) => parseManifests({ path: 'objects', text }).map(({ object }) => object);
/** Tests reach into objects freely. */
type Live = ReturnType<typeof JSON.parse>;

/** Asks until the answer is truthy, and gives it. */
export async function until<T>(ask: () => T | Promise<T>, explain: () => unknown = () => String(ask)) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(40)) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`Gave up waiting: ${JSON.stringify(await explain())}`);
}

/** An administrator's view of one namespace. kubectl would take most of the tests' time. */
export class Space {
  constructor(
    readonly client: KubeClient,
    readonly name: string,
    readonly env: NodeJS.ProcessEnv,
  ) {}

  async address(kind: string, name: string) {
    return { resource: await this.client.resource(undefined, kind), namespace: this.name, name };
  }

  async get(kind: string, name: string): Promise<Live> {
    return this.client.get(await this.address(kind, name));
  }

  async list(kind: string): Promise<Live[]> {
    return (await this.client.list({ ...(await this.address(kind, '')), name: undefined })).items;
  }

  async apply(...objects: Live[]) {
    for (const object of objects) {
      const { name, namespace = this.name } = object.metadata;
      const address = { ...(await this.address(object.kind, name)), namespace };
      await this.client.patch(address, 'apply', object, { fieldManager: 'tests', force: true });
    }
  }

  async edit(kind: string, name: string, patch: Live) {
    await this.client.patch(await this.address(kind, name), 'merge', patch, { fieldManager: 'someone-else' });
  }

  async delete(kind: string, name: string) {
    await this.client.delete(await this.address(kind, name));
  }

  gone(kind: string, name: string) {
    return until(
      async () => !(await this.get(kind, name)),
      () => this.get(kind, name),
    );
  }

  /** Waits for a ConfigMap's `data.value`. */
  holds(name: string, value: string) {
    return until(
      async () => (await this.get('ConfigMap', name))?.data?.value === value,
      () => this.list('Template'),
    );
  }

  /** Waits until the Template's latest generation has this reason and, if given, revision. Gives its Ready condition. */
  reaches(name: string, reason: string, revision?: number) {
    const look = async () => {
      const { metadata, status } = await this.get('Template', name);
      const [ready, stalled] = status.conditions ?? [];
      const isThere = status.observedGeneration === metadata.generation && ready.reason === reason;
      return isThere && (revision ?? status.revision) === status.revision && { ...ready, stalled: stalled.status };
    };
    return until(look, async () => (await this.get('Template', name)).status);
  }

  async events(name: string) {
    const all = (await this.list('Event')).filter(({ involvedObject }) => involvedObject.kind === 'Template');
    const own = all.filter(({ involvedObject }) => involvedObject.name === name);
    return own.map(({ type, reason, message }) => `${type} ${reason} ${message}`);
  }

  /** Gives `deployer` one more rule. */
  allow(group: string, resource: string, verbs = ['get', 'list', 'watch', 'create', 'patch', 'delete']) {
    const [apiGroup, metadata] = ['rbac.authorization.k8s.io', { name: unique('more') }];
    const apiVersion = `${apiGroup}/v1`;
    const roleRef = { apiGroup, kind: 'Role', name: metadata.name };
    return this.apply(
      { apiVersion, kind: 'Role', metadata, rules: [{ apiGroups: [group], resources: [resource], verbs }] },
      { apiVersion, kind: 'RoleBinding', metadata, roleRef, subjects: [{ kind: 'ServiceAccount', name: 'deployer' }] },
    );
  }
}

export async function adminOf({ kubeconfig, env }: Pick<Cluster, 'kubeconfig' | 'env'>) {
  return new Space(await connect({ kubeconfig }), 'default', env);
}

/** A new namespace with the example's service account, `deployer`. */
export async function newTenant(admin: Space) {
  const space = new Space(admin.client, unique('tenant'), admin.env);
  await space.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: space.name } });
  await space.apply(...parsed(readFileSync(join(ROOT, 'playbooks/controller/account.yml'), 'utf8')));
  return space;
}

/** Applies what `play controller manifests` prints, and gives a kubeconfig with its service account's token. */
export async function install(admin: Space, cluster: Cluster, ...flags: string[]) {
  const home = new Space(admin.client, unique('system'), admin.env);
  const { stdout } = await play(['controller', 'manifests', '-n', home.name, ...flags]);
  await cluster.kubectl(['apply', '--server-side', '--validate=strict', '-f', '-'], stdout);
  await until(
    async () =>
      (await admin.client.findResource(undefined, 'Template')) && admin.client.findResource(undefined, 'Vars'),
  );
  const address = { ...(await home.address('ServiceAccount', 'play-controller')), subresource: 'token' };
  const { status }: Live = await admin.client.create(address, { spec: {} });
  const kubeconfig = join(cluster.folder, home.name);
  const config = {
    'current-context': 'it',
    contexts: [{ name: 'it', context: { cluster: 'it', user: 'it', namespace: home.name } }],
    clusters: [{ name: 'it', cluster: { server: cluster.server, 'certificate-authority': 'ca.crt' } }],
    users: [{ name: 'it', user: { token: status.token } }],
  };
  writeFileSync(kubeconfig, JSON.stringify(config));
  return { home, kubeconfig };
}

export function startController(kubeconfig: string, ...flags: string[]) {
  const args = [...PLAY.slice(1), 'controller', 'run', '--kubeconfig', kubeconfig, '--health-port', '0', ...flags];
  const child = spawn(PLAY[0]!, args, { env: { PLAY_DEBUG: '1' }, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(child, 'exit');
  let log = '';
  child.stderr.setEncoding('utf8').on('data', (text) => (log += text));
  const says = (pattern: RegExp) =>
    until(
      () => pattern.exec(log),
      () => log,
    );
  return {
    pid: child.pid!,
    log: () => log,
    says,
    async health(path: string) {
      return (await fetch(`http://127.0.0.1:${(await says(/checks on port (\d+)/))[1]}${path}`)).status;
    },
    /** Gives the exit code. */
    async stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}

export function childrenOf(pid: number) {
  return readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean).map(Number);
}

/** The API server's own count of requests of the kinds that the controller makes, bar watches and Lease renewals. */
export async function requestsSoFar({ client }: Space) {
  const { text } = await client.send({ path: '/metrics', accept: 'text/plain' });
  const counts = { reads: 0, writes: 0 };
  for (const [, resource, verb, count] of text.matchAll(
    /^apiserver_request_total\{.*[,{]resource="(\w+)".*verb="(\w+)".*\} (\S+)$/gm,
  )) {
    const isRead = verb === 'GET' || verb === 'LIST';
    const isLock = resource === 'leases' && (verb === 'POST' || verb === 'DELETE');
    const isOurs =
      /^(templates|vars|secrets|events|configmaps|deployments)$/.test(resource!) ||
      (resource === 'services' && !isRead);
    if (verb !== 'WATCH' && (isOurs || isLock)) counts[isRead ? 'reads' : 'writes'] += Number(count);
  }
  return counts;
}

const API = 'play.internal/v1alpha1';

export function template(name: string, spec: object) {
  return { apiVersion: API, kind: 'Template', metadata: { name }, spec: { serviceAccountName: 'deployer', ...spec } };
}

export function vars(name: string, values: object, spec: object = {}) {
  return { apiVersion: API, kind: 'Vars', metadata: { name }, spec: { values, ...spec } };
}

/** Template text for a ConfigMap whose `data.value` is on line 6. */
export function configMapText(name: string, value = '{{ values.value }}') {
  return `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\ndata:\n  value: "${value}"\n`;
}

/** Its regular expression would take centuries. */
export const ENDLESS = configMapText('endless', `{{ '${'a'.repeat(60)}!' is match('(a+)+$') }}`);
