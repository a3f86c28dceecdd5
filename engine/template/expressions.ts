import { PlayError } from '../values/errors.js';
import { type Dict, hasTemplateSyntax, isDict, tuple, typeName, type Value } from '../values/model.js';
import { setEntry } from '../values/python-collections.js';
import { checkTextLength } from '../values/python-limits.js';
import { BLANK, defined, type Keywords, NO_KEYWORDS, type Operator, Undefined } from '../values/python-objects.js';
import { applySign, slice } from '../values/python-operators.js';
import { requireText } from '../values/python-strings.js';
import { compare, contains, equals, isTruthy, iterate, toStr, toText } from '../values/python.js';
import { didYouMean } from '../values/suggest.js';
import { callValue } from './calls.js';
import type { Evaluate, Frame } from './frame.js';
import { rearranged } from './copies.js';
import { marked, markedMethod, markingRule, marksPlainText, Markup, operateMarked, unmarked } from './markup.js';
import { Missing } from './places.js';
import { sealedVariable } from './sealed.js';
import type { Applied, CallArguments, Expression, ExpressionOf } from './syntax/tree.js';

export const LOOKUP_FUNCTIONS = ['lookup', 'query', 'q'];

export function isYamlWriter(filter: string): boolean {
  return /^(?:ansible\.\w+\.)?to_(?:nice_)?yaml$/.test(filter);
}

const MAY_BE_MARKED = new Set('Arithmetic Attribute Filter FunCall InlineIf Item Slice'.split(' '));

const COMPARISONS: Record<string, (a: Value, b: Value) => boolean> = {
  '==': equals,
  '!=': (a, b) => !equals(a, b),
  '===': (a, b) => equals(a, b) && typeName(a) === typeName(b),
  '!==': (a, b) => !equals(a, b) || typeName(a) !== typeName(b),
  '<': (a, b) => compare(a, b, '<') < 0,
  '<=': (a, b) => compare(a, b, '<=') <= 0,
  '>': (a, b) => compare(a, b, '>') > 0,
  '>=': (a, b) => compare(a, b, '>=') >= 0,
  in: (a, b) => contains(b, a),
  'not in': (a, b) => !contains(b, a),
};

/** Turns an expression into a function of the frame that it runs in. */
export function compileExpression(node: Expression): Evaluate {
  if (node.typename === 'Symbol') return variable(node, false);
  const evaluate = compileMarked(node);
  return MAY_BE_MARKED.has(node.typename) ? (frame) => unmarked(evaluate(frame)) : evaluate;
}

/** The same, for the few places that take `Markup` as it is. */
export function compileMarked(node: Expression): Evaluate {
  switch (node.typename) {
    case 'Literal':
    case 'TemplateData':
      return constant(node.value);
    case 'Symbol':
      return variable(node, true);
    case 'Array':
    case 'Tuple':
    case 'Dict':
      return collection(node, compileExpression);
    case 'Concat':
      return concatenation(node.children);
    case 'Attribute':
      return attribute(node);
    case 'Item':
      return binary(node.colno, node.target, node.key, (value, key, frame) => frame.runtime.item(value, key));
    case 'Slice':
      return slicing(node);
    case 'FunCall':
      return compileCall(node);
    case 'Filter':
      return compileApplied('filter', node, (isYamlWriter(node.name) ? yamlOperand : compileMarked)(node.target));
    case 'Test':
      return compileApplied('test', node, compileMarked(node.target));
    case 'InlineIf':
      return choice(node);
    case 'And':
    case 'Or':
      return shortCircuit(node.left, node.right, node.typename === 'Or');
    case 'Not':
      return unary(node, (value) => !isTruthy(value));
    case 'Neg':
    case 'Pos':
      return unary(node, (value) => applySign(node.typename === 'Neg' ? '-' : '+', value));
    case 'Pow':
      return arithmetic('**', node);
    case 'Arithmetic':
      return arithmetic(node.operator, node);
    case 'Compare':
      return comparison(node);
  }
}

function constant(value: Value): Evaluate {
  return () => value;
}

