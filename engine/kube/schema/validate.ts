import type { Ajv, KeywordDefinition, ValidateFunction } from 'ajv';
import type { Json, JsonObject } from '../../values/convert.js';
import type { Manifest } from '../manifest.js';
import { at, describeObject, type FieldPath, groupKind, isObject } from '../objects.js';
import { narrow } from './narrow.js';
import type { KindSchema } from './openapi.js';
import { pathText, type Problem, problemOf } from './problems.js';

const LABEL_VALUE = /^([A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?)?$/;
const DNS_NAME = /^(?=.{1,253}$)[a-z0-9]([-.a-z0-9]*[a-z0-9])?$/;
/** These groups allow names such as `system:viewer`. */
const FREELY_NAMED = /\.(rbac\.authorization|certificates)\.k8s\.io$|^(IPAddress|Event)\b/;

let compiler: Promise<Ajv> | undefined;
const compiled = new Map<string, ValidateFunction>();
const MOST_COMPILED = 500;

function choiceKeyword(keyword: string, words: string, allows: (given: number) => boolean): KeywordDefinition {
  const listed = (choices: string[][]): string => choices.map((names) => names.join(' with ')).join(', ');
  return {
    keyword,
    type: 'object',
    error: { message: ({ schema }) => `${words} ${listed(schema as string[][])}` },
    validate: (choices: string[][], fields: JsonObject) =>
      allows(choices.filter((names) => names.every((name) => Object.hasOwn(fields, name))).length),
  };
}

async function createCompiler(): Promise<Ajv> {
  const { Ajv } = (await import('ajv')).default;
  const options = { strict: false, allErrors: true, verbose: true, validateSchema: false, meta: false };
  const uniqueBy: KeywordDefinition = {
    keyword: 'uniqueBy',
    type: 'array',
    error: { message: ({ schema }) => `has two entries with the same ${(schema as string[]).join(' and ')}` },
    validate: (keys: string[], items: Json[]) =>
      new Set(items.map((item) => JSON.stringify(keys.map((key) => at(item, key))))).size === items.length,
  };
  const keywords = [
    uniqueBy,
    choiceKeyword('someOf', 'needs one of:', (given) => given > 0),
    choiceKeyword('atMostOneOf', 'takes only one of:', (given) => given < 2),
  ];
  return new Ajv({ ...options, addUsedSchema: false, code: { optimize: false }, keywords });
}

async function compile(schema: JsonObject): Promise<ValidateFunction> {
  const ajv = await (compiler ??= createCompiler());
  const text = JSON.stringify(schema);
  if (compiled.size > MOST_COMPILED) {
    compiled.clear();
    ajv.removeSchema();
  }
  if (!compiled.has(text)) compiled.set(text, ajv.compile(schema));
  return compiled.get(text)!;
}

/** Rules that every kind has and no schema states. */
function metadataProblems({ object, locate }: Manifest): Problem[] {
  const problem = (path: FieldPath, rule: string): Problem => ({
    message: `${describeObject(object)}: ${pathText(path)} ${rule}.`,
    position: locate(path),
  });
  const { name, labels } = object.metadata;
  const isNamedWell = name === undefined || DNS_NAME.test(name) || FREELY_NAMED.test(groupKind(object));
  return [
    ...(isNamedWell ? [] : [problem(['metadata', 'name'], "may hold only lower-case letters, digits, '-' and '.'")]),
    ...Object.entries(isObject(labels) ? labels : {})
      .filter(([, value]) => typeof value === 'string' && !LABEL_VALUE.test(value))
      .map(([key]) => problem(['metadata', 'labels', key], "must be at most 63 letters, digits, '-', '_' and '.'")),
  ];
}

/** The problems of each of some objects of one kind. It needs no cluster. */
export async function validateKind(manifests: readonly Manifest[], kind: KindSchema | undefined): Promise<Problem[][]> {
  const objects = manifests.map(({ object }) => object);
  const validate = kind && (await compile(narrow(kind.root, objects, kind)));
  return manifests.map((manifest) => {
    const { object, locate } = manifest;
    const errors = validate?.(object) === false ? (validate.errors ?? []) : [];
    const subject = (path: string): string => `${describeObject(object)}: ${path}`;
    const problems = errors
      .filter(({ instancePath }) => !/^\/status(\/|$)/.test(instancePath))
      .map((error) => problemOf(error, object, locate, subject));
    return [...problems, ...metadataProblems(manifest)];
  });
}
