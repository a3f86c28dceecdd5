import type { Argument, ArgumentSpec } from '../module/arguments.js';
import { shortName } from '../module/catalog.js';
import type { ModuleDefinition } from '../module/define.js';
import { toValue } from '../values/convert.js';
import { dumpJson } from '../values/json.js';
import type { Value } from '../values/model.js';
import { dumpYaml } from '../values/yaml-dump.js';

export interface ArgumentRow {
  /** With the names of the mappings that hold it, as in `wait_condition.type`. */
  readonly name: string;
  readonly aliases: readonly string[];
  readonly type: string;
  /** `required`, the default, or nothing. */
  readonly presence: string;
  readonly description: string;
}

/** A value as code. Text that starts or ends with white space would not show, so it is quoted. */
function codeText(value: Value): string {
  return `\`${typeof value === 'string' && /^\S(.*\S)?$/.test(value) ? value : dumpJson(value)}\``;
}

function typeText({ kind, choices, element }: Argument): string {
  if (choices) return choices.map((choice) => codeText(toValue(choice))).join(', ');
  if (kind === 'list') return element!.kind === 'raw' ? 'list' : `list of ${typeText(element!)}`;
  return kind === 'options' ? 'dict' : kind === 'raw' ? 'any' : kind;
}

function presenceText({ required, default: given }: Argument): string {
  if (given === undefined) return required ? 'required' : '';
  return codeText(toValue(given));
}

export function argumentRows(spec: ArgumentSpec, prefix = ''): ArgumentRow[] {
  return Object.entries(spec).flatMap(([key, argument]) => {
    const name = prefix + key;
    const description = argument.description + (argument.env ? ` Read from \`${argument.env}\` if not given.` : '');
    const row = {
      name,
      aliases: argument.aliases ?? [],
      type: typeText(argument),
      presence: presenceText(argument),
      description,
    };
    return [row, ...argumentRows(argument.fields ?? argument.element?.fields ?? {}, `${name}.`)];
  });
}

/** A module's examples, as tasks. */
export function examplesText({ name, examples = [] }: Pick<ModuleDefinition, 'name' | 'examples'>): string {
  const tasks = examples.map((example) => ({ [shortName(name)]: Object.keys(example).length > 0 ? example : null }));
  return tasks.length === 0
    ? ''
    : dumpYaml(toValue(tasks), { flow: 'none', sortKeys: false, width: -1, literalBlocks: true });
}

function tableOf(spec: ArgumentSpec): string {
  const rows = argumentRows(spec).map(({ name, aliases, type, presence, description }) => {
    const names = [name, ...aliases].map((spelling) => `\`${spelling}\``).join(', ');
    return `| ${[names, type, presence, description].map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  });
  return rows.length === 0
    ? ''
    : ['| Argument | Type | Default | Meaning |', '| --- | --- | --- | --- |', ...rows].join('\n');
}

/** One module's section of the reference. `names` are all the full names that it answers to. */
export function moduleMarkdown(module: ModuleDefinition, names: readonly string[]): string {
  const examples = examplesText(module);
  const freeForm = module.freeForm ? ` Free-form text is \`${module.freeForm}\`.` : '';
  return [
    `## ${shortName(module.name)}`,
    `${names.map((name) => `\`${name}\``).join(', ')}: ${module.summary}${freeForm}`,
    tableOf(module.args),
    module.notes?.map((note) => `- ${note}`).join('\n'),
    examples && `\`\`\`yaml\n${examples}\`\`\``,
  ]
    .filter(Boolean)
    .join('\n\n');
}