function variable({ value: name, colno }: { value: string; colno: number }, keepsMark: boolean): Evaluate {
  return (frame) => {
    const { runtime } = frame;
    frame.at(colno);
    let value = frame.local(name);
    if (value === undefined && frame.seesVariables) value = runtime.findMarkedVariable(name);
    if (value === undefined) value = runtime.global(name);
    if (value === undefined) return new Missing(`'${name}' is undefined`, () => suggestVariable(name, frame));
    return keepsMark ? value : unmarked(value);
  };
}

function suggestVariable(name: string, frame: Frame): string | undefined {
  const names = [...frame.runtime.context.scope.names()];
  if (names.includes(name)) return "An imported template sees variables only if the import says 'with context'.";
  return didYouMean(name, [...frame.localNames(), ...names]);
}

function collection(node: Expression, compile: (item: Expression) => Evaluate): Evaluate {
  if (node.typename === 'Array' || node.typename === 'Tuple') {
    const items = node.children.map((child) => compile(child));
    const list = (frame: Frame): Value[] => items.map((item) => item(frame));
    return node.typename === 'Array' ? list : (frame) => tuple(list(frame));
  }
  if (node.typename !== 'Dict') return compileExpression(node);
  const pairs = node.pairs.map(([key, value]) => [compileExpression(key), compile(value)] as const);
  return (frame) => {
    const dict: Dict = new Map();
    for (const [key, value] of pairs) setEntry(dict, key(frame), value(frame));
    return dict;
  };
}

function concatenation(nodes: Expression[]): Evaluate {
  const parts = nodes.map(compileExpression);
  return (frame) => {
    let text = '';
    for (const part of parts) text += toStr(part(frame));
    checkTextLength(text.length);
    return text;
  };
}

function unary(
  node: { colno: number; target: Expression },
  act: (value: Value, frame: Frame) => Value,
  compile = compileExpression,
): Evaluate {
  const { colno } = node;
  const target = compile(node.target);
  return (frame) => {
    const value = target(frame);
    frame.at(colno);
    return act(value, frame);
  };
}

function binary(
  offset: number,
  leftNode: Expression,
  rightNode: Expression,
  act: (a: Value, b: Value, frame: Frame) => Value,
  compile = compileExpression,
): Evaluate {
  const [left, right] = [compile(leftNode), compile(rightNode)];
  return (frame) => {
    const a = left(frame);
    const b = right(frame);
    frame.at(offset);
    return act(a, b, frame);
  };
}

function arithmetic(operator: Operator, node: { colno: number; left: Expression; right: Expression }): Evaluate {
  const act = (a: Value, b: Value): Value =>
    (operator === '+' || operator === '*') && (Array.isArray(a) || Array.isArray(b))
      ? rearranged([a, b], ([left, right]) => operateMarked(operator, left!, right!))
      : operateMarked(operator, a, b);
  return binary(node.colno, node.left, node.right, act, compileMarked);
}

function attribute(node: ExpressionOf<'Attribute'>): Evaluate {
  const read = (value: Value, { runtime }: Frame): Value =>
    value instanceof Markup
      ? markedMethod(runtime.attribute(value.text, node.name))
      : runtime.attribute(value, node.name);
  return unary(node, read, compileMarked);
}

function slicing({ colno, target, bounds }: ExpressionOf<'Slice'>): Evaluate {
  const children = bounds.map((bound): Expression => bound ?? { typename: 'Literal', colno, value: null });
  return binary(
    colno,
    target,
    { typename: 'Array', colno, children },
    (value, limits) => {
      if (value instanceof Undefined) return value;
      const [start = null, stop = null, step] = iterate(limits);
      const part = rearranged([unmarked(value)], ([whole]) => slice(whole!, start, stop, step) ?? null);
      if (part === null) throw new PlayError(`'${typeName(value)}' object cannot be sliced`);
      return value instanceof Markup ? marked(part) : part;
    },
    compileMarked,
  );
}

function choice({ cond, body, else_ }: ExpressionOf<'InlineIf'>): Evaluate {
  const [test, yes] = [compileExpression(cond), compileMarked(body)];
  const no = else_ ? compileMarked(else_) : constant(BLANK);
  return (frame) => (isTruthy(test(frame)) ? yes(frame) : no(frame));
}

