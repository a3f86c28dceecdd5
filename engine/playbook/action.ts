import type { ModuleCatalog } from '../module/catalog.js';
import { ParseError } from '../values/errors.js';
import { parseKeyValues } from '../values/key-value.js';
import { type Dict, isDict, sourceText, TemplateText, trust, typeName, type Value, Vaulted } from '../values/model.js';
import { keyPositionOf, positionOf } from '../values/positions.js';
import { toText } from '../values/python.js';
import { didYouMean } from '../values/suggest.js';
import { type Keywords, written } from './keywords.js';
import type { Action, Call, Enclosure, Written } from './tree.js';

const NO_ARGS: Dict = new Map();

function withArguments(name: Written, given: Written | undefined, moreArgs: Written | undefined): Action {
  if (!given || isDict(given.value))
    return { name, text: undefined, args: (given?.value as Dict) ?? NO_ARGS, moreArgs };
  if (sourceText(given.value) !== undefined || given.value instanceof Vaulted)
    return { name, text: given, args: NO_ARGS, moreArgs };
  throw new ParseError(`unexpected parameter type in action: ${typeName(given.value)}`, {
    position: given.position,
    hint: Array.isArray(given.value)
      ? "A module's arguments are a mapping, with no leading dashes."
      : 'Put the value in quotes.',
  });
}

/** `!unsafe` text stays untrusted however it is cut up. */
function partOf({ value, position }: Written, text: string): Written {
  return { value: value instanceof TemplateText ? trust(text, position) : text, position };
}

/** Reads `action: copy dest=a` or `action: {module: copy, dest: a}`. */
function spelledOut(given: Written, moreArgs: Written | undefined): Action {
  const args: Dict = new Map(isDict(given.value) ? given.value : []);
  const line = isDict(given.value) ? written(given.value, 'module') : given;
  const [, name, rest] = /^\s*((?:\{\{[^]*?\}\}|\S)+)\s*([^]*)$/.exec(sourceText(line?.value) ?? '') ?? [];
  if (!line || !name) throw new ParseError('no module/action detected in task.', { position: given.position });
  const nested = args.get('args');
  args.delete('module');
  if (isDict(nested)) args.delete('args');
  return {
    name: partOf(line, name),
    text: rest ? partOf(line, rest) : undefined,
    args: isDict(nested) ? new Map([...args, ...nested]) : args,
    moreArgs,
  };
}

function conflict(source: Dict, keys: readonly Value[], keywords: Keywords, catalog: ModuleCatalog): ParseError {
  const names = keys.map((key) => sourceText(key) ?? toText(key));
  const modules = new Set(catalog.names());
  const stray = names.findLastIndex((name) => !modules.has(name) && !name.includes('.'));
  const suspect = stray === -1 ? 1 : stray;
  return new ParseError(`conflicting action statements: ${names.slice(0, 2).join(', ')}`, {
    position: keyPositionOf(source, keys[suspect]!),
    hint:
      didYouMean(names[suspect]!, Object.keys(keywords)) ??
      `A task has one module. If '${names[suspect]}' is an argument, indent it under the module.`,
  });
}

/** Finds the one key of a task that is not a keyword. */
export function readAction(source: Dict, keywords: Keywords, catalog: ModuleCatalog): Action {
  const candidates = [...source.keys()].filter((key) => {
    if (typeof key !== 'string') return true;
    return key === 'action' || key === 'local_action' || !(Object.hasOwn(keywords, key) || key.startsWith('with_'));
  });
  if (candidates.length > 1) throw conflict(source, candidates, keywords, catalog);
  const [key] = candidates;
  if (key === undefined) {
    throw new ParseError('no module/action detected in task.', {
      position: positionOf(source),
      hint: "A task needs one module, at the same indentation as its 'name'.",
    });
  }
  const given = source.get(key) === null ? undefined : { value: source.get(key)!, position: positionOf(source, key) };
  const moreArgs = written(source, 'args');
  if (given && (key === 'action' || key === 'local_action')) return spelledOut(given, moreArgs);
  return withArguments(
    { value: sourceText(key) ?? toText(key), position: keyPositionOf(source, key) },
    given,
    moreArgs,
  );
}

export interface TextRules {
  readonly freeForm?: string;
  readonly commandLine?: readonly string[];
}

/** Joins an action's mapping, text and `args` keyword. The mapping itself is kept where it can be, for its positions. */
export function readArguments({ text, args, moreArgs }: Action, rules: TextRules): Pick<Call, 'args' | 'argumentMaps'> {
  if (!text && !moreArgs) return { args, argumentMaps: [] };
  const joined: Dict = new Map(isDict(moreArgs?.value) ? moreArgs.value : []);
  const argumentMaps = moreArgs && !isDict(moreArgs.value) ? [moreArgs] : [];
  let rest = text;
  if (text && !(text.value instanceof Vaulted)) {
    const parsed = parseKeyValues(sourceText(text.value)!, { position: text.position, only: rules.commandLine });
    for (const [key, value] of parsed.pairs)
      joined.set(partOf(text, key as string).value, partOf(text, sourceText(value)!).value);
    rest = parsed.rest === '' ? undefined : partOf(text, parsed.rest);
  }
  if (rest && rules.freeForm) joined.set(rules.freeForm, rest.value);
  else if (rest) argumentMaps.push(rest);
  for (const [key, value] of args) joined.set(key, value);
  return { args: joined, argumentMaps };
}

/** Finds the module called `name`, and reads the action's arguments as that module wants. */
export async function readCall(
  name: string,
  action: Action,
  enclosure: Enclosure,
  catalog: ModuleCatalog,
): Promise<Call> {
  const module = await catalog.find(name, enclosure);
  if ('missing' in module) return { name, module, args: action.args, argumentMaps: [] };
  return { name, module, ...readArguments(action, module) };
}
