import type { JsonObject } from '../../values/convert.js';
import { messageOf, PlayError } from '../../values/errors.js';
import type { Position } from '../../values/source.js';
import type { Locate } from '../manifest.js';
import { textAt } from '../objects.js';
import { without } from '../shape.js';
import { problemOf, refuse } from './problems.js';

/** Gives `values` with the schema's defaults, or refuses them with every problem at once. */
export async function checkValues(
  values: JsonObject,
  schema: JsonObject,
  places: { readonly values: Locate; readonly schema?: Position },
): Promise<JsonObject> {
  const isModern = /\/draft\/20/.test(textAt(schema, '$schema') ?? '');
  const Compiler = isModern ? (await import('ajv/dist/2020.js')).default.Ajv2020 : (await import('ajv')).default.Ajv;
  const ajv = new Compiler({
    strict: false,
    allErrors: true,
    verbose: true,
    useDefaults: true,
    validateFormats: false,
  });
  let validate;
  try {
    validate = ajv.compile(without(schema, ['$schema']));
  } catch (error) {
    throw new PlayError(`'schema' is not a valid JSON Schema: ${messageOf(error)}.`, { position: places.schema });
  }
  const filled = structuredClone(values);
  const subject = (path: string): string => (path ? `values.${path}` : 'values');
  validate(filled);
  refuse((validate.errors ?? []).map((error) => problemOf(error, filled, places.values, subject)));
  return filled;
}
