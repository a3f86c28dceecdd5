import { parse, TomlError } from 'smol-toml';
import { ParseError } from '../values/errors.js';
import { type Dict, Float, isDict, type Value } from '../values/model.js';
import { trustStrings } from '../values/project-text.js';
import { integer } from '../values/python.js';
import type { Source } from '../values/source.js';
import { resolveScalar } from '../values/yaml-scalars.js';

/** A time of day has no type of its own here, so it stays text. */
function fromTomlDate(date: Date): Value {
  const text = date.toISOString().replace('.000', '');
  return text[2] === ':' ? trustStrings(text) : resolveScalar(text);
}

function fromToml(data: unknown): Value {
  if (typeof data === 'bigint') return integer(data);
  if (typeof data === 'number') return new Float(data);
  if (typeof data === 'string' || typeof data === 'boolean') return trustStrings(data);
  if (data instanceof Date) return fromTomlDate(data);
  if (Array.isArray(data)) return data.map(fromToml);
  return new Map(Object.entries(data as object).map(([key, item]) => [key, fromToml(item)]));
}

function parseToml(source: Source): Dict {
  try {
    return fromToml(parse(source.text, { integersAsBigInt: true })) as Dict;
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const above = source.text.split('\n', error.line - 1);
    const offset = above.reduce((sum, line) => sum + line.length + 1, error.column - 1);
    throw new ParseError(error.message.split('\n')[0]!, { position: { source, offset } });
  }
}

/** A TOML inventory in the shape of a YAML one, from which it differs only in listing `children`. */
export function tomlGroups(source: Source): Dict {
  const groups = parseToml(source);
  for (const body of [...groups.values()].filter(isDict)) {
    const children = body.get('children');
    if (Array.isArray(children)) body.set('children', new Map(children.map((name) => [name, null])));
  }
  return groups;
}
