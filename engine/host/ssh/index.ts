import type { Duplex } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { Limiter } from '../../support/limiter.js';
import { remember } from '../../support/maps.js';
import { messageOf, PlayError, type Warn } from '../../values/errors.js';
import type { Endpoint } from '../describe.js';
import type { Transport } from '../transport.js';
import { parseArguments, sshArguments } from './arguments.js';
import { Authentication } from './authentication.js';
import { BuiltInTransport } from './built-in.js';
import { SshConfig } from './config.js';
import { checkHostName, type Credentials, Destination } from './destination.js';
import { NeedsSystemSsh, sshFailure } from './failure.js';
import { handshake } from './handshake.js';
import { type Ask, HostKeyCheck, HostKeys } from './host-keys.js';
import { Keyring } from './keyring.js';
import type { Parties, Setback } from './login.js';
import { Session } from './session.js';
import { commandSocket, directSocket } from './sockets.js';
import { SystemTransport } from './system.js';

const MOST_EXCHANGES = 32;
/** sshd starts to drop connections when ten are logging in. */
const MOST_LOGINS_TO_ONE_SERVER = 8;
const PAUSES_AFTER_A_DROP_MS = [50, 100, 200, 400, 800, 1600];
const MOST_JUMPS = 10;

/** What the SSH connections of a run share: configuration, keys, jump hosts and limits. */
export class Ssh {
  private readonly config = new SshConfig();
  private readonly hostKeys: HostKeys;
  private readonly keyring: Keyring;
  private readonly exchanges = new Limiter(MOST_EXCHANGES);
  private readonly servers = new Map<string, Limiter>();
  private readonly jumpHosts = new Map<string, Transport>();

  constructor(warn: Warn, ask: Ask) {
    const terminal = new Limiter(1);
    const answers = new Map<string, Promise<string | undefined>>();
    const askInTurn: Ask = (question, options) => terminal.run(() => ask(question, options));
    this.hostKeys = new HostKeys(warn, (question, options) =>
      remember(answers, question, () => askInTurn(question, options)),
    );
    this.keyring = new Keyring(askInTurn);
  }

  /** The built-in client, until it turns out that only the system's `ssh` can make the connection. */
  transport(endpoint: Endpoint): Transport {
    const { address, port, timeout, retries, sshExecutable } = endpoint;
    checkHostName(address);
    const system = (reason: string, password = endpoint.password): Transport =>
      new SystemTransport(
        { ...endpoint, password: password || undefined },
        reason,
        this.loginsTo(`${address}:${port}`),
      );
    if (sshExecutable !== undefined && sshExecutable !== 'ssh') return system('ansible_ssh_executable');
    const [, user, host = address] = /^(?:(.*)@)?(.*)$/.exec(address) ?? [];
    const args = [...sshArguments(endpoint), ...(user ? ['-l', user] : [])];
    let current: Transport = new BuiltInTransport(async (signal) =>
      this.connect(await this.locate(host, args, endpoint, timeout), { retries, signal, jumps: 0 }),
    );
    const withFallback = async <T>(use: (transport: Transport) => Promise<T>): Promise<T> => {
      try {
        return await use(current);
      } catch (error) {
        if (!(error instanceof NeedsSystemSsh)) throw error;
        if (current instanceof BuiltInTransport)
          current = system(error.message, error.passwordRefused ? '' : undefined);
        return use(current);
      }
    };
    return {
      open: (argv) => withFallback((transport) => transport.open(argv)),
      dial: (to, toPort) => withFallback((transport) => transport.dial(to, toPort)),
      close: () => current.close(),
    };
  }

  async close(): Promise<void> {
    await Promise.all([...this.jumpHosts.values()].map((jumpHost) => jumpHost.close()));
  }

  private async locate(
    host: string,
    args: readonly string[],
    credentials: Credentials,
    timeout: number,
  ): Promise<Destination> {
    const options = await this.config.optionsFor(host, args);
    return new Destination(
      options,
      credentials,
      options.number('connecttimeout') || timeout,
      parseArguments(args).configFile,
    );
  }

