import { ParseError } from './errors.js';
import { parseJson } from './json.js';
import type { Value } from './model.js';
import type { Source } from './source.js';
import { parseYaml, type YamlOptions } from './yaml.js';

/** Reads JSON as JSON, where `1e3` is a number, and anything else as YAML. */
export function parseData(source: Source, options: YamlOptions = {}): Value {
  if (!/^\s*[[{"]/.test(source.text) || !source.text.isWellFormed()) return parseYaml(source, options);
  try {
    return parseJson(source, options);
  } catch (error) {
    if (error instanceof ParseError) return parseYaml(source, options);
    throw error;
  }
}
