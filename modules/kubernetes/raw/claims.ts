import { faultIn, type Item } from '../../../engine/kube/apply/item.js';
import { pathText } from '../../../engine/kube/schema/problems.js';
import { at, type FieldPath, isObject, keyOf, type KubeObject } from '../../../engine/kube/objects.js';
import { type Json, PlayError } from '../../../engine/module/index.js';
import { describePosition, type Position } from '../../../engine/values/source.js';

/** The first field of `earlier` that `later` does not set. Entries of lists are matched by name where they have one. */
function droppedField(earlier: Json, later: Json | undefined, path: FieldPath = []): FieldPath | undefined {
  if (later === undefined) return path;
  const counterpart = (key: string, child: Json): Json | undefined => {
    if (!Array.isArray(earlier)) return at(later, key);
    if (!isObject(child) || !Array.isArray(later)) return null;
    return child['name'] === undefined ? later[+key] : later.find((entry) => at(entry, 'name') === child['name']);
  };
  for (const [key, child] of isObject(earlier) || Array.isArray(earlier) ? Object.entries(earlier) : []) {
    const dropped = droppedField(child, counterpart(key, child), [...path, Array.isArray(earlier) ? +key : key]);
    if (dropped) return dropped;
  }
  return undefined;
}

function other(task: Position | undefined): string {
  return task ? `the task at ${describePosition(task)}` : 'an earlier task';
}

interface Claimant {
  readonly task: Position | undefined;
  readonly host: string;
}

/** What the tasks of one run have applied to one cluster. Two that undo each other would report changes for ever. */
export class Claims {
  /** See `ApplyOptions.earlier`. */
  readonly earlier = new Map<string, KubeObject>();
  private readonly objects = new Map<string, { task: Position | undefined; object: KubeObject }>();
  private readonly releases = new Map<string, Claimant & { keys: string[]; hasFailed?: boolean }>();

  apply(items: readonly Item[], manager: string, task: Position | undefined): void {
    const named = items.filter(({ object }) => object.metadata.name);
    for (const item of named) {
      const first = this.objects.get(`${manager} ${keyOf(item.object)}`);
      const dropped = first && first.task !== task && droppedField(first.object, item.object);
      if (!dropped) continue;
      const hint = "Declare the whole object in one task, or give this task a 'field_manager' of its own.";
      throw faultIn(item, `this would erase ${pathText(dropped)}, which ${other(first.task)} applied.`, hint);
    }
    for (const { object } of named) this.objects.set(`${manager} ${keyOf(object)}`, { task, object });
  }

  delete(items: readonly Item[], manager: string): void {
    for (const { object } of items) this.objects.delete(`${manager} ${keyOf(object)}`);
  }

  /** A task may take its release through several steps, but its items and hosts must not prune one another's objects. */
  deployRelease(name: string, items: readonly Item[], { task, host }: Claimant): void {
    const held = this.releases.get(name);
    const first = held?.hasFailed && held.task !== task ? undefined : held;
    if (first && first.task !== task) {
      throw new PlayError(`The release '${name}' is already claimed by ${other(first.task)}.`, {
        hint: "Each would prune the other's objects. Give them different names, or make them one task.",
      });
    }
    const keys = new Set(items.map(({ object }) => keyOf(object)));
    const dropped = first?.keys.filter((key) => !keys.has(key)) ?? [];
    if (first && dropped.length > 0 && (first.host !== host || dropped.length === first.keys.length)) {
      const turn = first.host === host ? 'earlier' : `for ${first.host}`;
      throw new PlayError(`This would prune what the task applied to the release '${name}' ${turn}.`, {
        hint: "Give each item or host a release of its own, or give 'src' or 'template' a list in place of a loop.",
      });
    }
    this.releases.set(name, { task, host, keys: [...keys] });
  }

  /** A `rescue` may apply something else in a failed task's place. */
  withdraw(task: Position | undefined): void {
    for (const [key, claim] of this.objects) if (claim.task === task) this.objects.delete(key);
    for (const claim of this.releases.values()) if (claim.task === task) claim.hasFailed = true;
  }

  removeRelease(name: string): void {
    this.releases.delete(name);
  }
}
