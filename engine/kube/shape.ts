import type { Json, JsonObject } from '../values/convert.js';
import { messageOf, PlayError } from '../values/errors.js';
import { didYouMean } from '../values/suggest.js';
import { type Locate, type Manifest, unquoted } from './manifest.js';
import { MARK } from './marks.js';
import { at, describeObject, groupKind, groupOf, isObject, type KubeObject } from './objects.js';

/** A change to the objects of one kind, or to one of them. */
export interface Patch {
  readonly kind: string;
  readonly name?: string;
  readonly namespace?: string;
  /** RFC 7386: mappings merge, lists are replaced, and null removes. */
  readonly merge?: JsonObject;
  /** RFC 6902 operations. */
  readonly json?: readonly Json[];
  readonly locate?: Locate;
}

export interface ShapeOptions {
  readonly patches?: readonly Patch[];
  readonly labels?: JsonObject;
  readonly annotations?: JsonObject;
  /** Finds `labels` and `annotations` where they were given. */
  readonly locate?: Locate;
  readonly restartOnChange?: boolean;
  /** That of the objects that name none, for matching patches. */
  readonly namespace?: string;
}

const SET_BY_SERVER = ['managedFields', 'resourceVersion', 'uid', 'creationTimestamp', 'generation', 'selfLink'];
const WORKLOADS = ['Deployment.apps', 'StatefulSet.apps', 'DaemonSet.apps'];

export function without<T extends JsonObject>(object: T, keys: readonly string[]): T {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key))) as T;
}

export function mergePatch(target: Json | undefined, patch: Json): Json {
  if (!isObject(patch)) return patch;
  const merged = new Map(Object.entries(isObject(target) ? target : {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) merged.delete(key);
    else merged.set(key, mergePatch(merged.get(key), value));
  }
  return Object.fromEntries(merged);
}

export function withMetadata(object: KubeObject, metadata: JsonObject): KubeObject {
  return mergePatch(object, { metadata }) as KubeObject;
}

async function patched(manifest: Manifest, patch: Patch): Promise<Manifest> {
  let object = patch.merge ? (mergePatch(manifest.object, patch.merge) as KubeObject) : manifest.object;
  const library = patch.json && (await import('fast-json-patch')).default;
  for (const [index, operation] of (patch.json ?? []).entries()) {
    try {
      object = library!.applyOperation(object, structuredClone(operation) as never, true, false).newDocument;
    } catch (error) {
      const position = patch.locate?.(['json', index]);
      // The lines after the first quote the whole object, which may be a Secret.
      throw new PlayError(`Cannot patch ${describeObject(object)}: ${messageOf(error).split('\n')[0]}.`, {
        position: object.kind === 'Secret' ? unquoted(position) : position,
      });
    }
  }
  const locate: Locate = (path = [], part) => {
    const isPatched = object.kind !== 'Secret' && path.length > 0 && at(patch.merge, ...path) !== undefined;
    return (isPatched ? patch.locate?.(['merge', ...path], part) : undefined) ?? manifest.locate(path, part);
  };
  return { object, locate };
}

async function applyPatch(manifests: readonly Manifest[], patch: Patch, namespace?: string): Promise<Manifest[]> {
  const matches = ({ object: { kind, metadata } }: Manifest): boolean =>
    kind === patch.kind &&
    (patch.name === undefined || metadata.name === patch.name) &&
    (patch.namespace === undefined || (metadata.namespace ?? namespace) === patch.namespace);
  if (!manifests.some(matches)) {
    const wanted = [patch.kind, patch.name ?? []].flat().join(' ');
    const known = manifests.flatMap(({ object }) => [object.kind, `${object.kind} ${object.metadata.name}`]);
    throw new PlayError(`The patch for ${wanted} matches no object.`, {
      position: patch.kind === 'Secret' ? unquoted(patch.locate?.()) : patch.locate?.(),
      hint: didYouMean(wanted, known),
    });
  }
  return Promise.all(manifests.map(async (manifest) => (matches(manifest) ? patched(manifest, patch) : manifest)));
}

/** A key dropped from `stringData` would stay in `data` for ever. What is not text is left for validation to refuse. */
function encodeStringData(secret: KubeObject): KubeObject {
  const { stringData, data } = secret;
  if (!isObject(stringData) || Object.values(stringData).some((value) => typeof value !== 'string')) return secret;
  const encoded = Object.entries(stringData).map(([key, text]) => [
    key,
    Buffer.from(text as string).toString('base64'),
  ]);
  return { ...without(secret, ['stringData']), data: mergePatch(data, Object.fromEntries(encoded) as JsonObject) };
}

function withoutNulls(value: Json): Json {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isObject(value)) return value;
  const entries = Object.entries(value).filter(([, item]) => item !== null);
  return Object.fromEntries(entries.map(([key, item]) => [key, withoutNulls(item)]));
}

/** Drops what the server would refuse or ignore, so that the output of `kubectl get` can be applied. */
function normalize(written: KubeObject): KubeObject {
  const metadata = withoutNulls(without(written.metadata, SET_BY_SERVER));
  // A custom resource may give null or `status` a meaning; only its schema can say.
  if (groupOf(written.apiVersion).includes('.')) return { ...written, metadata } as KubeObject;
  const object = withoutNulls({ ...without(written, ['status']), metadata }) as KubeObject;
  return groupKind(object) === 'Secret' ? encodeStringData(object) : object;
}

function stamp(object: KubeObject, { labels, annotations, restartOnChange }: ShapeOptions): KubeObject {
  const restarts = restartOnChange && WORKLOADS.includes(groupKind(object));
  const metadata = { labels, annotations: { ...annotations, ...(restarts && { [MARK.restart]: 'true' }) } };
  const given = Object.entries(metadata).filter(([, entries]) => Object.keys(entries ?? {}).length > 0);
  return given.length > 0 ? withMetadata(object, Object.fromEntries(given) as JsonObject) : object;
}

function locateStamped(locate: Locate, { labels = {}, annotations = {}, locate: given }: ShapeOptions): Locate {
  return (path = [], part) => {
    const isStamped = path.length === 3 && at({ metadata: { labels, annotations } }, ...path) !== undefined;
    return (isStamped ? given?.(path.slice(1), part) : undefined) ?? locate(path, part);
  };
}

/** Applies patches and common metadata, and gives the objects as they will be sent. It needs no cluster. */
export async function shape(manifests: readonly Manifest[], options: ShapeOptions = {}): Promise<Manifest[]> {
  let shaped = manifests;
  for (const patch of options.patches ?? []) shaped = await applyPatch(shaped, patch, options.namespace);
  return shaped.map(({ object, locate }) => ({
    object: normalize(stamp(object, options)),
    locate: locateStamped(locate, options),
  }));
}
