import { DateTime, TimeDelta } from '../values/dates.js';
import { dumpJson, parseJson } from '../values/json.js';
import { type Dict, isDict, Special, Tuple, tuple, type Value } from '../values/model.js';

// JSON in which every object has one key that names a type, so that keys, tuples and dates survive. See conversation.py.

function tagged(tag: string, content: Value): Dict {
  return new Map([[tag, content]]);
}

function pack(value: Value): Value {
  if (Array.isArray(value)) return value instanceof Tuple ? tagged('tuple', value.map(pack)) : value.map(pack);
  if (isDict(value)) return tagged('dict', [...value].map(pack));
  if (value instanceof DateTime) return tagged(value.typeName, [value.wallMicros, value.offset ?? null]);
  if (value instanceof TimeDelta) return tagged('timedelta', [value.micros]);
  return value instanceof Special ? pack(value.toData() ?? value.toText()) : value;
}

function unpack(value: Value): Value {
  if (Array.isArray(value)) return value.map(unpack);
  if (!isDict(value)) return value;
  const [tag, content] = value.entries().next().value!;
  const items = unpack(content) as Value[];
  if (tag === 'dict') return new Map(items as [Value, Value][]);
  if (tag === 'tuple') return tuple(items);
  const [micros, offset] = items as [number | bigint, number | null];
  if (tag === 'timedelta') return new TimeDelta(BigInt(micros));
  return new DateTime(BigInt(micros), offset ?? undefined, tag as 'date' | 'datetime');
}

export function toWire(value: Value): string {
  return dumpJson(pack(value));
}

/** Its strings are data, never templates. */
export function fromWire(text: string): Value {
  return unpack(parseJson({ path: '<reply of a Python plugin>', text, secret: true }));
}
