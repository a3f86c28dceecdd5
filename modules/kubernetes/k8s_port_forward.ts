import { once } from 'node:events';
import { type AddressInfo, createServer, isIPv6, type Socket } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';
import { KubeClient } from '../../engine/kube/client/client.js';
import { describeObject, type KubeObject, numberAt, objectsAt, textAt } from '../../engine/kube/objects.js';
import { dialPod } from '../../engine/kube/streams/forward.js';
import {
  arg,
  type ArgumentsOf,
  defineModule,
  type Host,
  messageOf,
  type Plan,
  PlayError,
  type Task,
} from '../../engine/module/index.js';
import { clusterClient, connectionArgs } from './parts/connection.js';
import { requireKind, requireObject } from './core/cluster.js';
import { judged } from './core/failure.js';
import { podsOf } from './core/pods.js';
import { isReady } from './core/waiting.js';

const forwardArgs = {
  kind: arg.str('Pod, Service, or a workload such as Deployment.', { default: 'Pod' }),
  api_version: arg.str("The kind's API version.", { default: 'v1' }),
  name: arg.str("The object's name.", { required: true }),
  namespace: arg.str("Its namespace. By default the context's."),
  port: arg.str("The number or name of the Service's or the pod's port. Not needed if it declares only one."),
  local_port: arg.int('The port to open. By default a free one.', { default: 0 }),
  address: arg.str('The address to listen on. Whoever can reach it reaches the pod.', { default: '127.0.0.1' }),
  ...connectionArgs,
};

type Args = ArgumentsOf<typeof forwardArgs>;

interface Target {
  readonly pod: KubeObject;
  readonly port: number;
}

interface Listener {
  readonly port: number;
  close(): void;
}

function choosePort(owner: KubeObject, wanted: string | undefined): number | string {
  const isService = owner.kind === 'Service';
  const field = isService ? 'port' : 'containerPort';
  const holders = isService ? [owner['spec']] : objectsAt(owner, 'spec', 'containers');
  const ports = holders.flatMap((holder) => objectsAt(holder, 'ports')).filter(({ protocol }) => protocol === 'TCP');
  const names = ports.map((port) => [`${numberAt(port, field)}`, textAt(port, 'name')]);
  const found = wanted
    ? ports[names.findIndex((both) => both.includes(wanted))]
    : ports.length === 1
      ? ports[0]
      : undefined;
  if (found) return (found['targetPort'] ?? found[field]) as number | string;
  // A pod may listen on a port that it does not declare.
  if (!isService && /^\d+$/.test(wanted ?? '')) return Number(wanted);
  const known = names.flat().filter(Boolean).join(', ');
  const problem = wanted ? `has no TCP port ${wanted}` : "needs 'port'";
  throw new PlayError(`${describeObject(owner)} ${problem}.`, { hint: known ? `It has: ${known}.` : undefined });
}

async function findTarget(client: KubeClient, args: Args): Promise<Target> {
  const resource = await requireKind(client, args.api_version, args.kind);
  const object = await requireObject(client, {
    resource,
    name: args.name,
    namespace: args.namespace || client.namespace,
  });
  const wanted = object.kind === 'Service' ? String(choosePort(object, args.port)) : args.port;
  const running = (await podsOf(client, object)).filter(
    (pod) => textAt(pod, 'status', 'phase') === 'Running' && !pod.metadata.deletionTimestamp,
  );
  const pod = running.find((candidate) => isReady(candidate)) ?? running[0];
  if (pod) return { pod, port: Number(choosePort(pod, wanted)) };
  throw new PlayError(`${describeObject(object)} has no running pod.`, { hint: "Deploy it with 'wait: true' first." });
}

async function listen({ address, local_port: port }: Args, dial: () => Promise<Duplex>): Promise<Listener> {
  const sockets = new Set<Socket>();
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket);
    socket.on('error', () => {}).on('close', () => sockets.delete(socket));
    // Whoever connected sees a failure as a closed connection, and reports it.
    dial().then(
      (stream) => pipeline(socket, stream, socket, () => stream.destroy()),
      () => socket.destroy(),
    );
  });
  try {
    await once(server.listen(port, address), 'listening');
  } catch (error) {
    throw new PlayError(`Cannot open ${address}:${port}: ${messageOf(error)}`, {
      hint: "Leave out 'local_port' to get a free one.",
    });
  }
  const close = (): void => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  return { port: (server.address() as AddressInfo).port, close };
}

async function forward(args: Args, host: Host, task: Task): Promise<Plan> {
  const { transport } = await clusterClient(args, host, task);
  // The port outlives this task, and so its signal.
  const client = new KubeClient(transport);
  const { pod } = await findTarget(client.until(task.signal), args);
  const dial = async (): Promise<Duplex> => {
    const target = await findTarget(client, args);
    return dialPod(client, { namespace: target.pod.metadata.namespace!, name: target.pod.metadata.name }, target.port);
  };
  const { kind, name, address } = args;
  const key = [
    'k8s_port_forward',
    host.target,
    transport.endpoint.server,
    pod.metadata.namespace,
    kind,
    name,
    args.port,
    address,
    args.local_port,
  ];
  const { port } = await task.shared(key.join(' '), () => listen(args, dial), {
    lifetime: 'play',
    dispose: async (listener) => (await listener).close(),
  });
  const url = `http://${isIPv6(address) ? `[${address}]` : address}:${port}`;
  return { result: { address, port, url, pod: pod.metadata.name } };
}

export default defineModule({
  name: 'play.builtin.k8s_port_forward',
  summary: 'Open a port on the controller that leads to a pod or a Service, until the play ends.',
  notes: [
    'Returns `address`, `port`, `url` and `pod`. It changes nothing, so it runs in a check too.',
    'The port is on the controller even if the cluster is reached through another host: delegate its users to localhost.',
    'Each connection chooses a pod afresh, so the port outlives a rollout. It accepts connections even while the pod does not.',
  ],
  args: forwardArgs,
  groups: ['k8s'],
  examples: [{ kind: 'Service', namespace: 'shop', name: 'web', port: 80 }],
  plan: (args, host, task) => judged(task, () => forward(args, host, task)),
});
