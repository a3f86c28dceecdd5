import { type Dict, Float, isDict, Special, TemplateText, type Value, Vaulted } from './model.js';

/** What TypeScript code may hand to the engine: values, plain objects and arrays, mixed freely. */
export type Data = Value | undefined | readonly Data[] | DataObject;
export interface DataObject {
  readonly [key: string]: Data;
}

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

/** Converts to the value model. Keys whose value is `undefined` are left out; strings stay data. */
export function toValue(data: Data): Value {
  if (data === undefined) return null;
  if (typeof data === 'number') return Number.isSafeInteger(data) ? data : new Float(data);
  if (data === null || typeof data !== 'object' || isDict(data)) return data;
  if (Array.isArray(data)) return data.map(toValue);
  if (data instanceof Float || data instanceof Special || data instanceof TemplateText || data instanceof Vaulted) {
    return data;
  }
  return toDict(data as DataObject);
}

export function toDict(object: DataObject): Dict {
  const dict: Dict = new Map();
  for (const key of Object.keys(object)) {
    const item = object[key];
    if (item !== undefined) dict.set(key, toValue(item));
  }
  return dict;
}

/** Converts for JavaScript code and libraries. Integers past 2^53 lose digits, and keys become strings. */
export function toJs(value: Value): Json {
  if (typeof value === 'bigint') return Number(value);
  if (value === null || typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map(toJs);
  if (isDict(value)) return Object.fromEntries([...value].map(([key, item]) => [keyText(key), toJs(item)]));
  if (value instanceof Float) return value.value;
  if (value instanceof TemplateText) return value.text;
  if (value instanceof Vaulted) return { __ansible_vault: value.ciphertext };
  return toJs(value.toData() ?? value.toText());
}

function keyText(key: Value): string {
  const plain = toJs(key);
  return typeof plain === 'string' ? plain : JSON.stringify(plain);
}
