import { PlayError } from '../values/errors.js';
import { parseLiteral } from '../values/literal.js';
import { isDict, TemplateText, type Value } from '../values/model.js';
import { defined, Undefined } from '../values/python-objects.js';
import type { Position, Source } from '../values/source.js';
import { evaluateIndirectly, isMet } from './conditions.js';
import type { TemplateContext } from './context.js';
import { isPlain, type Leftover, open, refuseLeftover, settle } from './lazy.js';
import type { ProjectPlugins, RenderOptions } from './library.js';
import { printed } from './output.js';
import { Failure, markPlace } from './places.js';
import { runLookup } from './plugin-calls.js';
import { hasPlugin, pluginNames } from './plugins.js';
import { evaluateToEnd } from './replay.js';
import { renderTemplate, renderText, Run } from './run.js';
import type { Subfolder } from './search.js';

export { withVariables } from './file-variables.js';
export { type Inspection, inspectTemplate } from './inspect.js';
export type { RenderOptions } from './library.js';
export { suspendUntil, waitFor } from './replay.js';
export { findFile, searchedPaths, type Subfolder } from './search.js';

/**
 * Evaluates the templates and vaulted text in a value, at any depth, and drops `omit` from its lists and dicts.
 * The result may share parts with variables, so leave it unchanged.
 */
export function resolve(value: Value, context: TemplateContext): Promise<Value> {
  if (value instanceof TemplateText)
    return evaluateToEnd(context, () => settle(renderTemplate(value, 'value', context)));
  return isPlain(value) ? Promise.resolve(value) : evaluateToEnd(context, () => settle(open(value, new Run(context))));
}

/** Evaluates an expression that the project wrote. */
export function evaluate(expression: string, context: TemplateContext, position?: Position): Promise<Value> {
  return evaluateToEnd(context, () => settle(renderTemplate({ text: expression, position }, 'expression', context)));
}

function positionFor(written: Value, given: Position | undefined): Position | undefined {
  return (written instanceof TemplateText ? written.position : undefined) ?? given;
}

/**
 * For `debug`'s `var`: text is an expression, and a template gives one. With `standIn`, each part that is undefined is
 * replaced by what it makes of the reason.
 */
export function evaluateWritten(
  written: Value,
  context: TemplateContext,
  position?: Position,
  standIn?: (reason: string) => Value,
): Promise<Value> {
  const leftover: Leftover = (part) =>
    standIn && part instanceof Undefined && !(part instanceof Failure) ? standIn(part.reason) : refuseLeftover(part);
  return evaluateToEnd(context, () =>
    settle(evaluateIndirectly(written, context, positionFor(written, position)), leftover),
  );
}

/** Whether one entry of `when`, `until` or `that` holds. Plain text is evaluated, so it must be the project's. */
export function checkCondition(written: Value, context: TemplateContext, position?: Position): Promise<boolean> {
  if (typeof written === 'boolean') return Promise.resolve(written);
  return evaluateToEnd(context, () => isMet(written, context, positionFor(written, position)));
}

/** A variable's value, for the loader of a `LazyDict`. Valid only during an evaluation: never keep the result. */
export function variableNow(name: string, context: TemplateContext): Value | undefined {
  return new Run(context).findVariable(name);
}

/** Renders a file as the template module does. */
export function renderFile(path: string, context: TemplateContext, options: RenderOptions = {}): Promise<string> {
  return evaluateToEnd(context, () => printed(new Run(context).renderFile(path, options)));
}

/** Renders the project's text as if it were a template file, but without the `template_*` variables. */
export function renderSource(source: Source, context: TemplateContext, options: RenderOptions = {}): Promise<string> {
  return evaluateToEnd(context, () => printed(renderText(source, context, options)));
}

/** The items of a `with_NAME` loop. `subfolder` is where `with_first_found` looks first. */
export function loopItems(
  lookupName: string,
  writtenTerms: Value,
  context: TemplateContext,
  subfolder: Subfolder = 'files',
): Promise<Value[]> {
  return evaluateToEnd(context, () => {
    const run = new Run(context);
    const terms = defined(open(writtenTerms, run));
    if (writtenTerms instanceof TemplateText) {
      markPlace(writtenTerms, 0);
      if (/\bitems$/.test(lookupName)) refuseListText(terms, writtenTerms);
    }
    const options = new Map(lookupName.endsWith('first_found') ? [['subfolder', subfolder]] : []);
    return settle(runLookup(run, lookupName, Array.isArray(terms) ? terms : [terms], options)!) as Value[];
  });
}

/** Ansible 2.14 took such text for many items and 2.20 takes it for one, so either guess may be wrong. */
function refuseListText(terms: Value, { text }: TemplateText): void {
  const literal = typeof terms === 'string' && /\{%|^\s*\[/.test(text) ? parseLiteral(terms) : undefined;
  if (!Array.isArray(literal) && !isDict(literal)) return;
  throw new PlayError('This loop is given text that looks like a list, not a list', {
    hint: 'Use `loop`, which reads such text as a list, or build a real list.',
  });
}

export function hasLookup(name: string, own?: ProjectPlugins): boolean {
  return hasPlugin('lookup', name, own);
}

export function lookupNames(own?: ProjectPlugins): string[] {
  return pluginNames('lookup', own);
}
