import { toValue } from '../values/convert.js';
import { messageOf } from '../values/errors.js';
import { type Dict, TemplateText, typeName, type Value, Vaulted } from '../values/model.js';
import { equals, toText } from '../values/python.js';
import { didYouMean } from '../values/suggest.js';
import type { Argument, ArgumentSpec, Constraints } from './arguments.js';
import { spelledBoolean, toBoolean, toInteger, toList, toMapping, toNumber } from '../values/coerce.js';

interface ArgumentProblem {
  readonly message: string;
  /** The top-level argument at fault, as it was written. */
  readonly key?: Value;
  readonly hint?: string;
  /** It is about which arguments are given, not about the name or value of one. */
  readonly ofPresence?: boolean;
}

export interface Declaration extends Constraints {
  readonly args: ArgumentSpec;
  readonly takesOtherArgs?: boolean;
}

export interface Checked {
  /** Every declared argument under its own name, in the type that `plan` expects. */
  readonly values: Record<string, unknown>;
  readonly otherArgs: Dict;
  readonly secrets: string[];
  readonly problems: ArgumentProblem[];
}

/** Where the mapping being checked lies in the arguments. */
interface Nesting {
  readonly path: readonly string[];
  readonly key?: Value;
  readonly into: Pick<Checked, 'secrets' | 'problems'>;
  /** Words the start of the message about unknown arguments. */
  readonly unsupported: string;
}

const spellings = new WeakMap<ArgumentSpec, Map<Value, string>>();

/** Maps each name and alias to the argument's own name. */
export function namesOf(spec: ArgumentSpec): ReadonlyMap<Value, string> {
  let names = spellings.get(spec);
  if (!names) {
    const entries = Object.entries(spec);
    names = new Map(entries.flatMap(([name, { aliases = [] }]) => [...aliases, name].map((alias) => [alias, name])));
    spellings.set(spec, names);
  }
  return names;
}

function report({ path, key, into }: Nesting, problem: ArgumentProblem): void {
  const suffix = path.length > 0 ? ` found in ${path.join(' -> ')}` : '';
  into.problems.push({ ...problem, message: problem.message + suffix, key: key ?? problem.key });
}

function checkChoice(name: string, value: Value, choices: readonly Value[], nesting: Nesting, key: Value): Value {
  if (choices.some((choice) => equals(choice, value))) return value;
  // YAML turned `yes` into a boolean, and conversion turned that into "True".
  const spelled = value === 'True' || value === 'False' ? value === 'True' : undefined;
  const meant = choices.filter((choice) => spelled !== undefined && spelledBoolean(choice) === spelled);
  if (meant.length === 1) return meant[0]!;
  const known = choices.map(toText);
  const message = `value of ${name} must be one of: ${known.join(', ')}, got: ${toText(value)}`;
  report(nesting, { message, key, hint: didYouMean(toText(value), known) });
  return value;
}

function convertKind(name: string, argument: Argument, value: Value, nesting: Nesting, key: Value): unknown {
  switch (argument.kind) {
    case 'str':
    case 'path':
      return value === null ? '' : toText(value);
    case 'bool':
      return toBoolean(value);
    case 'int':
      return toInteger(value);
    case 'float':
      return toNumber(value);
    case 'dict':
      return toMapping(value);
    case 'list':
      return toList(value).map((item) => convert(name, argument.element!, item, nesting, key));
    case 'options': {
      const inner = { ...nesting, path: [...nesting.path, name], key: nesting.key ?? key };
      return checkMapping({ args: argument.fields!, ...argument.constraints }, toMapping(value), inner).values;
    }
    case 'refused': {
      const usual = toValue(argument.default);
      const same = typeof usual === 'boolean' ? spelledBoolean(value) === usual : toText(value) === toText(usual);
      if (!same) report(nesting, { message: `play does not support '${toText(key)}': ${argument.description}`, key });
      return undefined;
    }
    case 'raw':
      return value;
  }
}

function convert(name: string, argument: Argument, value: Value, nesting: Nesting, key: Value): unknown {
  // Only `play validate` checks arguments that are not yet evaluated, and it cannot know what they will be.
  if (value instanceof TemplateText || value instanceof Vaulted) return value;
  try {
    const converted = convertKind(name, argument, value, nesting, key);
    if (argument.secret && typeof converted === 'string') nesting.into.secrets.push(converted);
    return argument.choices ? checkChoice(name, converted as Value, argument.choices, nesting, key) : converted;
  } catch (error) {
    const kind = argument.kind === 'options' ? 'dict' : argument.kind;
    const cause = argument.secret ? 'its value is hidden' : messageOf(error);
    const where = nesting.path.length > 0 ? ` found in '${nesting.path.join(' -> ')}'.` : '';
    const message = `argument '${name}' is of type ${typeName(value)}${where} and we were unable to convert to ${kind}: ${cause}`;
    nesting.into.problems.push({ message, key: nesting.key ?? key });
    return undefined;
  }
}

