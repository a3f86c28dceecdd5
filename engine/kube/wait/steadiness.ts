import { type KubeObject, numberAt, objectsAt, textAt } from '../objects.js';

const STEADY_MS = 3000;

/** With no probe, a container counts as ready the moment it starts, even if it is about to crash. */
function mayFlicker(object: KubeObject): boolean {
  const isPod = object.kind === 'Pod';
  const running = isPod
    ? textAt(object, 'status', 'phase') === 'Running'
    : object.apiVersion === 'apps/v1' &&
      (numberAt(object, 'status', 'readyReplicas') ?? numberAt(object, 'status', 'numberReady'));
  const containers = objectsAt(object, 'spec', ...(isPod ? [] : ['template', 'spec']), 'containers');
  return Boolean(running) && containers.some(({ readinessProbe, startupProbe }) => !readinessProbe && !startupProbe);
}

function hasJustTurnedReady(object: KubeObject): boolean {
  const conditions = objectsAt(object, 'status', 'conditions');
  const ready = conditions.find(({ type }) => type === 'Available' || type === 'Ready');
  return Date.now() - Date.parse(textAt(ready, 'lastTransitionTime') ?? '') < STEADY_MS;
}

/** Makes a workload with no probes stay ready for a moment before it is believed. One for each object of a wait. */
export class Steadiness {
  private wasUnready = false;
  private readySince: number | undefined;

  /** Takes a new look at the object, and gives the milliseconds for which it must still stay ready. */
  remaining(object: KubeObject, isReady: boolean): number {
    if (!isReady) {
      this.wasUnready = true;
      this.readySince = undefined;
      return 0;
    }
    this.wasUnready ||= hasJustTurnedReady(object);
    if (!this.wasUnready || !mayFlicker(object)) return 0;
    this.readySince ??= Date.now();
    return Math.max(0, this.readySince + STEADY_MS - Date.now());
  }
}
