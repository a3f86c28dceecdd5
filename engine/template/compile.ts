import type { Settings } from '../config/settings.js';
import { isChangingMethod } from './access.js';
import { isYamlWriter } from './expressions.js';
import type { Template } from './frame.js';
import { type Origin, positionIn } from './places.js';
import { StatementCompiler } from './statements.js';
import { DEFAULT_SYNTAX, type Mode, type Syntax, TemplateSyntaxError } from './syntax/options.js';
import { parseTemplate } from './syntax/parser.js';
import { type AnyNode, type Body, nodesIn } from './syntax/tree.js';

const MOST_CACHED = 20_000;
/** The cache outlives a run, so a program that makes many must not keep every template that it ever read. */
const MOST_CACHED_CHARACTERS = 16_000_000;
const LOADS = ['Include', 'Import', 'FromImport', 'Extends'];

const EXTENSIONS: Record<string, string> = { Do: 'do', Break: 'loopcontrols', Continue: 'loopcontrols' };

export interface Compiled extends Template {
  /** With the header's settings. The files that the template loads are read the same way. */
  readonly syntax: Syntax;
  readonly writesYaml: boolean;
  /** Those at the end of its text. */
  readonly trailingNewlines: number;
  /** Its tags that work only with an extension. */
  readonly extensionTags: readonly { typename: string; colno: number }[];
}

export function withUnixNewlines(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

export function countTrailingNewlines(text: string): number {
  let count = 0;
  while (text[text.length - 1 - count] === '\n') count++;
  return count;
}

/** Parses a template, and points any error at its place in the file. */
export function parseAt(origin: Origin, mode: Mode, syntax = DEFAULT_SYNTAX): { body: Body; syntax: Syntax } {
  try {
    return parseTemplate(withUnixNewlines(origin.text), mode, syntax);
  } catch (error) {
    if (error instanceof TemplateSyntaxError) error.position = positionIn({ origin, offset: error.offset });
    throw error;
  }
}

function writesYaml(node: AnyNode): boolean {
  const name = node.typename === 'Filter' ? node.name : node.typename === 'Literal' && node.value;
  return typeof name === 'string' && isYamlWriter(name);
}

function mayChangeValues(node: AnyNode): boolean {
  const name = node.typename === 'Attribute' ? node.name : node.typename === 'Literal' && node.value;
  return LOADS.includes(node.typename) || (typeof name === 'string' && isChangingMethod(name));
}

export function checkExtensions({ extensionTags }: Compiled, origin: Origin, settings: Settings): void {
  for (const { typename, colno } of extensionTags) {
    const extension = `jinja2.ext.${EXTENSIONS[typename]}`;
    if (settings.jinja2Extensions.includes(extension)) continue;
    const hint = `It needs jinja2_extensions = ${extension} in ansible.cfg.`;
    const error = new TemplateSyntaxError(`Encountered unknown tag '${typename.toLowerCase()}'`, colno, hint);
    error.position = positionIn({ origin, offset: colno });
    throw error;
  }
}

const caches = new Map<string, Map<string, Compiled>>();
let cachedCharacters = 0;

/** Compiles a template, once for each text, mode and syntax. */
export function compileTemplate(origin: Origin, mode: Mode, given: Syntax = DEFAULT_SYNTAX): Compiled {
  const kind = given === DEFAULT_SYNTAX ? mode : mode + JSON.stringify(given);
  if (cachedCharacters > MOST_CACHED_CHARACTERS) {
    caches.clear();
    cachedCharacters = 0;
  }
  let cache = caches.get(kind);
  if (!cache || cache.size > MOST_CACHED) caches.set(kind, (cache = new Map()));
  const known = cache.get(origin.text);
  if (known) return known;
  const { body, syntax } = parseAt(origin, mode, given);
  const [compiler, nodes] = [new StatementCompiler(), nodesIn(body)];
  const compiled: Compiled = {
    execute: compiler.compile(body),
    blocks: compiler.blocks,
    mayChangeValues: nodes.some(mayChangeValues),
    writesYaml: nodes.some(writesYaml),
    extensionTags: nodes.filter(({ typename }) => typename in EXTENSIONS),
    syntax,
    trailingNewlines: mode === 'expression' ? 0 : countTrailingNewlines(withUnixNewlines(origin.text)),
  };
  cache.set(origin.text, compiled);
  // One template over the limit must not be compiled again at each use.
  cachedCharacters += Math.min(origin.text.length, MOST_CACHED_CHARACTERS / 16);
  return compiled;
}