  private loginsTo(server: string): Limiter {
    return remember(this.servers, server, () => new Limiter(MOST_LOGINS_TO_ONE_SERVER));
  }

  private async connect(destination: Destination, { retries, signal, jumps }: Journey): Promise<Session> {
    const { options, label } = destination;
    const hostKey = new HostKeyCheck(this.hostKeys, destination);
    const authentication = new Authentication(this.keyring, destination);
    await authentication.prepare();
    const parties = { destination, hostKey, authentication, exchanges: this.exchanges, signal };
    // Hosts with one ProxyCommand most likely all log in to one bastion.
    const logins = this.loginsTo(options.line('proxycommand') ?? `${options.line('proxyjump')} ${label}`);
    const pauses = {
      dropped: PAUSES_AFTER_A_DROP_MS.map((pause) => pause * (0.5 + Math.random())),
      'no answer': Array.from(
        { length: Math.max(retries, (options.number('connectionattempts') ?? 1) - 1) },
        (_, index) => Math.min(2 ** index - 1, 30) * 1000,
      ),
    };
    for (;;) {
      const outcome = await logins.run(() => this.attempt(parties, jumps));
      if (outcome instanceof Session) return outcome;
      signal.throwIfAborted();
      if (outcome.kind === 'unknown key') await hostKey.confirm(outcome.key);
      else if (outcome.kind === 'refused') await authentication.recover();
      else {
        const pause = pauses[outcome.kind].shift();
        if (pause === undefined) throw outcome.error;
        if (outcome.kind === 'dropped') logins.shrink();
        await sleep(pause, undefined, { signal }).catch(() => signal.throwIfAborted());
      }
    }
  }

  private async attempt(parties: Parties, jumps: number): Promise<Session | Setback> {
    parties.signal.throwIfAborted();
    const socket = await this.socketTo(parties.destination, jumps);
    let outcome: Session | Setback | undefined;
    try {
      return (outcome = await handshake(socket, parties));
    } finally {
      if (!(outcome instanceof Session)) socket.destroy();
    }
  }

  private async socketTo(destination: Destination, jumps: number): Promise<Duplex> {
    const { options, host, port, label } = destination;
    const command = options.line('proxycommand');
    if (command !== undefined) return commandSocket(destination.expandTokens(command));
    if (options.line('proxyjump') === undefined) return directSocket(destination);
    if (jumps >= MOST_JUMPS) throw sshFailure(`the jump hosts on the way to ${label} form a loop.`);
    const route = destination.expandTokens(options.text('proxyjump')!);
    const dialling = this.jumpHost(route, destination, jumps + 1).dial(host, port);
    return dialling.catch((error: unknown) => {
      if (error instanceof PlayError || error instanceof NeedsSystemSsh) throw error;
      throw sshFailure(`${route} could not connect to ${label}: ${messageOf(error)}`);
    });
  }

  /** The last host of a route such as `a,user@b:2222`, reached through those before it. All targets share it. */
  private jumpHost(route: string, { configFile, timeout }: Destination, jumps: number): Transport {
    return remember(this.jumpHosts, JSON.stringify([route, configFile, jumps]), () => {
      const hops = route.split(',');
      const [, user, bracketed, bare, port] = /^(?:ssh:\/\/)?(?:(.*)@)?(?:\[(.*)\]|(.*?))(?::(\d+))?$/s.exec(
        hops.pop()!,
      )!;
      const flags = { '-l': user, '-p': port, '-J': hops.join(','), '-F': configFile };
      const args = Object.entries(flags).flatMap(([flag, value]) => (value ? [flag, value] : []));
      return new BuiltInTransport(async (signal) =>
        this.connect(await this.locate(bracketed ?? bare!, args, {}, timeout), { retries: 0, signal, jumps }),
      );
    });
  }
}

interface Journey {
  readonly retries: number;
  readonly signal: AbortSignal;
  /** How many jump hosts lie beyond this one. */
  readonly jumps: number;
}
