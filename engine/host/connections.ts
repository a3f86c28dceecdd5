import type { Duplex } from 'node:stream';
import type { Settings } from '../config/settings.js';
import { remember } from '../support/maps.js';
import { PlayError, type Warn } from '../values/errors.js';
import type { Secrets } from '../values/secrets.js';
import type { Become } from './become.js';
import { type ConnectionFlags, describeConnection, type Endpoint, type HostRequest, localUser } from './describe.js';
import type { Host } from './host.js';
import { Lane } from './lane.js';
import { localTransport } from './local.js';
import { ShellPool } from './pool.js';
import { type Machine, ShellHost } from './shell-host.js';
import type { Ssh } from './ssh/index.js';
import type { Channel, Transport } from './transport.js';

export { CONNECTION_VARIABLES, describeConnection } from './describe.js';
export type { ConnectionFlags, Endpoint, HostRequest } from './describe.js';

/** Called when a host is first used, so it may load what it needs. */
export type TransportFactory = (endpoint: Endpoint) => Promise<Transport>;

export interface ConnectionsOptions {
  readonly settings: Settings;
  readonly flags: ConnectionFlags;
  readonly secrets: Secrets;
  readonly warn: Warn;
  readonly prompt: (question: string, options?: { echo?: boolean }) => Promise<string | undefined>;
  /** Takes the place of every connection but a local one, whatever its type, and logs in as root. */
  readonly standIn?: (host: string) => Transport;
  /** Connection types besides `ssh` and `local`, by their short names. */
  readonly transports?: Readonly<Record<string, TransportFactory>>;
}

/** One login to one host, with the shells of each user on it. */
interface Connection {
  readonly transport: Transport;
  /** By become user. Local hosts share theirs, so that thousands of them need only a few shells. */
  readonly pools: Map<string, ShellPool>;
  /** The lane is that of the host's own tasks. Delegated ones each get another, on the same pool. */
  readonly lanes: Map<string, Lane>;
  readonly machine: Machine;
}

/** All the connections of a run. Each is made when it is first used, and kept. */
export class Connections {
  /** By inventory name, then by how it is reached. */
  private readonly hosts = new Map<string, Map<string, Connection>>();
  /** By working folder. */
  private readonly localPools = new Map<string, Connection['pools']>();
  private ssh: Promise<Ssh> | undefined;
  private readonly neverAborted = new AbortController().signal;

  constructor(private readonly options: ConnectionsOptions) {}

  describe(request: Parameters<typeof describeConnection>[0]): ReturnType<typeof describeConnection> {
    return describeConnection(request, this.options.flags, this.options.settings);
  }

  host(request: HostRequest): Host {
    const { settings, secrets } = this.options;
    const { become, ...endpoint } = this.describe(request);
    const { password, passphrase, privateKey, kubectl } = endpoint;
    const clusterSecrets = [kubectl['password'], kubectl['token'], kubectl['api_key']];
    for (const secret of [password, passphrase, privateKey, become?.password, ...clusterSecrets]) {
      if (secret) secrets.add(secret);
    }
    const connection = this.connection(request, endpoint);
    const loginUser = endpoint.connection === 'local' ? localUser() : this.options.standIn ? 'root' : endpoint.user;
    const isNeeded = become?.user !== loginUser || settings.becomeAllowSameUser;
    const lane = laneFor(connection, isNeeded ? become : undefined, endpoint.timeout);
    return new ShellHost(
      connection.machine,
      request.delegated ? new Lane(lane.pool) : lane,
      request.environment,
      request.signal,
    );
  }

  /** The machine that play runs on, as the user who started it. */
  controller(signal: AbortSignal = this.neverAborted): Host {
    const keywords = { connection: 'local', become: false };
    return this.host({ name: 'localhost', variables: new Map(), keywords, environment: {}, delegated: true, signal });
  }

  async close(): Promise<void> {
    const all = this.all();
    await Promise.all([...poolsOf(all)].map((pool) => pool.close({ forGood: true })));
    await Promise.all(all.map(({ transport }) => transport.close()));
    await (await this.ssh)?.close();
  }