function shortCircuit(leftNode: Expression, rightNode: Expression, stopsAt: boolean): Evaluate {
  const [left, right] = [compileExpression(leftNode), compileExpression(rightNode)];
  return (frame) => {
    const value = left(frame);
    return isTruthy(value) === stopsAt ? value : right(frame);
  };
}

function comparison({ expr, ops }: ExpressionOf<'Compare'>): Evaluate {
  const first = compileExpression(expr);
  const steps = ops.map((op) => ({ ...op, holds: COMPARISONS[op.operator]!, next: compileExpression(op.operand) }));
  return (frame) => {
    let left = first(frame);
    for (const { holds, next, colno } of steps) {
      const right = next(frame);
      frame.at(colno);
      if (!holds(left, right)) return false;
      left = right;
    }
    return true;
  };
}

interface CompiledArguments {
  positional: (frame: Frame) => Value[];
  keywords: (frame: Frame) => Keywords;
}

function compileArguments(args: CallArguments, compile = compileExpression): CompiledArguments {
  const positional = args.positional.map(({ value, spread }) => ({ value: compile(value), spread }));
  const keywords = args.keywords.map(({ name, value }) => ({ name, value: compile(value) }));
  return {
    positional: positional.some(({ spread }) => spread)
      ? (frame) => positional.flatMap(({ value, spread }) => (spread ? iterate(value(frame)) : [value(frame)]))
      : (frame) => positional.map(({ value }) => value(frame)),
    keywords: (frame) =>
      keywords.length === 0 ? NO_KEYWORDS : collectKeywords(keywords.map(({ name, value }) => [name, value(frame)])),
  };
}

function collectKeywords(given: [name: string | undefined, value: Value][]): Keywords {
  const keywords = new Map<string, Value>();
  for (const [name, value] of given) {
    const entries = name === undefined ? defined(value) : new Map([[name, value]]);
    if (!isDict(entries)) throw new PlayError(`The argument after ** must be a mapping, not ${typeName(entries)}`);
    for (const [key, item] of entries) {
      if (keywords.has(requireText(key))) throw new PlayError(`The keyword argument '${toText(key)}' is given twice`);
      keywords.set(toText(key), item);
    }
  }
  return keywords;
}

/** As in `lookup('file', '{{ folder }}/key')`, where Ansible evaluates the string too. */
function lookupArgument(node: Expression): Evaluate {
  const text = node.typename === 'Literal' ? node.value : undefined;
  if (typeof text !== 'string' || !hasTemplateSyntax(text)) return collection(node, lookupArgument);
  return (frame) => frame.runtime.embedded(text);
}

/** As in `{'password': vaulted} | to_yaml`, where the vault stays shut. */
function yamlOperand(node: Expression): Evaluate {
  if (node.typename !== 'Symbol') return collection(node, yamlOperand);
  const read = compileExpression(node);
  return (frame) => sealedVariable(node.value, frame) ?? read(frame);
}

export function compileCall(node: ExpressionOf<'FunCall'>, caller?: Evaluate): Evaluate {
  const isLookup = node.target.typename === 'Symbol' && LOOKUP_FUNCTIONS.includes(node.target.value);
  const target = compileExpression(node.target);
  const args = compileArguments(node.args, isLookup ? lookupArgument : compileMarked);
  return (frame) => {
    const callee = target(frame);
    const positional = args.positional(frame);
    const keywords = args.keywords(frame);
    frame.at(node.target.colno);
    const named = caller ? new Map(keywords).set('caller', caller(frame)) : keywords;
    return frame.runtime.call(positional, named, (...given) => callValue(callee, ...given));
  };
}

export function compileApplied(kind: 'filter' | 'test', { name, colno, args }: Applied, target: Evaluate): Evaluate {
  const [compiled, rule] = [compileArguments(args), markingRule(kind, name)];
  const isMarking = marksPlainText(rule);
  return (frame) => {
    const input = target(frame);
    const positional = compiled.positional(frame);
    const keywords = compiled.keywords(frame);
    frame.at(colno);
    if (!rule || !(isMarking || input instanceof Markup))
      return frame.runtime.apply(kind, name, unmarked(input), positional, keywords);
    return rule((...call) => frame.runtime.apply(kind, name, ...call), input, positional, keywords);
  };
}
