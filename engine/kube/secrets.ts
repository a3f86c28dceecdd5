import type { Json, JsonObject } from '../values/convert.js';
import { LAST_APPLIED, MASK } from '../values/secrets.js';
import { at, groupKind, isObject, type KubeObject } from './objects.js';
import { withMetadata } from './shape.js';

function entriesAt(object: KubeObject | undefined, field: string): [string, Json][] {
  const found = at(object, field);
  return isObject(found) ? Object.entries(found) : [];
}

/** A Secret's values, both encoded and plain; nothing for other kinds. */
export function secretValues(object: KubeObject | undefined): string[] {
  if (!object || groupKind(object) !== 'Secret') return [];
  const texts = (field: string): string[] =>
    entriesAt(object, field).map(([, value]) => (typeof value === 'string' ? value : JSON.stringify(value)));
  const encoded = texts('data');
  return [...encoded, ...encoded.map((text) => Buffer.from(text, 'base64').toString()), ...texts('stringData')];
}

/** Hides a Secret's values in the server's message about it, however short they are. */
export function scrub(message: string, object: KubeObject): string {
  if (groupKind(object) !== 'Secret') return message;
  return message.replace(/(Invalid value: )(?:"(?:[^"\\]|\\.)*"|[^:]*)|(, got ).*/g, `$1$2${MASK}`);
}

/** A Secret with its values hidden. Those that differ in `other` say so, with `label`, so that a diff shows them. */
export function concealed(object: KubeObject, other?: KubeObject, label = ''): KubeObject {
  if (groupKind(object) !== 'Secret') return object;
  const hidden: JsonObject = {};
  for (const field of ['data', 'stringData'].filter((name) => name in object)) {
    const entries = entriesAt(object, field).map(([key, value]) => {
      const differs = (at(other, field, key) ?? value) !== value;
      return [key, differs ? `${MASK} (${label})` : MASK];
    });
    hidden[field] = Object.fromEntries(entries) as JsonObject;
  }
  const copy = { ...object, ...hidden };
  return object.metadata.annotations?.[LAST_APPLIED]
    ? withMetadata(copy, { annotations: { [LAST_APPLIED]: MASK } })
    : copy;
}
