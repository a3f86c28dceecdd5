import type { ErrorObject } from 'ajv';
import type { Json } from '../../values/convert.js';
import { PlayError } from '../../values/errors.js';
import { describePosition, type Position } from '../../values/source.js';
import { didYouMean } from '../../values/suggest.js';
import type { Locate } from '../manifest.js';
import { at, type FieldPath } from '../objects.js';

export interface Problem {
  readonly message: string;
  readonly position?: Position;
  readonly hint?: string;
  /** A required field is missing, which is no fault in a change to an object that exists. */
  readonly missing?: boolean;
}

const MOST_SHOWN = 30;
const TYPE_NAMES: Readonly<Record<string, string>> = {
  string: 'text',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a mapping',
};

export function pathText(path: FieldPath): string {
  return path.map((step, index) => (typeof step === 'number' ? `[${step}]` : index ? `.${step}` : step)).join('');
}

function pathIn(root: Json, pointer: string): FieldPath {
  const path: (string | number)[] = [];
  for (const escaped of pointer.split('/').slice(1)) {
    const step = escaped.replaceAll('~1', '/').replaceAll('~0', '~');
    path.push(Array.isArray(at(root, ...path)) ? Number(step) : step);
  }
  return path;
}

/** Explains a value that YAML read as something other than what was meant. */
function typeHint(value: unknown, wanted: readonly string[], position: Position | undefined): string | undefined {
  if (typeof value === 'string') {
    const isQuoted = wanted.includes('boolean') ? /^(true|false)$/.test(value) : /^-?\d+$/.test(value);
    return isQuoted ? "Remove the quotes, or end the template with '| int' or '| bool'." : undefined;
  }
  if (!wanted.includes('string') || (typeof value !== 'boolean' && typeof value !== 'number')) return undefined;
  const isShown = position && !position.source.secret;
  const word = isShown ? /^[\w.:+-]+/.exec(position.source.text.slice(position.offset))?.[0] : undefined;
  if (word && !word.endsWith(':')) return `YAML reads an unquoted ${word} as ${value}. Quote it: "${word}".`;
  return "Quote it, or end the template with '| string' (in a template file, '| to_json' after that).";
}

/** Says what ajv found, with no value in the message: the value may be a secret. */
export function problemOf(error: ErrorObject, root: Json, locate: Locate, subject: (path: string) => string): Problem {
  const path = pathIn(root, error.instancePath);
  const position = locate(path);
  const params = error.params as Record<string, string | string[]>;
  const schema = (error.parentSchema ?? {}) as { known?: string[]; properties?: object; expected?: string };
  const here = subject(pathText(path));
  switch (error.keyword) {
    case 'additionalProperties': {
      const name = String(params['additionalProperty']);
      return {
        message: `${subject(pathText([...path, name]))} is not a known field.`,
        position: locate([...path, name], 'key'),
        hint: didYouMean(name, schema.known ?? Object.keys(schema.properties ?? {})),
      };
    }
    case 'required': {
      const field = pathText([...path, String(params['missingProperty'])]);
      return { message: `${subject(field)} is required.`, position: locate(path, 'key'), missing: true };
    }
    case 'someOf':
      return { message: `${here} ${error.message}.`, position: locate(path, 'key'), missing: true };
    case 'type': {
      const wanted = [params['type']!].flat();
      const names = wanted.map((type) => TYPE_NAMES[type] ?? type).join(' or ');
      return { message: `${here} must be ${names}.`, position, hint: typeHint(error.data, wanted, position) };
    }
    case 'enum': {
      const allowed = [params['allowedValues']!].flat().filter((value) => value !== '');
      return { message: `${here} must be one of: ${allowed.join(', ')}.`, position };
    }
    default:
      return {
        message: `${here} ${schema.expected && error.keyword === 'pattern' ? `must be ${schema.expected}` : error.message}.`,
        position,
      };
  }
}

/** One error for all the problems. The first is quoted; each has its place. */
export function refuse(problems: readonly Problem[]): void {
  const [first] = problems;
  if (!first) return;
  if (problems.length === 1) throw new PlayError(first.message, first);
  const lines = problems.slice(0, MOST_SHOWN).map(({ message, position, hint }) => {
    return `  ${position ? `${describePosition(position)}: ` : ''}${message}${hint ? ` ${hint}` : ''}`;
  });
  if (problems.length > MOST_SHOWN) lines.push(`  and ${problems.length - MOST_SHOWN} more.`);
  throw new PlayError([`Found ${problems.length} problems:`, ...lines].join('\n'), { position: first.position });
}
