import type { Json, JsonObject } from '../../values/convert.js';
import { at, isObject, objectsAt, textAt } from '../objects.js';
import type { KindSchema } from './openapi.js';

const PLAIN_RULES = ['type', 'minimum', 'maximum', 'minLength', 'maxLength', 'minItems', 'maxItems', 'maxProperties'];
/** Built-in schemas call these required, but the server fills them in or does without. */
const NOT_TRULY_REQUIRED = ['apiGroup', 'serviceName', 'value'];
const PRESERVES = 'x-kubernetes-preserve-unknown-fields';

const QUANTITY = {
  type: ['string', 'number'],
  pattern: '^\\s*[-+]?(\\d+(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d+|[KMGTPE]i|[numkMGTPE])?\\s*$',
  expected: 'a quantity, such as 500m or 1Gi',
};
const BASE64 = { pattern: '^[A-Za-z0-9+/\\r\\n]*(=[\\r\\n]*){0,2}$', expected: 'base64' };

/** Of a custom resource's text. They pass all that the server does, and stop a typo. */
const FORMATS = new Map<Json | undefined, JsonObject>([
  ['date', { pattern: '^\\d{4}-\\d\\d-\\d\\d$', expected: 'a date, such as 2030-01-31' }],
  ['date-time', { pattern: '^\\d{4}-\\d\\d-\\d\\d[Tt]', expected: 'a time, such as 2030-01-31T12:00:00Z' }],
  ['uuid', { pattern: '^(-?[0-9a-fA-F]){32}$', expected: 'a UUID' }],
  ['ipv4', { pattern: '(^|:)\\d+(\\.\\d+){3}$', expected: 'an IPv4 address' }],
  ['cidr', { pattern: '^[0-9a-fA-F.:]+/\\d+$', expected: 'an address range, such as 192.0.2.0/24' }],
]);

export function dereference(schema: JsonObject, definitions: JsonObject): JsonObject {
  const name = (textAt(schema, '$ref') ?? textAt(schema, 'allOf', 0, '$ref'))?.split('/').at(-1);
  if (name?.endsWith('.api.resource.Quantity')) return QUANTITY;
  const target = name && definitions[name];
  return isObject(target) ? target : schema;
}

export function fieldSchema(schema: JsonObject, name: string): JsonObject | undefined {
  const found = at(schema, 'properties', name) ?? schema['additionalProperties'];
  return isObject(found) ? found : undefined;
}

/** Go's patterns are not all JavaScript's. Those that are not are left to the server. */
function isPortable(pattern: Json | undefined): pattern is string {
  try {
    return typeof pattern === 'string' && Boolean(new RegExp(pattern, 'u'));
  } catch {
    return false;
  }
}

/** OpenAPI marks a bound as exclusive, where JSON Schema gives it another name. */
function numberRules({ exclusiveMinimum, exclusiveMaximum, minimum, maximum, multipleOf }: JsonObject): JsonObject {
  return {
    ...(exclusiveMinimum === true && minimum !== undefined && { exclusiveMinimum: minimum }),
    ...(exclusiveMaximum === true && maximum !== undefined && { exclusiveMaximum: maximum }),
    // The server forgives the rounding of a fraction.
    ...(Number.isInteger(multipleOf) && { multipleOf }),
  };
}

function scalarRules(schema: JsonObject, { custom, skipsPatterns }: KindSchema): JsonObject {
  if (schema === QUANTITY) return QUANTITY;
  const rules = Object.fromEntries(PLAIN_RULES.flatMap((name) => (name in schema ? [[name, schema[name]!]] : [])));
  if (schema['x-kubernetes-int-or-string'] || schema['format'] === 'int-or-string')
    rules['type'] = ['integer', 'string'];
  if (schema['nullable'] && rules['type']) rules['type'] = [rules['type'], 'null'].flat();
  // To a built-in kind, empty text is the same as no value.
  if (Array.isArray(schema['enum']) && !schema['nullable'])
    rules['enum'] = [...new Set([...schema['enum'], ...(custom ? [] : [''])])];
  if (!skipsPatterns && isPortable(schema['pattern'])) rules['pattern'] = schema['pattern'];
  if (custom && schema['x-kubernetes-list-type'] === 'set') rules['uniqueItems'] = true;
  const format = custom && !rules['pattern'] ? FORMATS.get(schema['format']) : undefined;
  return { ...rules, ...numberRules(schema), ...(schema['format'] === 'byte' ? BASE64 : format) };
}

