import { hash } from 'node:crypto';
import type { JsonObject } from '../../values/convert.js';
import { PlayError } from '../../values/errors.js';
import { textAt } from '../objects.js';
import { canonicalJson } from './three-way.js';

/** Kubernetes' own substitutions, which keep a hash from spelling words. */
const LETTERS: Readonly<Record<string, string>> = { 0: 'g', 1: 'h', 3: 'k', a: 'm', e: 't' };

export function isConfig({ kind }: JsonObject): boolean {
  return kind === 'ConfigMap' || kind === 'Secret';
}

/** A ConfigMap's or Secret's name, followed by the hash of its content that kubernetes.core gives it. */
export function hashedName(object: JsonObject): string {
  const name = textAt(object, 'metadata', 'name');
  if (!name || !isConfig(object)) {
    throw new PlayError('Only a ConfigMap or a Secret with metadata.name can be named after its content.');
  }
  const fields = ['data', 'kind', ...(object['kind'] === 'Secret' ? ['type'] : [])];
  const content = { name, ...Object.fromEntries(fields.map((field) => [field, object[field] ?? ''])) };
  const digits = hash('sha256', canonicalJson(content)).slice(0, 10);
  return `${name}-${digits.replace(/./g, (digit) => LETTERS[digit] ?? digit)}`;
}
