import { join } from 'node:path';
import type { Settings } from '../config/settings.js';
import type { TimeLimit } from '../template/context.js';
import { type DataObject, toDict } from '../values/convert.js';
import { PlayError, type Warn } from '../values/errors.js';
import type { Dict, Value } from '../values/model.js';
import { toText } from '../values/python.js';
import type { Secrets } from '../values/secrets.js';
import type { Keyring } from '../values/vault.js';
import { type AnsibleCore, findAnsibleCore, INSTALL_HINT } from './ansible-core.js';
import { LineChannel, type Message } from './channel.js';
import { Exchange, type Reply } from './exchange.js';
import { fromWire, toWire } from './wire.js';

/** A call that has run for this long is slow, and nothing blocks for it. */
const PATIENCE_MS = 50;

/** `call` names a function of controller.py, and the rest are its arguments. */
export type Request = DataObject & { readonly call: string };

/** Where Python is to look for plugins. Both lists only grow. */
export interface PluginFolders {
  readonly folders: readonly (readonly [kind: string, folder: string])[];
  readonly playbookFolders: readonly string[];
}

export interface PythonOptions {
  readonly settings: Settings;
  readonly warn: Warn;
  readonly vault?: { readonly keyring: Keyring; readonly secrets: Secrets };
  /** Ends the process, and fails its calls. */
  readonly signal?: AbortSignal;
}

interface Turn {
  readonly message: DataObject;
  readonly exchange: Exchange;
  readonly limit: TimeLimit | undefined;
  /** The process whose question this answers. */
  readonly asker: LineChannel | undefined;
}

/** The one Python process on the controller. It starts at the first call, and is sent one request at a time. */
export class ControllerPython {
  private found: { core: AnsibleCore | undefined } | undefined;
  private channel: LineChannel | undefined;
  private foldersTold = -1;
  /** The first is with Python. */
  private readonly turns: Turn[] = [];
  private sentAt = 0;
  private isClosed = false;
  private readonly onAbort = (): void => void this.close();

  constructor(
    private readonly options: PythonOptions,
    private readonly places: PluginFolders,
  ) {}

  /** The first read runs Python for a moment. */
  get core(): AnsibleCore | undefined {
    return (this.found ??= { core: findAnsibleCore(this.options.settings) }).core;
  }

  /** A request that outlasts `limit` takes the process with it. Those behind it go to a new one. */
  send(request: Request, limit?: TimeLimit): Exchange {
    if (!this.core) throw new PlayError('It is written in Python, and needs ansible-core.', { hint: INSTALL_HINT });
    return this.enqueue(request, limit);
  }

  /** Blocks for as long as replies come quickly, which spares a template that makes many calls as many replays. */
  linger(exchange: Exchange): Exchange {
    while (!exchange.hasEnded && this.channel!.receive(this.sentAt + PATIENCE_MS - performance.now()));
    return exchange;
  }

  /** Blocks for the value of a call that runs no plugin. */
  inquire(request: Request): Value {
    // A plugin may hang, and no timer can stop it while this blocks, so a busy process is not the one to ask.
    const isBusy = this.turns.length > 0 && !this.linger(this.turns.at(-1)!.exchange).hasEnded;
    const python = isBusy
      ? Object.assign(new ControllerPython(this.options, this.places), { found: this.found })
      : this;
    const exchange = python.send(request);
    while (!exchange.hasEnded) python.channel!.receive(Infinity);
    if (isBusy) void python.close();
    return (exchange.read() as { value: Value }).value;
  }

  has(kind: string, name: string): boolean {
    return this.core !== undefined && this.inquire({ call: 'has', kind, name }) === true;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.options.signal?.removeEventListener('abort', this.onAbort);
    await this.channel?.close();
  }

  private enqueue(message: DataObject, limit: TimeLimit | undefined, asker?: LineChannel): Exchange {
    const exchange = new Exchange();
    if (this.turns.push({ message, exchange, limit, asker }) === 1) this.advance();
    return exchange;
  }

  private advance(): void {
    const [turn] = this.turns;
    if (!turn) return;
    const channel = turn.asker ?? this.ready();
    this.sentAt = performance.now();
    turn
      .limit?.(() => turn.exchange.ended)
      .catch((reason: unknown) => {
        turn.exchange.stop(reason);
        if (!turn.exchange.hasEnded) void channel.close();
      });
    channel.send(toWire(toDict(turn.message)), (message) => {
      this.turns.shift();
      turn.exchange.end(this.read(message, turn, channel));
      this.advance();
    });
  }

  private start(): LineChannel {
    const { settings, vault, signal } = this.options;
    const channel = new LineChannel([this.core!.python, join(import.meta.dirname, 'controller.py')], {
      ...process.env,
      PYTHONSAFEPATH: undefined,
      ...(settings.configFile && { ANSIBLE_CONFIG: settings.configFile }),
      ANSIBLE_COLLECTIONS_PATH: settings.collectionsPath.join(':'),
    });
    const keys = vault?.keyring.keys.map(({ id, password }) => [id, password.toString('hex')]) ?? [];
    tell(channel, { call: 'set_passwords', keys });
    signal?.addEventListener('abort', this.onAbort);
    this.foldersTold = -1;
    return channel;
  }

  private ready(): LineChannel {
    // A plugin that takes Python down with it fails its own task, and no later one.
    if (!this.channel || (this.channel.hasEnded && !this.isClosed)) this.channel = this.start();
    const { folders, playbookFolders } = this.places;
    const count = folders.length + playbookFolders.length;
    if (this.foldersTold !== count)
      tell(this.channel, { call: 'add_folders', folders, playbook_folders: playbookFolders });
    this.foldersTold = count;
    return this.channel;
  }

  private read(message: Message, { limit }: Turn, channel: LineChannel): Reply | PlayError {
    if ('ended' in message) return new PlayError(`The Python process that runs plugins has ended: ${message.ended}`);
    const [reply, warnings, decrypted] = fromWire(message.line) as [Dict, string[], string[]];
    for (const plain of decrypted) this.options.vault?.secrets.addFile(plain);
    for (const warning of warnings) this.options.warn(warning);
    if (reply.has('error')) return new PlayError(toText(reply.get('error')!));
    if (reply.has('value')) return { value: reply.get('value')! };
    const ticket = reply.get('ticket');
    let sent: Exchange | undefined;
    const respond = (parts: DataObject): Exchange => (sent ??= this.enqueue({ ticket, ...parts }, limit, channel));
    return {
      need: reply.get('need') as Dict,
      answer: (answer) => respond({ answer }),
      drop: () => void respond({}),
    };
  }
}

function tell(channel: LineChannel, request: Request): void {
  channel.send(toWire(toDict(request)), () => {});
}