/** A `oneOf` or `anyOf` that only chooses among fields with no default, as nearly all in CRDs do. */
function choiceRules(schema: JsonObject): JsonObject {
  const keyword = 'oneOf' in schema ? 'oneOf' : 'anyOf';
  const choices = objectsAt(schema, keyword).map(({ required, ...others }) =>
    Array.isArray(required) && Object.keys(others).length === 0 ? (required as string[]) : [],
  );
  const isPlain = (names: string[]): boolean =>
    names.length > 0 && names.every((name) => at(schema, 'properties', name, 'default') === undefined);
  if (choices.length === 0 || !choices.every(isPlain)) return {};
  return { someOf: choices, ...(keyword === 'oneOf' && { atMostOneOf: choices }) };
}

function mappingRules(schema: JsonObject, samples: readonly JsonObject[], kind: KindSchema): JsonObject {
  const { properties, additionalProperties, required = [] } = schema;
  if (isObject(additionalProperties)) {
    return { additionalProperties: narrow(additionalProperties, samples.flatMap(Object.values<Json>), kind) };
  }
  if (!isObject(properties)) return {};
  const used = [...new Set(samples.flatMap(Object.keys))].filter((name) => Object.hasOwn(properties, name));
  const narrowed = used.map((name) => {
    const values = samples.map((sample) => at(sample, name) ?? null);
    return [name, narrow(properties[name] as JsonObject, values, kind)] as const;
  });
  const isNeeded = (name: string): boolean =>
    kind.custom ? at(properties, name, 'default') === undefined : !NOT_TRULY_REQUIRED.includes(name);
  return {
    properties: Object.fromEntries(narrowed),
    required: (required as string[]).filter(isNeeded),
    // No published schema says this, so a misspelt field would pass.
    additionalProperties: Boolean(
      schema[PRESERVES] ?? schema['x-kubernetes-embedded-resource'] ?? additionalProperties,
    ),
    known: Object.keys(properties),
    ...choiceRules(schema),
  };
}

/**
 * Turns an OpenAPI schema into a JSON Schema for just the fields that `samples` use. The whole of a Deployment's
 * takes longer to compile than most runs take; this part of it takes a few milliseconds.
 */
export function narrow(written: JsonObject, samples: readonly Json[], kind: KindSchema): JsonObject {
  const schema = dereference(written, kind.definitions);
  const rules = { ...scalarRules(schema, kind) };
  const [mappings, items] = [samples.filter(isObject), samples.filter(Array.isArray).flat() as Json[]];
  if (mappings.length > 0) Object.assign(rules, mappingRules(schema, mappings, kind));
  if (items.length > 0 && isObject(schema['items'])) {
    rules['items'] = narrow(schema['items'], items, kind);
    if (schema['x-kubernetes-list-map-keys']) rules['uniqueBy'] = schema['x-kubernetes-list-map-keys'];
  }
  return rules;
}

/** Drops the nulls that the server would refuse. Those in free-form or nullable fields are values, and stay. */
export function withoutEmptyFields(value: Json, written: JsonObject | undefined, kind: KindSchema): Json {
  if (!written) return value;
  const schema = dereference(written, kind.definitions);
  if (Array.isArray(value)) {
    return value.map((item) => withoutEmptyFields(item, isObject(schema['items']) ? schema['items'] : undefined, kind));
  }
  if (!isObject(value)) return value;
  const entries = Object.entries(value).flatMap(([name, item]) => {
    const field = fieldSchema(schema, name);
    return item === null && field && !field['nullable'] ? [] : [[name, withoutEmptyFields(item, field, kind)] as const];
  });
  return Object.fromEntries(entries);
}
