import { type Dict, isDict, sourceText, type Value } from '../values/model.js';
import { LAST_APPLIED, MASK } from '../values/secrets.js';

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
