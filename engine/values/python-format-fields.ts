import { DateTime } from './dates.js';
import { PlayError } from './errors.js';
import { isDict, typeName, type Value } from './model.js';
import { convertToText, formatValue } from './python-format.js';
import { defined, type Keywords, PythonObject } from './python-objects.js';

const PIECE = /\{\{|\}\}|\{((?:[^{}]|\{[^{}]*\})*)\}|[{}]/g;
const FIELD = /^([^.[!:]*)((?:\.[^.[!:]+|\[[^\]]+\])*)(?:!([sra]))?(?::([^]*))?$/;

/** Python's `text.format(*args, **keywords)`. */
export function formatFields(text: string, args: readonly Value[], keywords: Pick<Keywords, 'get'>): string {
  let nextIndex = 0;
  let isNumbered = false;

  const argument = (name: string): Value => {
    const index = name === '' ? nextIndex++ : /^\d+$/.test(name) ? Number(name) : undefined;
    isNumbered ||= index !== undefined && name !== '';
    if (isNumbered && nextIndex > 0) throw new PlayError('cannot mix automatic and manual field numbering');
    const value = index === undefined ? keywords.get(name) : args[index];
    if (value === undefined) throw new PlayError(`format() has no argument for the field {${index ?? name}}`);
    return value;
  };

  const fill = (piece: string, field: string | undefined): string => {
    if (piece === '{{' || piece === '}}') return piece[0]!;
    if (field === undefined) throw new PlayError(`Single '${piece}' encountered in format string`);
    const parts = FIELD.exec(field);
    if (!parts) throw new PlayError(`Invalid field ${piece} in format string`);
    const [, name = '', path = '', conversion, spec = ''] = parts;
    const value = (path.match(/\.[^.[]+|\[[^\]]+\]/g) ?? []).reduce(follow, argument(name));
    return formatValue(conversion ? convertToText(value, conversion) : value, spec.replace(PIECE, fill));
  };

  return text.replace(PIECE, fill);
}

/** One `.name` or `[key]` of a field. */
function follow(value: Value, step: string): Value {
  const name = step.startsWith('.') ? step.slice(1) : step.slice(1, -1);
  const key = /^\[\d+\]$/.test(step) ? Number(name) : name;
  let found: Value | undefined;
  if (isDict(value)) found = value.get(key);
  else if (value instanceof DateTime) found = new Map(Object.entries(value.fields)).get(name);
  else if (value instanceof PythonObject) found = value.attribute?.(name);
  else if (typeof key === 'number' && (Array.isArray(value) || typeof value === 'string')) found = [...value][key];
  if (found === undefined) throw new PlayError(`object of type '${typeName(defined(value))}' has no ${step}`);
  return found;
}
