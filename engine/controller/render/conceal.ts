import type { KubeObject } from '../../kube/objects.js';
import { secretValues } from '../../kube/secrets.js';
import { Secrets } from '../../values/secrets.js';
import { type Expansion, type Job, secretsIn } from './job.js';

export const HIDDEN = '********';
const WORD = /[\p{L}\p{N}]+/gu;

/** Of each text both as it is and as a message would quote it, since an escape joins the next word. */
function wordsIn(data: unknown): string[] {
  const texts: string[] = [];
  const quoted = JSON.stringify(data, (_, value: unknown) => {
    if (typeof value === 'string') texts.push(value);
    return value;
  });
  return [quoted, ...texts].join(' ').match(WORD) ?? [];
}

/**
 * A template can change a secret past recognition, as `upper` does. So every word of its objects counts as secret,
 * unless the Template or its Vars spell it out.
 */
export function secretWordsIn(objects: readonly KubeObject[], job: Job): string[] {
  const secrets = secretsIn(job);
  if (secrets.length === 0) return [];
  const layers = job.layers.map(({ values, secret = {} }) => [values, Object.keys(secret)]);
  // `stringData` is sent as `data`.
  const open = new Set(wordsIn([job.release, job.spec, layers, 'data']));
  return [...new Set([...wordsIn(secrets), ...wordsIn(objects).filter((word) => !open.has(word))])];
}

/** Makes a message about the objects safe to show. */
export function conceal(message: string, job: Job, { objects, secretWords }: Expansion): string {
  const secrets = new Secrets();
  for (const value of [...secretsIn(job), ...objects.flatMap(secretValues)]) secrets.add(value);
  const words = new Set(secretWords);
  return secrets.mask(message).replace(WORD, (word) => (words.has(word) ? HIDDEN : word));
}
