import { join } from 'node:path';
import type { Settings } from '../config/settings.js';
import { type DataObject, toDict } from '../values/convert.js';
import { PlayError, type Warn } from '../values/errors.js';
import type { Dict, Value } from '../values/model.js';
import { toText } from '../values/python.js';
import { type AnsibleCore, findAnsibleCore, INSTALL_HINT } from './ansible-core.js';
import { LineChannel } from './channel.js';
import { fromWire, toWire } from './wire.js';

/** `call` names a function of controller.py, and the rest are its arguments. */
export type Request = DataObject & { readonly call: string };

/** A call's value, or what it needs before it can be made again. */
export type Reply = { readonly value: Value } | { readonly need: Dict };

/** Where Python is to look for plugins. Both lists only grow. */
export interface PluginFolders {
  readonly folders: readonly (readonly [kind: string, folder: string])[];
  readonly playbookFolders: readonly string[];
}

/** The one Python process on the controller. It starts at the first call. */
export class ControllerPython {
  private found: { core: AnsibleCore | undefined } | undefined;
  private channel: LineChannel | undefined;
  private foldersTold = -1;

  constructor(
    private readonly settings: Settings,
    private readonly places: PluginFolders,
    private readonly warn: Warn,
  ) {}

  /** The first read runs Python for a moment. */
  get core(): AnsibleCore | undefined {
    return (this.found ??= { core: findAnsibleCore(this.settings) }).core;
  }

  async call(request: Request): Promise<Reply> {
    return this.read(await this.ready().ask(toWire(toDict(request))));
  }

  callNow(request: Request): Reply {
    return this.read(this.ready().askNow(toWire(toDict(request))));
  }

  has(kind: string, name: string): boolean {
    const reply = this.core && this.callNow({ call: 'has', kind, name });
    return reply !== undefined && 'value' in reply && reply.value === true;
  }

  async close(): Promise<void> {
    await this.channel?.close();
  }

  private start(): LineChannel {
    const { core, settings } = this;
    if (!core) throw new PlayError('It is written in Python, and needs ansible-core.', { hint: INSTALL_HINT });
    this.foldersTold = -1;
    return new LineChannel([core.python, join(import.meta.dirname, 'controller.py')], {
      ...process.env,
      ...(settings.configFile && { ANSIBLE_CONFIG: settings.configFile }),
      ANSIBLE_COLLECTIONS_PATH: settings.collectionsPath.join(':'),
    });
  }

  private ready(): LineChannel {
    // A plugin that takes Python down with it fails its own task, and no later one.
    if (!this.channel || this.channel.hasEnded) this.channel = this.start();
    const { folders, playbookFolders } = this.places;
    const count = folders.length + playbookFolders.length;
    if (this.foldersTold !== count)
      this.read(
        this.channel.askNow(toWire(toDict({ call: 'add_folders', folders, playbook_folders: playbookFolders }))),
      );
    this.foldersTold = count;
    return this.channel;
  }

  private read(line: string): Reply {
    const reply = fromWire(line) as Dict;
    for (const warning of (reply.get('warnings') ?? []) as Value[]) this.warn(toText(warning));
    if (reply.has('error')) throw new PlayError(toText(reply.get('error')!));
    return reply.has('need') ? { need: reply.get('need') as Dict } : { value: reply.get('value')! };
  }
}
