import type { Host } from '../../host/host.js';
import { carryOut } from '../carry-out.js';
import type { Result } from '../plan.js';
import type { Scratch } from '../scratch.js';
import type { Task } from '../task.js';
import { type FileRequest, planTarget, withFileKeys } from './plans.js';
import { inspect, type Target } from './target.js';

/** A file that was made on the host, such as a download, and what is now where it should go. */
export interface Placement {
  readonly from: string;
  readonly request: FileRequest;
  readonly target: Target;
  readonly checksum: string | undefined;
  readonly oldChecksum: string | undefined;
}

export async function readPlacement(host: Host, from: string, request: FileRequest): Promise<Placement> {
  const [target, checksum, oldChecksum] = await Promise.all([
    host.identity().then((identity) => inspect(host, identity, request.path, request)),
    host.checksum(from),
    host.checksum(request.path),
  ]);
  return { from, request, target, checksum, oldChecksum };
}

/**
 * Puts the file in place by the rules of `planFile`, unless the same content is there already, and removes its scratch
 * folder in the same round trip. Gives `changed` and the file's keys.
 */
export async function putInPlace(host: Host, task: Task, placement: Placement, scratch: Scratch): Promise<Result> {
  const { from, request, target, checksum, oldChecksum } = placement;
  const origin = checksum === oldChecksum ? undefined : { hostFile: from, move: true };
  // A link that leads nowhere has nothing to keep.
  const backup = request.backup && oldChecksum !== undefined;
  const plan = withFileKeys(host, planTarget(host, task, target, { ...request, backup }, origin), request.follow);
  const [result] = await Promise.all([carryOut(plan, host, false), scratch.remove()]);
  return { changed: false, ...result };
}
