import { PlayError } from './errors.js';
import { parseJson } from './json.js';
import { parseLiteral } from './literal.js';
import { type Dict, Float, isDict, isInteger, typeName, type Value } from './model.js';
import { toRepr, toText } from './python.js';

const TRUE_WORDS = new Set(['y', 'yes', 'on', '1', 'true', 't']);
const FALSE_WORDS = new Set(['n', 'no', 'off', '0', 'false', 'f']);
const DECIMAL = /^\s*[+-]?(\d[\d_]*\.?\d*|\.\d+)([eE][+-]?\d+)?\s*$/;

export function spelledBoolean(value: Value): boolean | undefined {
  if (typeof value === 'boolean') return value;
  const word = value instanceof Float ? String(value.value) : toText(value).trim().toLowerCase();
  if (TRUE_WORDS.has(word)) return true;
  return FALSE_WORDS.has(word) ? false : undefined;
}

export function toBoolean(value: Value): boolean {
  const spelled = spelledBoolean(value);
  if (spelled !== undefined) return spelled;
  const valid = [...TRUE_WORDS, ...FALSE_WORDS].map(toRepr).join(', ');
  throw new PlayError(`The value '${toText(value)}' is not a valid boolean. Valid booleans include: ${valid}`);
}

function spelledNumber(value: Value): number | undefined {
  if (value instanceof Float) return value.value;
  if (isInteger(value) || typeof value === 'boolean') return Number(value);
  return typeof value === 'string' && DECIMAL.test(value) ? Number(value.replaceAll('_', '')) : undefined;
}

export function toInteger(value: Value): number {
  const number = spelledNumber(value);
  if (number !== undefined && Number.isInteger(number)) return number;
  throw new PlayError(`${toRepr(toRepr(value))} cannot be converted to an int`);
}

export function toNumber(value: Value): number {
  const number = spelledNumber(value);
  if (number !== undefined) return number;
  throw new PlayError(`<class '${typeName(value)}'> cannot be converted to a float`);
}

/** The list or dict that text such as `['a', 'b']` spells, which older playbooks build with `{% for %}`. */
export function spelledContainer(text: string): Value[] | Dict | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  let parsed: Value | undefined;
  try {
    parsed = parseJson({ path: '<argument>', text });
  } catch {
    parsed = parseLiteral(text.trim());
  }
  return Array.isArray(parsed) || isDict(parsed) ? parsed : undefined;
}

export function toList(value: Value): Value[] {
  if (Array.isArray(value)) return value;
  if (typeof value === 'string') {
    const spelled = spelledContainer(value);
    return Array.isArray(spelled) ? spelled : value.split(',');
  }
  if (isDict(value)) throw new PlayError("<class 'dict'> cannot be converted to a list");
  return [toText(value)];
}

export function toMapping(value: Value): Dict {
  if (isDict(value)) return value;
  if (typeof value !== 'string') throw new PlayError(`<class '${typeName(value)}'> cannot be converted to a dict`);
  const spelled = spelledContainer(value);
  if (isDict(spelled)) return spelled;
  if (value.startsWith('{')) throw new PlayError('unable to evaluate string as dictionary');
  const fields = value.match(/(?:"[^"]*"|'[^']*'|\\[^]|[^,\s])+/g) ?? [];
  if (fields.length === 0 || !fields.every((field) => field.includes('='))) {
    throw new PlayError('dictionary requested, could not parse JSON or key=value');
  }
  return new Map(
    fields.map((field) => {
      const plain = field.replace(/"([^"]*)"|'([^']*)'|\\([^])/g, '$1$2$3');
      return [plain.slice(0, plain.indexOf('=')), plain.slice(plain.indexOf('=') + 1)];
    }),
  );
}
