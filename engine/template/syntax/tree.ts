import type { Value } from '../../values/model.js';
import type { Operator } from '../../values/python-objects.js';

/** Nunjucks' shape for a node. Our tokenizer counts no lines, so `colno` is the offset in the template. */
export type Node<Name extends string, Fields = object> = { readonly typename: Name; readonly colno: number } & Fields;

export interface CallArguments {
  /** `spread` marks `*items`. */
  readonly positional: { value: Expression; spread?: boolean }[];
  /** One with no name is `**mapping`. */
  readonly keywords: { name?: string; value: Expression }[];
}

/** A filter or test with its arguments. */
export interface Applied {
  readonly name: string;
  readonly colno: number;
  readonly args: CallArguments;
}

export interface Comparison {
  readonly operator: string;
  readonly colno: number;
  readonly operand: Expression;
}

export type Expression =
  | Node<'Literal' | 'TemplateData', { value: Value }>
  | Node<'Symbol', { value: string }>
  | Node<'Array' | 'Tuple' | 'Concat', { children: Expression[] }>
  | Node<'Dict', { pairs: [Expression, Expression][] }>
  | Node<'Attribute', { target: Expression; name: string }>
  | Node<'Item', { target: Expression; key: Expression }>
  | Node<'Slice', { target: Expression; bounds: (Expression | undefined)[] }>
  | Node<'FunCall', { target: Expression; args: CallArguments }>
  | Node<'Filter' | 'Test', { target: Expression } & Applied>
  | Node<'InlineIf', { cond: Expression; body: Expression; else_?: Expression }>
  | Node<'Or' | 'And' | 'Pow', { left: Expression; right: Expression }>
  | Node<'Arithmetic', { operator: Operator; left: Expression; right: Expression }>
  | Node<'Not' | 'Neg' | 'Pos', { target: Expression }>
  | Node<'Compare', { expr: Expression; ops: Comparison[] }>;

/** What `set`, `for` and `with` assign to. */
export type Target =
  | Node<'Name', { name: string }>
  | Node<'Unpack', { targets: Target[] }>
  | Node<'NamespaceEntry', { namespace: string; name: string }>;

export interface MacroDefinition {
  readonly name: string;
  readonly parameters: { name: string; fallback?: Expression }[];
  readonly body: Body;
}

export type Body = Node<'NodeList', { children: Statement[] }>;

export type Statement =
  | Body
  | Node<'Output', { children: Expression[] }>
  | Node<'If', { cond: Expression; body: Body; else_: Statement | null }>
  | Node<'Switch', { expr: Expression; cases: { cond: Expression; body: Body }[]; default: Body | null }>
  | Node<
      'For',
      { target: Target; items: Expression; cond?: Expression; isRecursive: boolean; body: Body; else_?: Body }
    >
  | Node<'Break' | 'Continue'>
  | Node<'Do', { value: Expression }>
  | Node<'Set', { target: Target; value: Expression }>
  | Node<'Capture', { target?: Target; filters: Applied[]; body: Body }>
  | Node<'With', { bindings: [Target, Expression][]; body: Body }>
  | Node<'Macro', MacroDefinition>
  | Node<'CallBlock', { call: ExpressionOf<'FunCall'>; caller: MacroDefinition }>
  | Node<'Block', { name: string; isScoped: boolean; isRequired: boolean; body: Body }>
  | Node<'Extends', { template: Expression }>
  | Node<'Include', { template: Expression; ignoresMissing: boolean; withContext: boolean }>
  | Node<'Import', { template: Expression; name: string; withContext: boolean }>
  | Node<'FromImport', { template: Expression; names: { name: string; alias: string }[]; withContext: boolean }>;

export type ExpressionOf<Name> = Extract<Expression, { typename: Name }>;
export type StatementOf<Name> = Extract<Statement, { typename: Name }>;

export type AnyNode = Expression | Statement | Target;

/** Every node of a tree, in no particular order. */
export function nodesIn(tree: Body): AnyNode[] {
  const nodes: AnyNode[] = [];
  const pending: unknown[] = [tree];
  while (pending.length > 0) {
    const part = pending.pop();
    if (typeof part !== 'object' || part === null) continue;
    if ('typename' in part) nodes.push(part as AnyNode);
    for (const child of Object.values(part)) pending.push(child);
  }
  return nodes;
}
