import { PlayError } from '../../values/errors.js';
import type { Manifest } from '../manifest.js';
import { MARK } from '../marks.js';
import { describeObject } from '../objects.js';
import { withMetadata } from '../shape.js';

/** Far enough from 0 that no hook's weight crosses it. */
const HOOK_PHASE = 1_000_000;
const MAPPED = /^(pre|post)-(install|upgrade)$/;

function eventsOf({ object }: Manifest): string[] | undefined {
  return object.metadata.annotations?.['helm.sh/hook']?.split(',').map((event) => event.trim());
}

/** The events that `mapHooks` can do nothing with. */
export function unmappedEvents(manifests: readonly Manifest[]): string[] {
  return [...new Set(manifests.flatMap((manifest) => eventsOf(manifest) ?? []))].filter((event) => !MAPPED.test(event));
}

/** Turns Helm's install and upgrade hooks into phases. Tests, and hooks of the `skipped` events, are left out. */
export function mapHooks(manifests: readonly Manifest[], skipped: readonly string[]): Manifest[] {
  return manifests.flatMap((manifest) => {
    const { object, locate } = manifest;
    const events = eventsOf(manifest)?.filter((event) => !event.startsWith('test') && !skipped.includes(event));
    if (!events) return [manifest];
    if (events.length === 0) return [];
    const moments = new Set(events.map((event) => event.split('-')[0]));
    const refused = events.find((event) => !MAPPED.test(event)) ?? (moments.size > 1 ? events.at(-1) : undefined);
    if (refused) {
      throw new PlayError(
        `${describeObject(object)} is a Helm hook for ${events.join(', ')}; play cannot run it for ${refused}.`,
        {
          position: locate(['metadata', 'annotations', 'helm.sh/hook']),
          hint: `If the chart can do without that, add 'skip_hooks: [${refused}]' under 'chart'.`,
        },
      );
    }
    const weight = parseInt(object.metadata.annotations!['helm.sh/hook-weight'] ?? '', 10) || 0;
    const annotations = {
      [MARK.phase]: String((moments.has('pre') ? -HOOK_PHASE : HOOK_PHASE) + weight),
      [MARK.hook]: events
        .map((event) => event.split('-')[1])
        .sort((a, b) => a!.localeCompare(b!))
        .join(','),
    };
    return [{ object: withMetadata(object, { annotations }), locate }];
  });
}
