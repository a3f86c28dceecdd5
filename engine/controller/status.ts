import { isDeepStrictEqual } from 'node:util';
import { addressOf, type KubeClient } from '../kube/client/client.js';
import { unless } from '../kube/client/errors.js';
import { type Condition, CONTROLLER, type Template, TEMPLATES } from './resources.js';

const EVENTS = { apiVersion: 'v1', kind: 'Event', plural: 'events', namespaced: true };
const LONGEST_MESSAGE = 4000;
const LONGEST_EVENT = 1000;

export interface Verdict {
  /** `False` is also `Stalled`. */
  readonly ready: Condition['status'];
  readonly reason: string;
  readonly message: string;
  readonly revision?: number;
}

function shortened(text: string, most: number): string {
  return text.length > most ? `${Array.from(text.slice(0, most)).slice(0, -1).join('')}...` : text;
}

function now(): string {
  return new Date().toISOString().replace(/\.\d+/, '');
}

/** Tells of one Template, in its status, in Events and in the log. */
export class Reporter {
  private status: Template['status'];

  constructor(
    private readonly client: KubeClient,
    private readonly template: Template,
    private readonly log: (line: string) => void,
  ) {
    this.status = template.status;
  }

  /** Writes the status, unless it says this already. A new stall is also an Event. */
  async conclude(verdict: Verdict): Promise<void> {
    const { uid, generation } = this.template.metadata;
    const revision = verdict.revision ?? this.status?.revision;
    const conditions = [
      this.condition('Ready', verdict.ready, verdict),
      this.condition('Stalled', verdict.ready === 'False' ? 'True' : 'False', verdict),
    ];
    const status = { observedGeneration: generation, conditions, ...(revision !== undefined && { revision }) };
    if (isDeepStrictEqual(status, this.status)) return;
    if (verdict.ready === 'False') await this.event('Warning', verdict.reason, verdict.message);
    const address = { ...addressOf(TEMPLATES, this.template), subresource: 'status' };
    // With the UID, the server refuses it for a newer Template of the same name.
    const patch = this.client.patch(
      address,
      'merge',
      { metadata: { uid: uid! }, status },
      { fieldManager: CONTROLLER },
    );
    await unless([404, 409], patch);
    this.status = status;
  }

  async event(type: 'Normal' | 'Warning', reason: string, text: string): Promise<void> {
    const { name, namespace, uid } = this.template.metadata;
    const { apiVersion, kind } = this.template;
    const [message, time] = [shortened(text, LONGEST_EVENT), now()];
    this.log(`${namespace}/${name}: ${reason}: ${message}`);
    const event = {
      metadata: { generateName: `${name}.` },
      involvedObject: { apiVersion, kind, name, namespace, uid: uid! },
      source: { component: CONTROLLER },
      firstTimestamp: time,
      lastTimestamp: time,
      count: 1,
    };
    // A quota, or a namespace that is being deleted, refuses Events. The log has it all the same.
    await this.client.create({ resource: EVENTS, namespace }, { ...event, type, reason, message }).catch(() => {});
  }

  private condition(type: Condition['type'], status: Condition['status'], { reason, message }: Verdict): Condition {
    const same = this.status?.conditions?.find((old) => old.type === type && old.status === status);
    const lastTransitionTime = same?.lastTransitionTime ?? now();
    return { type, status, reason, message: shortened(message, LONGEST_MESSAGE), lastTransitionTime };
  }
}
