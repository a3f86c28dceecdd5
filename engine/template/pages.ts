import { PlayError } from '../values/errors.js';
import type { Value } from '../values/model.js';
import { callable, Undefined } from '../values/python-objects.js';
import { requireText } from '../values/python-strings.js';
import { compileExpression } from './expressions.js';
import { type Execute, type Frame, type Loaded, Page, type Runtime } from './frame.js';
import { TemplateObject } from './lazy.js';
import { Output, printed } from './output.js';
import { Missing } from './places.js';
import { deeper } from './replay.js';
import type { Expression, StatementOf } from './syntax/tree.js';

/** An imported template, or `self`. */
class Names extends TemplateObject {
  readonly typeName = 'TemplateModule';

  constructor(
    override readonly attribute: (name: string) => Value | undefined,
    readonly toText: () => string,
  ) {
    super();
  }
}

function addBlocks(page: Page, { template, origin }: Loaded): void {
  if (template.blocks.size === 0) return;
  for (const [name, block] of template.blocks) {
    page.blocks.set(name, [...(page.blocks.get(name) ?? []), { ...block, origin }]);
  }
  const block = (name: string): Value | undefined => (page.blocks.has(name) ? blockCall(page.top, name, 0) : undefined);
  page.top.locals.set('self', new Names(block, () => '<TemplateReference>'));
}

function renderWithParents(frame: Frame, { template }: Loaded, output: Output): void {
  const { page } = frame;
  template.execute(frame, output);
  const { parent } = page;
  page.parent = undefined;
  if (parent) deeper(() => renderWithParents(page.top.inner(parent.origin, page.top.locals), parent, output));
}

/** Renders a template and those that it extends. With `outer`, it also sees the names of the one that loads it. */
export function renderPage(runtime: Runtime, loaded: Loaded, output: Output, outer?: Frame | 'isolated'): Page {
  const page =
    outer === 'isolated'
      ? new Page(runtime, loaded.origin, undefined, false)
      : new Page(runtime, loaded.origin, outer, outer?.seesVariables ?? true);
  addBlocks(page, loaded);
  renderWithParents(page.top, loaded, output);
  return page;
}

function renderBlock(outer: Frame, name: string, level: number, output: Output): void {
  const versions = outer.page.blocks.get(name)!;
  const { execute, origin, isRequired } = versions[level]!;
  if (isRequired && level === 0) throw new PlayError(`Required block '${name}' not found`);
  const frame = outer.inner(origin);
  const hasParent = level + 1 < versions.length;
  frame.locals.set(
    'super',
    hasParent ? blockCall(outer, name, level + 1) : new Missing(`'${name}' has no parent block`),
  );
  deeper(() => execute(frame, output));
}

function blockCall(outer: Frame, name: string, level: number): Value {
  return callable(name, [], () => {
    const output = new Output();
    renderBlock(outer, name, level, output);
    return output.value;
  });
}

export function compileBlock({ name, isScoped, colno }: StatementOf<'Block'>): Execute {
  return (frame, output) => {
    frame.at(colno);
    if (!frame.page.parent) renderBlock(isScoped ? frame : frame.page.top, name, 0, output);
  };
}

function loader(node: Expression): { find(frame: Frame): Loaded | PlayError; need(frame: Frame): Loaded } {
  const evaluate = compileExpression(node);
  const find = (frame: Frame): Loaded | PlayError => {
    const given = evaluate(frame);
    frame.at(node.colno);
    const names = (Array.isArray(given) ? given.filter((name) => !(name instanceof Undefined)) : [given]).map(
      requireText,
    );
    const hint = "It is looked for beside the template, and in the role's and the playbook's templates folders.";
    return frame.runtime.load(names) ?? new PlayError(`The template '${names.join("' or '")}' was not found`, { hint });
  };
  const need = (frame: Frame): Loaded => {
    const loaded = find(frame);
    if (loaded instanceof PlayError) throw loaded;
    return loaded;
  };
  return { find, need };
}

export function compileExtends(node: StatementOf<'Extends'>): Execute {
  const source = loader(node.template);
  return (frame) => {
    const parent = source.need(frame);
    if (frame.page.parent) throw new PlayError('A template can extend only one other');
    frame.page.parent = parent;
    addBlocks(frame.page, parent);
  };
}

export function compileInclude({ template, ignoresMissing, withContext }: StatementOf<'Include'>): Execute {
  const source = loader(template);
  return (frame, output) => {
    const loaded = ignoresMissing ? source.find(frame) : source.need(frame);
    if (loaded instanceof PlayError) return;
    deeper(() => renderPage(frame.runtime, loaded, output, withContext ? frame : 'isolated'));
  };
}

export function compileImport(node: StatementOf<'Import' | 'FromImport'>): Execute {
  const source = loader(node.template);
  return (frame) => {
    const [loaded, output] = [source.need(frame), new Output()];
    const { top } = deeper(() => renderPage(frame.runtime, loaded, output, node.withContext ? frame : 'isolated'));
    const exported = (name: string): Value | undefined => (name.startsWith('_') ? undefined : top.locals.get(name));
    frame.at(node.colno);
    if (node.typename === 'Import') {
      frame.locals.set(node.name, new Names(exported, () => printed(output.value)));
      return;
    }
    for (const { name, alias } of node.names) {
      const value = exported(name);
      frame.locals.set(alias, value === undefined ? new Missing(`the template does not export '${name}'`) : value);
    }
  };
}
