import { type Dict, isDict, sourceText, type Value } from '../values/model.js';
import { holdsKubernetesSecret, LAST_APPLIED, MASK } from '../values/secrets.js';
import type { Position } from '../values/source.js';

/** A diff has hidden its values already, and says which of them differ. */
const MARKED = [`${MASK} (old)`, `${MASK} (new)`];

function hidden(value: Value): Value {
  if (isDict(value)) return new Map([...value].map(([key, item]) => [key, hidden(item)]));
  return value === null || MARKED.includes(sourceText(value) ?? '') ? value : MASK;
}

function changedAt(value: Value, [key, ...rest]: readonly string[], change: (found: Value) => Value): Value {
  if (key === undefined) return change(value);
  return isDict(value) && value.has(key) ? new Map(value).set(key, changedAt(value.get(key)!, rest, change)) : value;
}

function withoutValues(secret: Value): Value {
  const places = [['data'], ['stringData'], ['metadata', 'annotations', LAST_APPLIED]];
  return places.reduce((left, path) => changedAt(left, path, hidden), secret);
}

/** Hides the values of a Kubernetes Secret by where they are, since some are too short to look for in text. */
export function withoutSecretData(dict: Dict): Dict {
  const kind = sourceText(dict.get('kind') ?? null);
  if (kind === 'Secret') return withoutValues(dict) as Dict;
  if (kind !== 'SecretList') return dict;
  // The API's own lists do not give each item's kind.
  return changedAt(dict, ['items'], (items) => (Array.isArray(items) ? items.map(withoutValues) : items)) as Dict;
}

/** Whether a line may spell out a Secret's values: it is under `data` or `stringData`, in a file that has a Secret. */
export function isSecretLine({ source: { text }, offset }: Position): boolean {
  if (!holdsKubernetesSecret(text)) return false;
  const end = text.indexOf('\n', offset);
  let depth = Infinity;
  for (const line of text
    .slice(0, end < 0 ? undefined : end)
    .split('\n')
    .reverse()) {
    const indent = line.search(/\S/);
    if (indent < 0 || indent >= depth || /^\s*(#|\{%)/.test(line)) continue;
    if (/\b(stringData|data)["']?:/.test(line)) return true;
    depth = indent;
  }
  return false;
}