function checkConstraints(rules: Constraints, values: Record<string, unknown>, nesting: Nesting): void {
  const isSet = (name: string): boolean => values[name] !== undefined;
  const missing = (names: readonly string[]): string[] => names.filter((name) => !isSet(name));
  const fail = (message: string): void => report(nesting, { message, ofPresence: true });
  for (const names of rules.requiredTogether ?? []) {
    if (names.some(isSet) && !names.every(isSet)) fail(`parameters are required together: ${names.join(', ')}`);
  }
  for (const names of rules.requiredOneOf ?? []) {
    if (!names.some(isSet)) fail(`one of the following is required: ${names.join(', ')}`);
  }
  for (const [name, value, needed, anyOf] of rules.requiredIf ?? []) {
    if (values[name] !== value || (anyOf ? needed.some(isSet) : needed.every(isSet))) continue;
    fail(
      `${name} is ${toText(value)} but ${anyOf ? 'any' : 'all'} of the following are missing: ${missing(needed).join(', ')}`,
    );
  }
  for (const [name, needed] of Object.entries(rules.requiredBy ?? {})) {
    if (isSet(name) && !needed.every(isSet))
      fail(`missing parameter(s) required by '${name}': ${missing(needed).join(', ')}`);
  }
}

function reportUnknown(spec: ArgumentSpec, unknown: Dict, { path, key, into, unsupported }: Nesting): void {
  const [first] = unknown.keys();
  const listed = [...unknown.keys()].map((name) => [...path, toText(name)].join('.')).sort();
  const aliases = Object.values(spec).flatMap((argument) => argument.aliases ?? []);
  const supported = Object.keys(spec).sort().join(', ') + (aliases.length > 0 ? ` (${aliases.sort().join(', ')})` : '');
  into.problems.push({
    message: `${unsupported}${listed.join(', ')}. Supported parameters include: ${supported}.`,
    key: key ?? first,
    hint: didYouMean(toText(first!), [...Object.keys(spec), ...aliases]),
  });
}

/** The key under which each declared argument was written, and the entries that name none. */
function sortKeys(spec: ArgumentSpec, given: Dict): { writtenAs: Map<string, Value>; otherArgs: Dict } {
  const names = namesOf(spec);
  const writtenAs = new Map<string, Value>();
  const otherArgs: Dict = new Map();
  for (const [key, value] of given) {
    const name = names.get(key);
    if (name === undefined) otherArgs.set(key, value);
    else if (!writtenAs.has(name) || (key !== name && value !== null)) writtenAs.set(name, key);
  }
  return { writtenAs, otherArgs };
}

function withFallbacks(argument: Argument, written: Value | undefined): Value | undefined {
  let value = written === undefined && argument.env ? process.env[argument.env] : written;
  // An empty value means "not given", except as text that has to be there or as a raw value.
  const takesNull = argument.kind === 'raw' || (argument.kind === 'str' && argument.required);
  if (value === null && !takesNull) value = argument.ifNull;
  return (value ?? undefined) === undefined && argument.default !== undefined ? toValue(argument.default) : value;
}

function reportMissing(missing: string[], otherArgs: Dict, nesting: Nesting): void {
  const key = [...otherArgs.keys()].find((other) => didYouMean(toText(other), missing));
  const hint = key === undefined ? undefined : didYouMean(toText(key), missing);
  report(nesting, { message: `missing required arguments: ${missing.sort().join(', ')}`, key, hint, ofPresence: true });
}

function checkMapping(declaration: Declaration, given: Dict, nesting: Nesting): Pick<Checked, 'values' | 'otherArgs'> {
  const { writtenAs, otherArgs } = sortKeys(declaration.args, given);
  for (const group of declaration.exclusive ?? []) {
    const keys = group.flatMap((name) => writtenAs.get(name) ?? []).filter((key) => given.get(key) !== null);
    const message = `parameters are mutually exclusive: ${group.join('|')}`;
    if (keys.length > 1) report(nesting, { message, key: keys[1], ofPresence: true });
  }
  const values: Record<string, unknown> = {};
  const missing: string[] = [];
  const firstProblem = nesting.into.problems.length;
  for (const name in declaration.args) {
    const argument = declaration.args[name]!;
    const key = writtenAs.get(name);
    const value = withFallbacks(argument, key === undefined ? undefined : given.get(key));
    if (value === undefined && argument.required) missing.push(name);
    const absent = value === undefined || (value === null && !argument.required && !argument.nullable);
    values[name] = absent ? undefined : convert(name, argument, value!, nesting, key ?? name);
  }
  if (missing.length > 0) {
    // Ansible names what is missing before what is mistyped.
    const later = nesting.into.problems.splice(firstProblem);
    reportMissing(missing, otherArgs, nesting);
    nesting.into.problems.push(...later);
  }
  if (nesting.into.problems.length === 0) checkConstraints(declaration, values, nesting);
  if (otherArgs.size > 0 && !declaration.takesOtherArgs) reportUnknown(declaration.args, otherArgs, nesting);
  return { values, otherArgs };
}

/** Applies Ansible's aliases, defaults and coercions, and lists every problem in Ansible's words. */
export function checkArguments(declaration: Declaration, given: Dict, moduleName?: string): Checked {
  const into = { secrets: [], problems: [] };
  const unsupported = moduleName ? `Unsupported parameters for (${moduleName}) module: ` : '';
  return { ...checkMapping(declaration, given, { path: [], into, unsupported }), ...into };
}