  private all(): Connection[] {
    return [...this.hosts.values()].flatMap((connections) => [...connections.values()]);
  }

  private connection({ name, cwd }: HostRequest, endpoint: Endpoint): Connection {
    const isLocal = endpoint.connection === 'local';
    const key = isLocal ? `local ${cwd}` : JSON.stringify(endpoint);
    const connections = remember(this.hosts, name, () => new Map<string, Connection>());
    return remember(connections, key, () => {
      const transport = isLocal
        ? localTransport(cwd)
        : (this.options.standIn?.(name) ?? this.remoteTransport(endpoint));
      const target = targetOf(endpoint);
      const machine: Machine = {
        name,
        target,
        isLocal,
        releaseAccounts: (options) => this.releaseAccounts(target, options?.evenRoot ?? false),
        disconnect: () => disconnectAll([...connections.values()]),
      };
      const pools = isLocal ? remember(this.localPools, key, () => new Map<string, ShellPool>()) : new Map();
      return { transport, pools, lanes: new Map(), machine };
    });
  }

  private remoteTransport(endpoint: Endpoint): Transport {
    const { transports, warn, prompt } = this.options;
    const ssh: TransportFactory = async (to) => {
      this.ssh ??= import('./ssh/index.js').then(({ Ssh }) => new Ssh(warn, prompt));
      return (await this.ssh).transport(to);
    };
    const factories = new Map(Object.entries({ ssh, ...transports }));
    const factory = factories.get(endpoint.connection);
    if (!factory) {
      const hint = `Set ansible_connection to one of ${['local', ...factories.keys()].join(', ')}.`;
      throw new PlayError(`The connection type '${endpoint.connection}' is not supported.`, { hint });
    }
    return onFirstUse(() => factory(endpoint));
  }

  private async releaseAccounts(target: string, evenRoot: boolean): Promise<void> {
    const pools = poolsOf(this.all().filter(({ machine }) => machine.target === target));
    await Promise.all(
      [...pools]
        .filter(({ login }) => login.become && (evenRoot || login.become.user !== 'root'))
        .map((pool) => pool.release()),
    );
  }
}

function targetOf({ connection, address, port, kubectl }: Endpoint): string {
  if (connection === 'local') return 'local';
  if (connection === 'ssh') return `${address}:${port ?? 22}`;
  return `${connection} ${kubectl['context'] ?? ''} ${kubectl['namespace'] ?? ''} ${kubectl['pod'] ?? address}`;
}

function laneFor({ lanes, pools, transport, machine }: Connection, become: Become | undefined, timeout: number): Lane {
  const key = become ? JSON.stringify(become) : '';
  const newPool = (): ShellPool => new ShellPool({ transport, become, timeout }, machine.isLocal);
  return remember(lanes, key, () => new Lane(remember(pools, key, newPool)));
}

async function disconnectAll(connections: readonly Connection[]): Promise<void> {
  await Promise.all(connections.map(disconnect));
}

async function disconnect({ pools, transport, machine }: Connection): Promise<void> {
  // Other local hosts may be at work in the same pools.
  if (machine.isLocal) for (const pool of pools.values()) pool.renew();
  else await Promise.all([...pools.values()].map((pool) => pool.close({ forGood: false })));
  await transport.close();
}

function poolsOf(connections: readonly Connection[]): Set<ShellPool> {
  return new Set(connections.flatMap(({ pools }) => [...pools.values()]));
}

function onFirstUse(create: () => Promise<Transport>): Transport {
  let made: Promise<Transport> | undefined;
  const transport = (): Promise<Transport> =>
    (made ??= create().catch((error: unknown) => {
      made = undefined;
      throw error;
    }));
  return {
    open: async (argv): Promise<Channel> => (await transport()).open(argv),
    dial: async (address, port): Promise<Duplex> => (await transport()).dial(address, port),
    close: async () => (await made?.catch(() => undefined))?.close(),
  };
}
