import { gunzipSync, gzipSync } from 'node:zlib';
import type { JsonObject } from '../../values/convert.js';
import { messageOf, PlayError } from '../../values/errors.js';
import { type KubeObject, textAt } from '../objects.js';

/*
 * Format 1. A revision is gzipped JSON, cut into the `data.revision` of one or more Secrets. The first part's labels
 * and annotations say what `Summary` does, so that a history can be listed without reading any content.
 */
const FORMAT = 1;
const REVISION_TYPE = 'play/revision';
export const LABEL = { release: 'play/revision-of', number: 'play/revision', status: 'play/status' } as const;
const NOTE = { format: 'play/format', parts: 'play/parts', description: 'play/description' } as const;
/** A Secret holds 1 MiB. */
export const PART_BYTES = 900 * 1024;
export const MOST_CONTENT_BYTES = 256 * 2 ** 20;

/** A revision that is not the latest is `deployed` if it once was. */
export type RevisionStatus = 'pending' | 'deployed' | 'failed';

export interface Summary {
  readonly release: string;
  readonly namespace: string;
  readonly number: number;
  readonly status: RevisionStatus;
  readonly created: string;
  readonly description: string;
  readonly parts: number;
}

export type Content = {
  /** The task's source argument, and the text of the files that it names. */
  readonly source: JsonObject;
  readonly values: JsonObject;
  /** As rendered, with their namespaces. */
  readonly objects: KubeObject[];
  /** The names of objects that left the set but were spared, so that they can still be pruned on request. */
  readonly kept: KubeObject[];
};

export function partName(release: string, number: number, part = 0): string {
  return `play.release.${release}.v${number}${part > 0 ? `.part${part}` : ''}`;
}

/** The Secrets that hold a revision, first part first. */
export function encodeRevision(summary: Omit<Summary, 'created' | 'parts'>, content: Content): KubeObject[] {
  const { release, namespace, number, status, description } = summary;
  const bytes = gzipSync(JSON.stringify(content));
  const parts = Math.ceil(bytes.length / PART_BYTES);
  const annotations = { [NOTE.format]: `${FORMAT}`, [NOTE.parts]: `${parts}`, [NOTE.description]: description };
  return Array.from({ length: parts }, (_, part) => ({
    apiVersion: 'v1',
    kind: 'Secret',
    type: REVISION_TYPE,
    metadata: {
      name: partName(release, number, part),
      namespace,
      labels: { [LABEL.release]: release, [LABEL.number]: `${number}`, ...(part === 0 && { [LABEL.status]: status }) },
      annotations,
    },
    data: { revision: bytes.subarray(part * PART_BYTES, (part + 1) * PART_BYTES).toString('base64') },
  }));
}

/** Reads the metadata of a revision's first part. */
export function summaryOf({ metadata }: KubeObject): Summary {
  const { name, namespace, labels = {}, annotations = {} } = metadata;
  if (annotations[NOTE.format] !== `${FORMAT}`) {
    throw new PlayError(
      `The revision ${namespace}/${name} is in format ${annotations[NOTE.format]}, and this play reads format ${FORMAT}.`,
      {
        hint: 'Upgrade play.',
      },
    );
  }
  return {
    release: labels[LABEL.release]!,
    namespace: namespace!,
    number: Number(labels[LABEL.number]),
    status: labels[LABEL.status] as RevisionStatus,
    created: textAt(metadata, 'creationTimestamp') ?? '',
    description: annotations[NOTE.description] ?? '',
    parts: Number(annotations[NOTE.parts]),
  };
}

export function decodeRevision(
  { release, namespace, number }: Summary,
  parts: readonly (KubeObject | undefined)[],
  mostBytes = MOST_CONTENT_BYTES,
): Content {
  try {
    const bytes = Buffer.concat(parts.map((part) => Buffer.from(textAt(part, 'data', 'revision') ?? '', 'base64')));
    return JSON.parse(gunzipSync(bytes, { maxOutputLength: mostBytes }).toString()) as Content;
  } catch (error) {
    throw new PlayError(`Revision ${number} of the release '${release}' is damaged: ${messageOf(error)}.`, {
      hint: `To go on without it: kubectl delete secret -n ${namespace} -l ${LABEL.release}=${release},${LABEL.number}=${number}`,
    });
  }
}
