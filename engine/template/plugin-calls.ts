import { PlayError, UndefinedError } from '../values/errors.js';
import { OMIT, type Value } from '../values/model.js';
import { bindArguments, BLANK, type Keywords, Undefined } from '../values/python-objects.js';
import { isTruthy, iterate, toText } from '../values/python.js';
import { didYouMean } from '../values/suggest.js';
import { firstUndefined, markerOf } from './calls.js';
import type { Evaluation, Filter, Lookup, PluginKind } from './library.js';
import { currentPlace, explain, Failure, positionIn } from './places.js';
import { findPlugin, hasPlugin } from './plugins.js';
import { abort, currentAttempt, refuseIfConfined } from './replay.js';

const NO_PARAMETERS: readonly string[] = [];
const named = new WeakSet<PlayError>();

/** Names the plugin in an error that it raised itself. */
function blame(error: unknown, kind: PluginKind, name: string): unknown {
  if (!(error instanceof PlayError) || error instanceof UndefinedError || error.position || named.has(error))
    return error;
  named.add(error);
  const fullName = kind === 'lookup' || name.includes('.') || !hasPlugin(kind, name) ? name : `ansible.builtin.${name}`;
  error.message = `The ${kind} plugin '${fullName}' failed: ${error.message}`;
  return explain(error);
}

/** Applies a filter or a test. Where it meets an undefined value, that is the result. */
export function applyPlugin(
  evaluation: Evaluation,
  kind: 'filter' | 'test',
  name: string,
  input: Value,
  args: readonly Value[],
  keywords: Keywords,
): Value {
  const plugin: Filter = findPlugin(kind, name, evaluation.context.services.plugins);
  if (input instanceof Failure) return input;
  if (!plugin.acceptsUndefined) {
    const marker = input instanceof Undefined && input !== BLANK ? input : firstUndefined(args, keywords);
    if (marker) return marker;
  }
  if (plugin.hasEffects || plugin.readsMachine) refuseIfConfined(`the ${kind} '${name}'`);
  if (plugin.hasEffects) announceEffect(evaluation);
  try {
    const bound = bindArguments(name, plugin.parameters ?? NO_PARAMETERS, args, keywords);
    return plugin.run(input === BLANK && !plugin.acceptsUndefined ? '' : input, bound, evaluation);
  } catch (error) {
    return markerOf(blame(error, kind, name));
  }
}

function warn({ context }: Evaluation, message: string): void {
  context.services.warn(message, positionIn(currentPlace()));
}

function announceEffect({ context }: Evaluation): void {
  try {
    (currentAttempt().context.beforeEffect ?? context.beforeEffect)?.();
  } catch (error) {
    abort(error);
  }
}

function optionsFor(evaluation: Evaluation, name: string, lookup: Lookup, given: Keywords): Keywords {
  const options = new Map<string, Value>();
  for (const [key, value] of given) {
    const isGeneral = ['wantlist', 'errors', 'allow_unsafe'].includes(key);
    if (lookup.options?.includes(key) ?? (lookup.takesAnyOption && !isGeneral)) {
      if (value !== OMIT) options.set(key, lookup.acceptsUndefined ? value : evaluation.settle(value));
    } else if (!isGeneral) {
      const hint = didYouMean(key, lookup.options ?? []) ?? '';
      warn(evaluation, `The lookup '${name}' has no option '${key}', so it is ignored, as in Ansible. ${hint}`.trim());
    }
  }
  return options;
}

/** Runs a lookup, and gives its list. `undefined` means that it failed, and `errors` said to go on. */
export function runLookup(
  evaluation: Evaluation,
  name: string,
  terms: readonly Value[],
  keywords: Keywords,
): Value[] | undefined {
  refuseIfConfined('lookups');
  const lookup = findPlugin('lookup', name, evaluation.context.services.plugins);
  const options = optionsFor(evaluation, name, lookup, keywords);
  const ready = lookup.acceptsUndefined ? terms : iterate(evaluation.settle([...terms]));
  evaluation.context.services.beforeLookup?.(name);
  if (lookup.hasEffects) announceEffect(evaluation);
  try {
    return evaluation.own(lookup.run(ready, options, evaluation)) as Value[];
  } catch (error) {
    blame(error, 'lookup', name);
    const policy = keywords.get('errors');
    const goesOn = policy === 'ignore' || policy === 'warn';
    if (!goesOn || !(error instanceof PlayError) || error instanceof UndefinedError) throw error;
    if (policy === 'warn') warn(evaluation, error.message);
    return undefined;
  }
}

/** `lookup(name, *terms, **options)`, or `query` if a list is always wanted. */
export function callLookup(
  evaluation: Evaluation,
  args: readonly Value[],
  keywords: Keywords,
  isQuery: boolean,
): Value {
  const [name, ...terms] = args;
  if (name === undefined) throw new PlayError("A lookup needs a plugin's name as its first argument");
  const items = runLookup(evaluation, toText(name), terms, keywords);
  if (isQuery || isTruthy(keywords.get('wantlist') ?? false)) return items ?? [];
  if (!items) return null;
  if (items.length === 1) return items[0]!;
  return items.length > 0 && items.every((item) => typeof item === 'string') ? items.join(',') : items;
}
