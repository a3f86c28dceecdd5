import type { Argument, ArgumentSpec } from '../module/arguments.js';
import { shortName } from '../module/catalog.js';
import { spelledBoolean } from '../values/coerce.js';
import shortNames from '../module/short-names.json' with { type: 'json' };
import * as keywords from '../playbook/keywords.js';
import { META_ACTIONS } from '../playbook/tree.js';
import { type JsonObject, toJs, toValue } from '../values/convert.js';
import type { Declared, Entry } from './entries.js';

const ref = (name: string): JsonObject => ({ $ref: `#/definitions/${name}` });
const listOf = (items: JsonObject): JsonObject => ({ type: ['array', 'null'], items });
const matching = (pattern: string): JsonObject => ({ type: 'string', pattern });
const orTemplate = (...schemas: JsonObject[]): JsonObject => ({ anyOf: [...schemas, ref('later')] });

/** Editors read YAML 1.2, in which `yes` is text. */
const BOOLEAN_WORD = matching('^([Yy]([Ee][Ss])?|[Nn][Oo]?|[Oo]([Nn]|[Ff][Ff])|[Tt](rue|RUE)?|[Ff](alse|ALSE)?|[01])$');
const NUMERAL = matching('^\\s*[-+]?[\\d_.]+\\s*$');

/** A module of a collection, by its full name or by the short one that Ansible redirects. */
const IN_COLLECTION = `^(?!ansible\\.builtin\\.)\\w+\\.\\w+\\.|^(${Object.values(shortNames).join(' ').replace(/=\S+/g, '').replaceAll(' ', '|')})$`;

const BASICS: JsonObject = {
  later: { anyOf: [{ type: 'null' }, matching('\\{[{%]|^\\$ANSIBLE_VAULT')] },
  bool: orTemplate({ type: 'boolean' }, { enum: [0, 1] }, BOOLEAN_WORD),
  int: orTemplate({ type: 'integer' }, NUMERAL),
  number: orTemplate({ type: 'number' }, NUMERAL),
  text: { type: ['string', 'number', 'boolean', 'null'] },
  mapping: { type: ['object', 'null'] },
  list: { type: ['array', 'null'] },
  any: {},
};

function valueSchema({ kind, choices, element, fields }: Argument): JsonObject {
  if (choices) {
    const isBoolean = choices.some((choice) => spelledBoolean(choice) !== undefined);
    return orTemplate(
      { enum: choices.map(toJs) },
      ...(isBoolean ? [ref('bool')] : []),
      ...(choices.some((choice) => /^\d+$/.test(String(toJs(choice) as string))) ? [ref('int')] : []),
    );
  }
  if (kind === 'bool' || kind === 'int') return ref(kind);
  if (kind === 'float') return ref('number');
  if (kind === 'dict') return { type: ['object', 'string', 'null'] };
  if (kind === 'options') return mappingSchema(fields!, false);
  return kind === 'list'
    ? { type: ['array', 'string', 'number', 'boolean', 'null'], items: valueSchema(element!) }
    : {};
}

/** Nothing is required, since `module_defaults` or `args` may give it. Text is `key=value` words or free-form. */
function mappingSchema(spec: ArgumentSpec, takesOthers: boolean): JsonObject {
  const properties = Object.entries(spec).flatMap(([name, argument]) => {
    const { description, kind, aliases = [] } = argument;
    const schema = {
      allOf: [valueSchema(argument)],
      ...(kind === 'refused' ? { deprecationMessage: `play does not support this: ${description}` } : { description }),
      ...(argument.default !== undefined && { default: toJs(toValue(argument.default)) }),
    };
    return [name, ...aliases].map((spelling) => [spelling, schema] as const);
  });
  return {
    type: ['object', 'string', 'null'],
    properties: Object.fromEntries(properties),
    patternProperties: { '\\{\\{': {} },
    additionalProperties: takesOthers,
  };
}

function moduleSchema({ name, summary, args, takesOtherArgs = false }: Declared): JsonObject {
  return {
    description: summary,
    ...(name === 'meta' ? orTemplate({ enum: [...META_ACTIONS] }) : mappingSchema(args, takesOtherArgs)),
  };
}

function keywordSchema(table: keywords.Keywords, more: JsonObject = {}): JsonObject {
  const properties = Object.fromEntries(Object.entries(table).map(([name, type]) => [name, ref(type)]));
  if ('loop_control' in table) properties['loop_control'] = ref('loopControl');
  return { type: 'object', properties: { ...properties, ...more }, additionalProperties: false };
}

function spellings(name: string): string[] {
  const short = shortName(name);
  return [
    ...new Set([
      short,
      name,
      ...(name === short || name.startsWith('ansible.builtin.') ? [`ansible.legacy.${short}`] : []),
    ]),
  ];
}

/** One schema for playbooks and for files of tasks or handlers. Of two modules with one name, the first has it. */
export function playbookSchema(modules: readonly (Entry & { kind: 'module' })[]): JsonObject {
  const definitions: JsonObject = { ...BASICS };
  const actions: JsonObject = {};
  for (const { names, declared } of modules.filter((entry) => entry.declared.name !== 'import_playbook')) {
    definitions[`module.${names[0]}`] = moduleSchema(declared);
    for (const name of names.flatMap(spellings)) actions[name] ??= ref(`module.${names[0]}`);
  }
  const tasksAt = (...names: string[]): JsonObject =>
    Object.fromEntries(names.map((name) => [name, listOf(ref('step'))]));
  const imports = spellings('ansible.builtin.import_playbook');
  const role = {
    ...keywordSchema(keywords.ROLE_KEYWORDS, { role: ref('text') }),
    type: ['object', 'string', 'number'],
    additionalProperties: true,
  };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'A playbook, or a file of tasks, for play',
    ...listOf({ anyOf: [ref('play'), ref('import'), ref('step')] }),
    definitions: {
      ...definitions,
      loopControl: keywordSchema(keywords.LOOP_CONTROL_KEYWORDS),
      play: {
        ...keywordSchema(keywords.PLAY_KEYWORDS, {
          ...tasksAt('pre_tasks', 'tasks', 'post_tasks', 'handlers'),
          roles: listOf(role),
        }),
        required: ['hosts'],
      },
      import: {
        ...keywordSchema(keywords.ROLE_KEYWORDS, Object.fromEntries(imports.map((name) => [name, { type: 'string' }]))),
        anyOf: imports.map((name) => ({ required: [name] })),
      },
      step: { anyOf: [ref('task'), ref('block')] },
      block: {
        ...keywordSchema(keywords.BLOCK_KEYWORDS, tasksAt('block', 'rescue', 'always')),
        patternProperties: { '^with_': {} },
        required: ['block'],
      },
      task: {
        ...keywordSchema(keywords.HANDLER_KEYWORDS, { ...actions }),
        patternProperties: { '^with_': {}, [IN_COLLECTION]: {} },
      },
    },
  };
}
