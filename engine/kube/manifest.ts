import { type JsonObject, toJs } from '../values/convert.js';
import { PlayError } from '../values/errors.js';
import { Float, isDict, typeName, type Value } from '../values/model.js';
import { keyPositionOf, positionOf } from '../values/positions.js';
import { holdsKubernetesSecret } from '../values/secrets.js';
import type { Position, Source } from '../values/source.js';
import { resolveScalar } from '../values/yaml-scalars.js';
import { parseYamlDocuments } from '../values/yaml.js';
import { type FieldPath, isObject, type KubeObject, textAt } from './objects.js';

/** Where a field's value, or its key, was written; failing that, the nearest field above it. */
export type Locate = (path?: FieldPath, part?: 'key') => Position | undefined;

/** An object as the user wrote it. */
export interface Manifest {
  readonly object: KubeObject;
  readonly locate: Locate;
}

const DEEPEST = 200;

/** Unquoted text as kubectl reads it: `n` is false and `1e3` a number, but `12:30` and dates are text. */
export function kubectlScalar(text: string): Value {
  if (/^[yn]$/i.test(text)) return text.toLowerCase() === 'y';
  if (!(text.charCodeAt(0) <= 57)) return resolveScalar(text);
  if (/:|^\d{4}-/.test(text)) return text;
  const value = resolveScalar(text.replace(/^([-+]?0)o(?=[0-7]+$)/, '$1'));
  if (typeof value !== 'string') return value;
  return /^[-+]?(?:\.\d+|\d+\.?\d*)(?:e[-+]?\d+)?$/i.test(text) ? new Float(Number(text)) : text;
}

export function locateIn(written: Value | undefined, fallback?: Position): Locate {
  return (path = [], part) => {
    let node = written;
    let position = (isDict(node) || Array.isArray(node) ? positionOf(node) : undefined) ?? fallback;
    for (const [index, step] of path.entries()) {
      if (!isDict(node) && !Array.isArray(node)) break;
      const child = isDict(node) ? node.get(step) : node[Number(step)];
      if (child === undefined) break;
      const wantsKey = part === 'key' && index === path.length - 1;
      position = (wantsKey && isDict(node) ? keyPositionOf(node, step) : positionOf(node, step)) ?? position;
      node = child;
    }
    return position;
  };
}

/** Locates the fields of one part of a value. */
export function within(locate: Locate, ...steps: FieldPath): Locate {
  return (path = [], part) => locate([...steps, ...path], part);
}

/** An error may give a Secret's line numbers, but must not quote its lines. */
export function unquoted(position: Position | undefined): Position | undefined {
  return position && { ...position, source: { ...position.source, secret: true } };
}

/** JSON would silently round these, or turn them into null. */
function checkNumbers(value: Value, path: (string | number)[], locate: Locate): void {
  const isUnsendable = typeof value === 'bigint' || (value instanceof Float && !Number.isFinite(value.value));
  if (isUnsendable || path.length > DEEPEST) {
    const problem = isUnsendable ? 'is a number too large to send exactly' : `is nested over ${DEEPEST} levels deep`;
    throw new PlayError(`${path.slice(0, 20).join('.')} ${problem}.`, {
      position: locate(path),
      hint: isUnsendable ? 'Put it in quotes if it is text.' : undefined,
    });
  }
  if (!isDict(value) && !Array.isArray(value)) return;
  for (const [key, item] of value.entries()) {
    path.push(typeof key === 'number' ? key : String(toJs(key) as string));
    checkNumbers(item, path, locate);
    path.pop();
  }
}

function checkIdentity(object: JsonObject, locate: Locate): asserts object is KubeObject {
  const name = textAt(object, 'metadata', 'name') || textAt(object, 'metadata', 'generateName');
  const needed = { apiVersion: textAt(object, 'apiVersion'), kind: textAt(object, 'kind'), 'metadata.name': name };
  for (const [field, value] of Object.entries(needed)) {
    if (value) continue;
    throw new PlayError(`This ${needed.kind ?? 'Kubernetes'} object needs ${field}, as text.`, {
      position: locate(field.split('.')),
    });
  }
}

/** The objects in a value: one, a list of them or a `List`, at any depth. Empty entries are passed over. */
export function manifestsIn(value: Value, locateValue: Locate = locateIn(value)): Manifest[] {
  if (value === null) return [];
  if (Array.isArray(value)) return value.flatMap((item, index) => manifestsIn(item, within(locateValue, index)));
  if (!isDict(value)) {
    throw new PlayError(`A Kubernetes object must be a mapping, not ${typeName(value)}.`, { position: locateValue() });
  }
  const [kind, items] = [value.get('kind'), value.get('items')];
  if (typeof kind === 'string' && kind.endsWith('List') && items !== undefined)
    return manifestsIn(items, within(locateValue, 'items'));
  const locate: Locate = kind === 'Secret' ? (path, part) => unquoted(locateValue(path, part)) : locateValue;
  checkNumbers(value, [], locate);
  const object = toJs(value);
  if (!isObject(object) || value.size === 0) return [];
  checkIdentity(object, locate);
  return [{ object, locate }];
}

/** The objects in YAML or JSON text, which is read by kubectl's rules. */
export function parseManifests(source: Source): Manifest[] {
  let documents: Value[];
  try {
    documents = parseYamlDocuments(source, { resolveScalar: kubectlScalar });
  } catch (error) {
    if (error instanceof PlayError && holdsKubernetesSecret(source.text)) {
      error.position = unquoted(error.position);
      // An unquoted password that starts with * or ! is named as an alias or a tag.
      error.message = error.message.replace(/(alias|tag|handle) ['"].*['"]/, '$1 (hidden)');
    }
    throw error;
  }
  const start = { source: { ...source, secret: true }, offset: 0 };
  return documents.flatMap((document) => manifestsIn(document, locateIn(document, start)));
}

/** For objects that were never text, such as those of a stored revision. */
export function manifestOf(object: KubeObject): Manifest {
  return { object, locate: () => undefined };
}
