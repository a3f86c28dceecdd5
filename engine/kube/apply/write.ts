import { setTimeout as sleep } from 'node:timers/promises';
import type { KubeClient } from '../client/client.js';
import { ApiError, hasStatus, unless } from '../client/errors.js';
import { MARK } from '../marks.js';
import { groupKind, type KubeObject, textAt } from '../objects.js';
import { type Outcome, outcomeOf } from '../outcome.js';
import { mergePatch } from '../shape.js';
import { readinessOf } from '../wait/readiness.js';
import { waitUntilGone } from '../wait/wait.js';
import { differsOnlyByOthers } from './fields.js';
import { needsWrite } from './inspect.js';
import { addressOfItem, type ApplyOptions, type Item } from './item.js';
import { conflictsIn, givesWay, handOverReplicas, moveFields, predecessors, previewMove } from './ownership.js';
import { conflictFault, isImmutable, isPrecious, refusalFault } from './refusals.js';
import { deleteLive } from './remove.js';

/** A new kind is served a moment after its CRD says so, and a new namespace gets its service account as late. */
const NOT_THERE_YET = /^HTTP 404|could not find the requested resource|serviceaccount "default" not found/;
const MOST_TRIES = 30;

/** Brings one object to its desired state, or in a check says what that would do. */
class Writer {
  private readonly query: { fieldManager: string; fieldValidation: string; dryRun?: string };

  constructor(
    private readonly client: KubeClient,
    private readonly item: Item,
    private readonly options: ApplyOptions,
  ) {
    this.query = {
      fieldManager: options.manager,
      fieldValidation: 'Strict',
      dryRun: options.check ? 'All' : undefined,
    };
  }

  async write(): Promise<Outcome> {
    const { item, options } = this;
    const { live } = item;
    if (live?.metadata.deletionTimestamp) {
      // An apply would succeed, and then be deleted with the rest.
      if (options.check) return { action: 'created', after: item.object };
      await waitUntilGone(this.client, [item], options);
      item.live = undefined;
    }
    if (item.live && (item.runsAgain || this.isFailedJob()) && this.mayRecreate()) return this.recreate();
    if (!needsWrite(item, options)) return { action: 'unchanged', before: live, after: live };
    try {
      const after = await (item.live ? this.update() : this.create());
      const isIdle = item.live && differsOnlyByOthers(item.live, after, options.manager);
      return isIdle ? { action: 'unchanged', before: item.live, after } : outcomeOf(item.live, after);
    } catch (error) {
      if (error instanceof ApiError && item.live && isImmutable(error) && this.mayRecreate()) return this.recreate();
      if (options.check && this.dependsOnUnwritten(error)) {
        return outcomeOf(live, mergePatch(live, item.object) as KubeObject);
      }
      throw error;
    }
  }

  private isFailedJob(): boolean {
    return groupKind(this.item.object) === 'Job.batch' && readinessOf(this.item.live!).state === 'failed';
  }

  private mayRecreate(): boolean {
    const { object, runsAgain } = this.item;
    const isAsked = this.options.recreate || runsAgain || object.metadata.annotations?.[MARK.recreate] === 'true';
    return Boolean(isAsked) && !isPrecious(object);
  }

  /** In a check, what the object needs may only have been promised. */
  private dependsOnUnwritten(error: unknown): boolean {
    if (!(error instanceof ApiError) || error.status === 409) return false;
    const { crd, isNewKind } = this.item;
    if (isNewKind || (crd && [400, 422, 500].includes(error.status))) return true;
    const isNamed = ({ metadata }: KubeObject): boolean => error.message.includes(metadata.name);
    return /not found|was found/.test(error.message) && [...(this.options.earlier?.values() ?? [])].some(isNamed);
  }

  private async create(): Promise<KubeObject> {
    const { object } = this.item;
    for (let tries = 1; ; tries++) {
      try {
        return await (object.metadata.name
          ? this.apply(object)
          : this.client.create(addressOfItem(this.item), object, this.query));
      } catch (error) {
        const mayPass = hasStatus(error, 403, 404) && NOT_THERE_YET.test(error.message) && !this.options.check;
        if (!mayPass || tries === MOST_TRIES) throw error;
        await sleep(100, undefined, { signal: this.client.options.signal });
      }
    }
  }

  private async update(): Promise<KubeObject> {
    const { client, item, options } = this;
    const inherited = predecessors(item, options);
    const body = await handOverReplicas(client, item, [options.manager, ...inherited], options.check);
    if (inherited.length > 0 && !options.check)
      await moveFields(client, addressOfItem(item), inherited, options.manager);
    const applied = this.apply(body).catch((error: unknown) => this.changeStrategy(body, error));
    return inherited.length > 0 && options.check ? previewMove(client, item, body, applied, inherited) : applied;
  }

  private async apply(body: KubeObject, force = this.options.forceConflicts): Promise<KubeObject> {
    try {
      return await this.client.patch(addressOfItem(this.item), 'apply', body, { ...this.query, force });
    } catch (error) {
      const conflicts = hasStatus(error, 409) && !force ? conflictsIn(error) : [];
      if (conflicts.length === 0) throw error;
      const firm = conflicts.filter(({ holder }) => !givesWay(holder, this.options.manager));
      if (firm.length > 0) throw conflictFault(this.item, firm);
      return this.apply(body, true);
    }
  }

  /** The defaulted `rollingUpdate` belongs to nobody, so no apply can remove it, and it forbids any other strategy. */
  private async changeStrategy(body: KubeObject, error: unknown): Promise<KubeObject> {
    const field = hasStatus(error, 422)
      ? /spec\.(strategy|updateStrategy)\.rollingUpdate: /.exec(error.message)?.[1]
      : undefined;
    const type = field && textAt(body, 'spec', field, 'type');
    if (!field || !type || type === 'RollingUpdate') throw error;
    const strategy = { spec: { [field]: { type, rollingUpdate: null } } };
    const address = addressOfItem(this.item);
    if (this.options.check) {
      const spec = { ...(body['spec'] as object), ...strategy.spec };
      return this.client.patch(address, 'strategic', { ...body, spec }, this.query);
    }
    await this.client.patch(address, 'merge', strategy, this.query);
    return this.apply(body);
  }

  private async recreate(): Promise<Outcome> {
    const { client, item, options } = this;
    const before = item.live;
    // The server validates before it sees that the name is taken, so a bad replacement never costs the live object.
    await unless([409], client.create(addressOfItem(item), item.object, { ...this.query, dryRun: 'All' })).catch(
      (error: unknown) => {
        if (!hasStatus(error, 422, 403) || !/already allocated|exceeded quota/.test(error.message)) throw error;
      },
    );
    if (options.check) return { action: 'recreated', before, after: item.object };
    await deleteLive(client, item);
    await waitUntilGone(client, [item], options);
    return { action: 'recreated', before, after: await this.create() };
  }
}

export async function writeItem(client: KubeClient, item: Item, options: ApplyOptions): Promise<void> {
  try {
    item.outcome = await new Writer(client, item, options).write();
  } catch (error) {
    throw error instanceof ApiError ? refusalFault(item, error) : error;
  }
}
