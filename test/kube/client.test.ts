import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import { join } from 'node:path';
import { Duplex } from 'node:stream';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { connect, type KubeClient } from '../../engine/kube/client/client.js';
import { resolveEndpoint } from '../../engine/kube/client/endpoint.js';
import { thisMachine } from '../../engine/kube/client/machine.js';
import { follow } from '../../engine/kube/client/watch.js';
import { FACTS } from '../../engine/kube/facts.js';
import { lacksCluster, type Namespace, newNamespace, withOwnCluster } from '../support/cluster.js';
import { inFolder } from '../support/play.js';
import { object, raw, widgetCrd } from './support.js';

const bare = thisMachine({ HOME: '/nonexistent' });

async function listen(server: net.Server, port = 0) {
  await once(server.listen(port, '127.0.0.1').unref(), 'listening');
  return (server.address() as net.AddressInfo).port;
}

function splice(one: Duplex, port: number) {
  const other = net.connect(port, '127.0.0.1');
  one.pipe(other).pipe(one);
  one.on('error', () => {}).on('close', () => other.destroy());
  other.on('error', () => one.destroy());
}

describe.skipIf(lacksCluster())('the Kubernetes client', () => {
  let ns: Namespace;
  let admin: KubeClient;
  let token: string;
  let port: number;
  const config = (user: object, cluster: object = {}) => ({
    'current-context': 'c',
    contexts: [{ name: 'c', context: { cluster: 'c', user: 'u' } }],
    clusters: [
      { name: 'c', cluster: { server: ns.server, 'certificate-authority': join(ns.folder, 'ca.crt'), ...cluster } },
    ],
    users: [{ name: 'u', user }],
  });
  const whoAmI = async (client: KubeClient) => {
    const path = '/apis/authentication.k8s.io/v1/selfsubjectreviews';
    const body = { apiVersion: 'authentication.k8s.io/v1', kind: 'SelfSubjectReview' };
    return JSON.parse((await client.send({ method: 'POST', path, body })).text).status.userInfo;
  };
  const robot = () => `system:serviceaccount:${ns.name}:robot`;
  const maps = async () => ({ resource: await admin.resource('v1', 'ConfigMap'), namespace: ns.name });

  beforeAll(async () => {
    ns = await newNamespace();
    port = Number(new URL(ns.server).port);
    admin = await connect({ kubeconfig: ns.kubeconfig }, bare);
    await ns.kubectl(['create', 'serviceaccount', 'robot']);
    token = (await ns.kubectl(['create', 'token', 'robot'])).trim();
  });
  afterAll(() => admin.transport.close());

  it('finds kinds by any of their names, and explains those it cannot find', async () => {
    expect(await admin.resource(undefined, 'deploy')).toMatchObject({ apiVersion: 'apps/v1', plural: 'deployments' });
    await expect(admin.resource('v1', 'Deployment')).rejects.toMatchObject({
      hint: 'It serves Deployment as apps/v1.',
    });
    await expect(admin.resource('v1', 'ConfigMapp')).rejects.toMatchObject({ hint: "Did you mean 'ConfigMap'?" });
  });

  it('reads every page, and says what each item is', async () => {
    const address = await maps();
    const make = (n: number) => admin.create(address, { metadata: { name: `page-${n}`, labels: { paged: 'yes' } } });
    await Promise.all([1, 2, 3, 4, 5].map(make));
    const { items } = await admin.list(address, { limit: 2, labelSelector: 'paged' });
    expect(items.map(({ kind }) => kind)).toEqual(Array(5).fill('ConfigMap'));
  });

  it('lists whole when the token for the next page has expired', () =>
    // Compacting the shared etcd would break the other tests' watches.
    withOwnCluster({ CLUSTER_WATCH_CACHE: 'false' }, async ({ kubeconfig, server }) => {
      const client = await connect({ kubeconfig }, bare);
      const address = { resource: await client.resource('v1', 'ConfigMap'), namespace: 'default' };
      const make = () => client.create(address, { metadata: { generateName: 'late-', labels: { late: 'yes' } } });
      await Promise.all([make(), make(), make()]);
      const send = client.send.bind(client);
      client.send = async (request) => {
        if (!request.query?.['continue']) return send(request);
        const body = JSON.stringify({ revision: (await make()).metadata.resourceVersion, physical: true });
        await fetch(`http://127.0.0.1:${Number(new URL(server).port) + 1}/v3/kv/compaction`, { method: 'POST', body });
        await expect(send(request)).rejects.toMatchObject({ status: 410, reason: 'Expired' });
        return send(request);
      };
      const { items, next } = await client.list(address, { limit: 2, labelSelector: 'late' });
      expect([items.length, next]).toEqual([4, undefined]);
    }));

  it("finds the Services' range for a user who may not read ServiceCIDRs, and guesses nothing", async () => {
    await ns.kubectl(['create', 'role', 'services', '--verb=create', '--resource=services']);
    await ns.kubectl(['create', 'rolebinding', 'services', '--role=services', '--user=maker']);
    const rangeFor = async (user: string) => {
      const contexts = [{ name: 'c', context: { cluster: 'c', user: 'u', namespace: ns.name } }];
      const login = { 'client-certificate': join(ns.folder, 'admin.crt'), 'client-key': join(ns.folder, 'admin.key') };
      return FACTS.service_cidr(await connect({ kubeconfig: { ...config({ ...login, as: user }), contexts } }, bare));
    };
    await vi.waitFor(async () => expect(await rangeFor('maker')).toBe('10.96.0.0/16'), 5000);
    expect([await rangeFor('nobody'), (await ns.get('services'))?.items ?? []]).toEqual([undefined, []]);
  });

  it('keeps a name from addressing anything else', async () => {
    for (const name of ['', '..', 'a/b']) {
      await expect(async () => admin.delete({ ...(await maps()), name })).rejects.toThrow('cannot be the name');
    }
  });

  it('merges KUBECONFIG: the first file to define a name wins, and paths start from their own file', async () => {
    const { users, ...rest } = config({ tokenFile: 'token' });
    const files = {
      'a/config': JSON.stringify({ users }),
      'a/token': `${token}\n`,
      'b/config': JSON.stringify({ ...rest, users: [{ name: 'u', user: { token: 'loses' } }] }),
    };
    await inFolder(files, async (folder) => {
      const KUBECONFIG = ['a/config', 'missing', 'b/config'].map((path) => join(folder, path)).join(':');
      expect((await whoAmI(await connect({}, thisMachine({ KUBECONFIG })))).username).toBe(robot());
    });
  });

  it('runs an exec plugin once, and again after a 401 or its expiry', async () => {
    const plugin = '#!/bin/sh\ncd "$(dirname "$0")"; echo "$KUBERNETES_EXEC_INFO" >>runs; cat answer; cp next answer';
    const answer = (status: object) => JSON.stringify({ kind: 'ExecCredential', status });
    await inFolder({ plugin, answer: answer({ token: 'revoked' }), next: answer({ token }) }, async (folder) => {
      const exec = { apiVersion: 'client.authentication.k8s.io/v1', command: join(folder, 'plugin') };
      const client = await connect({ kubeconfig: config({ exec }) }, bare);
      const runs = () => readFileSync(join(folder, 'runs'), 'utf8').trim().split('\n');
      await Promise.all(Array.from({ length: 17 }, () => whoAmI(client)));
      expect(runs()).toHaveLength(2);
      expect(JSON.parse(runs()[0]!)).toMatchObject({ kind: 'ExecCredential', spec: { interactive: false } });

      writeFileSync(join(folder, 'answer'), answer({ token, expirationTimestamp: '2000-01-01T00:00:00Z' }));
      const expiring = await connect({ kubeconfig: config({ exec }) }, bare);
      await vi.waitFor(async () => (await whoAmI(expiring)) && expect(runs()).toHaveLength(4), 20_000);
    });
  });

  it("logs in as the pod's service account", async () => {
    const files = { token, namespace: 'inner', 'ca.crt': readFileSync(join(ns.folder, 'ca.crt')) };
    await inFolder(files, async (folder) => {
      const pod = thisMachine({
        HOME: folder,
        KUBERNETES_SERVICE_HOST: '127.0.0.1',
        KUBERNETES_SERVICE_PORT: `${port}`,
      });
      const readFile = (path: string) => pod.readFile(path.replace(/^\/var\/run\/.*serviceaccount/, folder));
      const client = await connect({}, { ...pod, readFile });
      expect([client.namespace, (await whoAmI(client)).username]).toEqual(['inner', robot()]);
    });
  });

  it('sends a user name and password as a basic login', async () => {
    const server = http.createServer((request, response) => response.end(JSON.stringify(request.headers)));
    const options = { server: `http://127.0.0.1:${await listen(server)}`, username: 'a', password: 'b' };
    expect(await (await connect(options, bare)).json({ path: '/' })).toMatchObject({ authorization: 'Basic YTpi' });
  });

  it('impersonates', async () => {
    const options = { kubeconfig: ns.kubeconfig, impersonateUser: 'ann', impersonateGroups: ['a', 'b'] };
    const { username, groups } = await whoAmI(await connect(options, bare));
    expect([username, ...groups.slice(0, 2)]).toEqual(['ann', 'a', 'b']);
  });

  it('checks the certificate unless told not to', async () => {
    await expect(whoAmI(await connect({ server: ns.server, token }, bare))).rejects.toThrow(
      /Cannot reach.*certificate/,
    );
    const trusting = await connect({ server: ns.server, token, validateCerts: false }, bare);
    expect((await whoAmI(trusting)).username).toBe(robot());
  });

  it('goes through HTTP and SOCKS proxies, and through a bare stream', async () => {
    const logins: unknown[] = [];
    const proxy = http.createServer().on('connect', (request, socket) => {
      logins.push(request.headers['proxy-authorization']);
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      splice(socket, port);
    });
    const socks = net.createServer(async (socket) => {
      await once(socket, 'data').then(() => socket.write(Buffer.from([5, 0])));
      await once(socket, 'data').then(() => socket.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0])));
      logins.push('socks');
      splice(socket, port);
    });
    const dial = async (host: string, to: number) => {
      const socket = net.connect(to, host).unref();
      return Duplex.from({ readable: socket, writable: socket }).on('error', () => {});
    };
    for (const url of [`http://a:b@127.0.0.1:${await listen(proxy)}`, `socks5://127.0.0.1:${await listen(socks)}`]) {
      const client = await connect({ kubeconfig: config({ token }, { 'proxy-url': url }) }, { ...bare, dial });
      expect([(await whoAmI(client)).username, (await whoAmI(client)).username]).toEqual([robot(), robot()]);
    }
    expect(logins).toEqual(['Basic YTpi', 'socks']);
  });

  it('takes a proxy from the environment, bar the exempt', async () => {
    const machine = thisMachine({ HTTPS_PROXY: 'proxy.invalid:3128', no_proxy: '.inner.invalid, 192.0.2.0/24' });
    const proxyFor = async (server: string) => (await resolveEndpoint(machine, { server, token })).proxy;
    const servers = ['https://k.invalid', 'https://k.inner.invalid', 'https://192.0.2.7:6443', 'https://127.0.0.1'];
    expect(await Promise.all(servers.map(proxyFor))).toEqual([
      'http://proxy.invalid:3128/',
      ...Array(3).fill(undefined),
    ]);
  });

  it('carries requests and watches across a time when the server is away', async () => {
    const sockets: net.Socket[] = [];
    const relay = () => net.createServer((socket) => sockets.push(socket) && splice(socket, port));
    const first = relay();
    const relayPort = await listen(first);
    const stop = new AbortController();
    const client = await connect({ kubeconfig: ns.kubeconfig, server: `https://127.0.0.1:${relayPort}` }, bare);
    const address = { ...(await maps()), name: 'later' };
    const seen: number[] = [];
    const following = follow(client.until(stop.signal), address, {}, (objects) => seen.push(objects.size));
    await vi.waitFor(() => expect(seen).toEqual([0]), 20_000);

    first.close();
    for (const socket of sockets) socket.destroy();
    await admin.create(address, { metadata: { name: 'later' } });
    const reading = client.get(address);
    setTimeout(() => void listen(relay(), relayPort), 300);
    expect((await reading)?.metadata.name).toBe('later');
    await vi.waitFor(() => expect(seen).toEqual([0, 1]), 20_000);
    stop.abort();
    await following;
  });

  it('lists again when a watch has fallen behind', async () => {
    const stop = new AbortController();
    const client = admin.until(stop.signal);
    const list = vi.spyOn(client, 'list').mockResolvedValueOnce({ items: [], resourceVersion: '1' });
    // A new kind's cache holds no history from before it.
    const group = `${ns.name}.example.com`;
    await raw(ns, { definition: [widgetCrd(group, {}), object(`${group}/v1`, 'Widget', 'a')] });
    const address = { resource: await admin.resource(`${group}/v1`, 'Widget') };
    await follow(client, address, {}, (objects) => objects.size === 1 && stop.abort());
    expect(list).toHaveBeenCalledTimes(2);
  });

  it('backs off when the server answers 429', async () => {
    const flowcontrol = { apiVersion: 'flowcontrol.apiserver.k8s.io/v1', metadata: { name: ns.name } };
    const limited = { nominalConcurrencyShares: 1, borrowingLimitPercent: 0, limitResponse: { type: 'Reject' } };
    const everything = { verbs: ['*'], apiGroups: ['*'], resources: ['*'], namespaces: ['*'] };
    const rule = { subjects: [{ kind: 'User', user: { name: robot() } }], resourceRules: [everything] };
    const items = [
      { ...flowcontrol, kind: 'PriorityLevelConfiguration', spec: { type: 'Limited', limited } },
      { ...flowcontrol, kind: 'FlowSchema', spec: { priorityLevelConfiguration: { name: ns.name }, rules: [rule] } },
    ];
    await ns.kubectl(['create', '-f-'], { apiVersion: 'v1', kind: 'List', items });
    await ns.kubectl(['create', 'rolebinding', 'robot', '--clusterrole=cluster-admin', `--user=${robot()}`]);
    const [client, address] = [await connect({ kubeconfig: config({ token }) }, bare), await maps()];
    const rejected = new RegExp(`rejected_requests_total.*${ns.name}`);
    await vi.waitFor(async () => {
      const make = () => client.create(address, { metadata: { generateName: 'busy-' } });
      expect(await Promise.all(Array.from({ length: 20 }, make))).toHaveLength(20);
      expect(rejected.test((await admin.send({ path: '/metrics' })).text)).toBe(true);
    }, 60_000);
  });

  it('says where it looked for a kubeconfig, and which contexts there are', async () => {
    await expect(connect({}, bare)).rejects.toThrow('no kubeconfig at /nonexistent/.kube/config on this machine');
    const misspelt = connect({ kubeconfig: ns.kubeconfig, context: 'lba' }, bare);
    await expect(misspelt).rejects.toMatchObject({ hint: "Did you mean 'lab'?" });
  });
});
