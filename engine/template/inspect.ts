import { PlayError } from '../values/errors.js';
import type { Position, Source } from '../values/source.js';
import { parseAt, withUnixNewlines } from './compile.js';
import { LOOKUP_FUNCTIONS } from './expressions.js';
import { GLOBALS } from './globals.js';
import { type Origin, positionIn } from './places.js';
import type { Mode } from './syntax/options.js';
import { type AnyNode, type Body, nodesIn } from './syntax/tree.js';

interface Mention {
  readonly name: string;
  readonly position: Position | undefined;
}

export interface Inspection {
  readonly error?: PlayError;
  /** Those that it reads and never sets. `isGuarded`: somewhere it gives the name a default or tests if it is defined. */
  readonly variables: (Mention & { readonly isGuarded: boolean })[];
  readonly filters: Mention[];
  readonly tests: Mention[];
  readonly lookups: Mention[];
  /** The templates that it loads by a fixed name and cannot do without. */
  readonly includes: Mention[];
  /** The same for the files that the `file` lookup reads. */
  readonly files: Mention[];
}

interface Named {
  readonly name: string;
  readonly colno: number;
}

const IMPLICIT = ['loop', 'caller', 'varargs', 'kwargs', 'self', 'super'];
const GUARD = /^(?:ansible\.builtin\.)?(?:default|d|defined|undefined)$/;

function namesSetBy(node: AnyNode): string[] {
  if (node.typename === 'Name' || node.typename === 'Import') return [node.name];
  if (node.typename === 'FromImport') return node.names.map(({ alias }) => alias);
  const macro = node.typename === 'Macro' ? node : node.typename === 'CallBlock' ? node.caller : undefined;
  return macro ? [macro.name, ...macro.parameters.map(({ name }) => name)] : [];
}

function nameGuardedBy(node: AnyNode): string[] {
  if ((node.typename !== 'Filter' && node.typename !== 'Test') || !GUARD.test(node.name)) return [];
  let { target } = node;
  while ('target' in target) target = target.target;
  return target.typename === 'Symbol' ? [target.value] : [];
}

function filtersOf(node: AnyNode): Named[] {
  return node.typename === 'Filter' ? [node] : node.typename === 'Capture' ? node.filters : [];
}

function fixedText(node: AnyNode | undefined): Named[] {
  return node?.typename === 'Literal' && typeof node.value === 'string' ? [{ ...node, name: node.value }] : [];
}

function lookupOf(node: AnyNode): Named[] {
  if (node.typename !== 'FunCall' || node.target.typename !== 'Symbol') return [];
  return LOOKUP_FUNCTIONS.includes(node.target.value) ? fixedText(node.args.positional[0]?.value) : [];
}

function fileReadBy(node: AnyNode): Named[] {
  if (node.typename !== 'FunCall' || !/^(ansible\.builtin\.)?file$/.test(lookupOf(node)[0]?.name ?? '')) return [];
  return node.args.keywords.length > 0 ? [] : fixedText(node.args.positional[1]?.value);
}

function templateLoadedBy(node: AnyNode): Named[] {
  return 'template' in node && !(node.typename === 'Include' && node.ignoresMissing) ? fixedText(node.template) : [];
}

function mentionsIn(body: Body, origin: Origin): Inspection {
  const nodes = nodesIn(body);
  const known = new Set([...IMPLICIT, ...Object.keys(GLOBALS), ...nodes.flatMap(namesSetBy)]);
  const guarded = new Set(nodes.flatMap(nameGuardedBy));
  const mentions = (find: (node: AnyNode) => Named[]): Mention[] =>
    nodes
      .flatMap(find)
      .sort((a, b) => a.colno - b.colno)
      .map(({ name, colno }) => ({ name, position: positionIn({ origin, offset: colno }) }));
  const read = mentions((node) =>
    node.typename === 'Symbol' && !known.has(node.value) ? [{ ...node, name: node.value }] : [],
  );
  return {
    variables: read.map((mention) => ({ ...mention, isGuarded: guarded.has(mention.name) })),
    filters: mentions(filtersOf),
    tests: mentions((node) => (node.typename === 'Test' ? [node] : [])),
    lookups: mentions(lookupOf),
    includes: mentions(templateLoadedBy),
    files: mentions(fileReadBy),
  };
}

/** Reads a file, a `TemplateText` or an expression without evaluating it. */
export function inspectTemplate(source: Source | Origin, mode: Mode): Inspection {
  const text = withUnixNewlines(source.text);
  const origin = { text, position: 'path' in source ? { source: { ...source, text }, offset: 0 } : source.position };
  try {
    return mentionsIn(parseAt(origin, mode).body, origin);
  } catch (error) {
    if (error instanceof PlayError)
      return { error, variables: [], filters: [], tests: [], lookups: [], includes: [], files: [] };
    throw error;
  }
}
