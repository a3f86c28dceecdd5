import { PlayError } from '../values/errors.js';
import { parseLiteral } from '../values/literal.js';
import { type Dict, hasTemplateSyntax, TemplateText, type Value } from '../values/model.js';
import { isProjectText } from '../values/project-text.js';
import { defined } from '../values/python-objects.js';
import { isTruthy, toRepr } from '../values/python.js';
import type { Position } from '../values/source.js';
import type { TemplateContext } from './context.js';
import { withVariables } from './file-variables.js';
import { printed } from './output.js';
import { renderTemplate } from './run.js';

/** Names, numbers, keys and indexes: text that can only read a variable. */
const PATH = /^\s*-?\w+(?:\.\w+|\[-?\d+\]|\['[^'\\]*'\]|\["[^"\\]*"\])*\s*$/;
const CONSTANT = /^\s*(?:-?\d+|[Tt]rue|[Ff]alse|[Nn]one)\s*$/;
const BRACES = String.raw`\{\{(?:(?!\}\})[^])*\}\}`;
const quotedBy = (quote: string): string => String.raw`${quote}(?:${BRACES}|\\[^]|\{(?!\{)|[^${quote}\\{])*${quote}`;
const PIECE = new RegExp(`${quotedBy("'")}|${quotedBy('"')}|${BRACES}`, 'g');
const ONE_STRING = /^\s*(?:'[^']*'|"[^"]*")\s*$/;

/** An expression, with the variables that it is evaluated among. */
interface Code {
  readonly text: string;
  readonly context: TemplateContext;
}

function isSafeCode(text: string): boolean {
  return isProjectText(text) || isProjectText(text.trim()) || CONSTANT.test(text);
}

function untrusted(position: Position | undefined): PlayError {
  return new PlayError(
    'Encountered untrusted template or expression: text from a host or a lookup is never evaluated',
    {
      position,
      hint: 'Write the expression without {{ }}.',
    },
  );
}

/** For an expression among arguments that a template gave, where plain text may have come from a host. */
export function requireProjectCode(value: Value): void {
  for (const code of [value].flat())
    if (typeof code === 'string' && !isSafeCode(code) && !PATH.test(code)) throw untrusted(undefined);
}

/**
 * Turns `{{ count }} == 1` or `'{{ name }}' in users` into an expression. A part's value joins the code only if it is
 * safe; any other is bound to a name, so that no quote in it can break out.
 */
function fillIn({ text, position }: TemplateText, context: TemplateContext): Code {
  const bound: Dict = new Map();
  const bind = (value: Value): string => {
    const name = `_part${bound.size}`;
    bound.set(name, value);
    return ` ${name} `;
  };
  const render = (part: string): Value => defined(renderTemplate({ text: part, position }, 'value', context));
  const code = text.replace(PIECE, (piece, at: number) => {
    if (!hasTemplateSyntax(piece)) return piece;
    if (!piece.startsWith('{')) {
      return context.services.settings.allowEmbeddedTemplates ? bind(printed(render(piece.slice(1, -1)))) : piece;
    }
    const value = render(piece);
    if (typeof value === 'number') return String(value);
    const continuesName = /[\w.]/.test(text[at - 1] ?? '') || /\w/.test(text[at + piece.length] ?? '');
    if (typeof value === 'string' && (isSafeCode(value) || (continuesName && /^\w+$/.test(value)))) return value;
    const literal = typeof value === 'string' ? parseLiteral(value) : value;
    if (literal === undefined) throw untrusted(position);
    return bind(literal);
  });
  return { text: code, context: withVariables(context, bound) };
}

function isWhollyTemplate(text: string): boolean {
  const rest = text.replace(PIECE, (piece) => (piece.startsWith('{') ? '\0' : "''")).trim();
  return rest === '\0' || /\{[%#]/.test(rest) || /^\0[^\0]*\}$/.test(rest);
}

/** The code that a condition or `debug`'s `var` stands for, or its value if that is not text. */
function readWritten(written: Value, context: TemplateContext, isSafe = isSafeCode): Code | { value: Value } {
  if (!(written instanceof TemplateText))
    return typeof written === 'string' ? { text: written, context } : { value: written };
  if (!isWhollyTemplate(written.text)) return fillIn(written, context);
  const value = renderTemplate(written, 'value', context);
  if (typeof value !== 'string' || value === '') return { value };
  if (!isSafe(value)) throw untrusted(written.position);
  return { text: value, context };
}

function evaluateCode({ text, context }: Code, position: Position | undefined): Value {
  return renderTemplate({ text, position }, 'expression', context);
}

export function evaluateIndirectly(written: Value, context: TemplateContext, position: Position | undefined): Value {
  const read = readWritten(written, context, (text) => isSafeCode(text) || PATH.test(text));
  return 'value' in read ? read.value : evaluateCode(read, position);
}

export function isMet(written: Value, context: TemplateContext, position: Position | undefined): boolean {
  if (written === null) return true;
  const read = readWritten(written, context);
  if ('value' in read) return isTruthy(read.value);
  if (!read.text.trim()) return true;
  const value = evaluateCode(read, position);
  if (typeof value === 'string' && !context.services.settings.allowBrokenConditionals) {
    refuseMisleadingText(value, written instanceof TemplateText ? written.text : read.text, position);
  }
  return isTruthy(value);
}

/** Text is true, so here the author almost surely meant something else. Guessing would run the wrong tasks. */
function refuseMisleadingText(value: string, code: string, position: Position | undefined): void {
  const refuse = (what: string, hint: string): never => {
    throw new PlayError(`Conditionals must have a boolean result, but this one is ${what}`, { position, hint });
  };
  if (ONE_STRING.test(code)) refuse('one quoted string', 'Remove the stray quotes around it.');
  if (/^(?:false|no|off|0)$/i.test(value))
    refuse(`the text ${toRepr(value)}`, 'Add | bool to read the text as a boolean.');
}
