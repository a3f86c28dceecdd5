import { isDict, trust, type Value } from './model.js';
import type { Position } from './source.js';

const written = new Set<string>();

/**
 * Records a string that the project's files or the command line spell out. A condition such as `when: "{{ check }}"`
 * evaluates the text that it yields only if the project wrote that very text, so a host cannot supply code.
 */
export function markProjectText(text: string): void {
  written.add(text);
}

export function isProjectText(text: string): boolean {
  return written.has(text);
}

/** Marks every string in a value as the project's own, so that those with template syntax are evaluated. */
export function trustStrings(value: Value, position?: Position): Value {
  if (Array.isArray(value)) return value.map((item) => trustStrings(item, position));
  if (isDict(value)) return new Map([...value].map(([key, item]) => [key, trustStrings(item, position)]));
  if (typeof value !== 'string') return value;
  markProjectText(value);
  return trust(value, position);
}
