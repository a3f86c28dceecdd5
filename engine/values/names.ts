import { ParseError } from './errors.js';
import { sourceText, type Value } from './model.js';
import { toText } from './python.js';
import type { Position } from './source.js';

const RESERVED_WORDS = new Set(['true', 'false', 'none', 'True', 'False', 'None', 'not']);

export function isVariableName(name: Value): name is string {
  return typeof name === 'string' && /^[A-Za-z_]\w*$/.test(name) && !RESERVED_WORDS.has(name);
}

export function checkVariableName(name: Value, position?: Position): string {
  if (isVariableName(name)) return name;
  throw new ParseError(`Invalid variable name '${sourceText(name) ?? toText(name)}'.`, {
    position,
    hint: 'A name starts with a letter or underscore, and holds only letters, digits and underscores.',
  });
}

/** The name that a role takes from the repository or archive that it comes from. */
export function nameInAddress(address: string): string {
  return address
    .replace(/\/+$/, '')
    .replace(/.*[/:]/, '')
    .replace(/\.(git|tar\.gz|tgz|tar)$/, '');
}
