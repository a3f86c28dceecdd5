import { isDict, Tuple, tuple, type Value } from '../values/model.js';
import { Callable, type Keywords, type Operator, PythonObject, Undefined } from '../values/python-objects.js';
import { operate } from '../values/python-operators.js';
import { iterate, numberOf, toStr } from '../values/python.js';

/**
 * Text that is marked as HTML, which `escape` leaves alone. Only variables, a template's own names and the expressions
 * that ask for it hold one. Everything else, lists and dicts included, gets plain text.
 */
export class Markup extends PythonObject {
  readonly typeName = 'Markup';

  constructor(readonly text: string) {
    super();
  }

  toText(): string {
    return this.text;
  }
}

export function unmarked<Given extends Value | undefined>(value: Given): Given | string {
  return typeof value === 'object' && value instanceof Markup ? value.text : value;
}

export function marked(value: Value): Value {
  return typeof value === 'string' ? new Markup(value) : value;
}

const ESCAPES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&#34;',
  "'": '&#39;',
};

export function escapeHtml(value: Value): string {
  return value instanceof Markup ? value.text : toStr(value).replace(/[&<>"']/g, (character) => ESCAPES[character]!);
}

/** What is put into marked text is escaped first. Numbers stay, for their formats. */
function escapedField(value: Value): Value {
  return numberOf(value) !== undefined || value instanceof Undefined ? value : escapeHtml(value);
}

function escapedEntries<Key>(entries: ReadonlyMap<Key, Value>): Map<Key, Value> {
  return new Map(Array.from(entries, ([key, value]) => [key, escapedField(value)]));
}

/** `a OP b`, where either may be marked. */
export function operateMarked(operator: Operator, a: Value, b: Value): Value {
  if (!(a instanceof Markup || b instanceof Markup)) return operate(operator, a, b);
  if (operator === '%' && a instanceof Markup) {
    const fields = b instanceof Tuple ? tuple(b.map(escapedField)) : isDict(b) ? escapedEntries(b) : escapedField(b);
    return marked(operate(operator, a.text, fields));
  }
  const result = operate(operator, unmarked(a), unmarked(b));
  return operator === '%' ? result : marked(operator === '+' ? escapeHtml(a) + escapeHtml(b) : result);
}

/** A method of plain text as that of the same text when marked. */
export function markedMethod(method: Value): Value {
  if (!(method instanceof Callable)) return method;
  const { name } = method;
  return new Callable(name, (args, keywords) => {
    if (name === 'format') return marked(method.call(args.map(escapedField), escapedEntries(keywords)));
    const escaped = args.map((arg, index) => {
      if (name === 'join') return iterate(arg).map(escapeHtml);
      return index === 1 && /^(?:replace|[lr]just|center)$/.test(name) ? escapeHtml(arg) : arg;
    });
    return marked(method.call(escaped, keywords));
  });
}

type Apply = (input: Value, args: readonly Value[], keywords: Keywords) => Value;
type Rule = (apply: Apply, ...call: Parameters<Apply>) => Value;

const marks: Rule = (apply, input, args, keywords) => marked(apply(unmarked(input), args, keywords));
const escapes: Rule = (apply, input, args, keywords) =>
  input instanceof Markup ? input : marks(apply, input, args, keywords);
const seesMark: Rule = (apply, ...call) => apply(...call);
const passesOn: Rule = (apply, input, args, keywords) => {
  const result = apply(unmarked(input), args, keywords);
  return result === unmarked(input) ? input : result;
};
const formats: Rule = (apply, input, args, keywords) =>
  marks(apply, input, args.map(escapedField), escapedEntries(keywords));
const keepsMark: Rule = (...call) => marks(...call);

const RULES: readonly (readonly [names: RegExp, rule: Rule])[] = [
  [/^filter (?:e|escape)$/, escapes],
  [/^filter (?:forceescape|safe|tojson)$/, marks],
  [/^filter (?:capitalize|center|indent|lower|reverse|string|trim|truncate|upper)$/, keepsMark],
  [/^filter (?:d|default|mandatory)$/, passesOn],
  [/^filter format$/, formats],
  [/^(?:filter type_debug|test escaped)$/, seesMark],
];

/** Whether a rule applies to plain text too. The others are only for marked input. */
export function marksPlainText(rule: Rule | undefined): boolean {
  return rule === marks || rule === escapes;
}

/** How a filter or test treats the mark, unless it sees and gives only plain text. */
export function markingRule(kind: 'filter' | 'test', name: string): Rule | undefined {
  const key = `${kind} ${name.replace(/^ansible\.(?:builtin|legacy)\./, '')}`;
  return RULES.find(([names]) => names.test(key))?.[1];
}
