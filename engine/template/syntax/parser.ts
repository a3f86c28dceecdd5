import type { Token } from 'nunjucks/src/lexer.js';
import { didYouMean } from '../../values/suggest.js';
import { ExpressionParser } from './expression-parser.js';
import { checkSyntax, type Mode, readHeader, type Syntax, TemplateSyntaxError } from './options.js';
import { JinjaTokenizer } from './tokenizer.js';
import type { Applied, Body, Expression, MacroDefinition, Statement, Target } from './tree.js';

/** The statements that Nunjucks' own methods parse. */
const INHERITED = ['if', 'switch', 'extends'];

/** Adds Jinja2's statements. */
class TemplateParser extends ExpressionParser {
  private readonly openTags: Token[] = [];
  private readonly blockNames = new Set<string>();

  /** Each is called once the tag's name has been read. */
  private readonly statements: Record<string, (colno: number) => Statement> = {
    for: (colno) => this.forLoop(colno, 'endfor'),
    asyncEach: (colno) => this.forLoop(colno, 'endeach'),
    asyncAll: (colno) => this.forLoop(colno, 'endall'),
    break: (colno) => this.loopControl('Break', colno),
    continue: (colno) => this.loopControl('Continue', colno),
    set: (colno) => this.assignment(colno),
    do: (colno) => this.closed({ typename: 'Do', colno, value: this.parseExpression() }),
    print: (colno) => ({
      typename: 'Output',
      colno,
      children: this.parseList('block-end', () => this.parseInlineIf()),
    }),
    filter: (colno) => this.filterBlock(colno),
    with: (colno) => this.withBlock(colno),
    autoescape: (colno) => this.autoescapeBlock(colno),
    macro: (colno) => this.macro(colno),
    call: (colno) => this.callBlock(colno),
    block: (colno) => this.block(colno),
    include: (colno) => this.include(colno),
    import: (colno) => this.importModule(colno),
    from: (colno) => this.importNames(colno),
  };

  protected override parseStatement(): Statement | null {
    const tag = this.peekToken();
    if (tag.type !== 'symbol') throw this.unexpected('the name of a tag');
    if (this.breakOnBlocks?.includes(tag.value)) return null;
    const isOwn = Object.hasOwn(this.statements, tag.value);
    if (!isOwn && !INHERITED.includes(tag.value)) throw this.unknownTag(tag);
    this.openTags.push(tag);
    const statement = this.nested(() =>
      isOwn ? this.statements[tag.value]!(this.nextToken().colno) : super.parseStatement(),
    );
    this.openTags.pop();
    return statement;
  }

  private unknownTag({ value, colno }: Token): TemplateSyntaxError {
    const awaited = this.breakOnBlocks ?? [];
    const open = this.openTags.at(-1);
    const hint =
      didYouMean(value, [...awaited, ...INHERITED, ...Object.keys(this.statements)]) ??
      (open && `The open '${open.value}' expects ${awaited.map((name) => `'${name}'`).join(' or ')}.`);
    return new TemplateSyntaxError(`Encountered unknown tag '${value}'`, colno, hint);
  }

  protected override parseUntilBlocks(...names: string[]): Body {
    const body = super.parseUntilBlocks(...names);
    if (this.peekToken()) return body;
    const { value, colno } = this.openTags.at(-1)!;
    throw new TemplateSyntaxError(
      `unexpected end of template: this '${value}' is missing its '${names.at(-1)}'`,
      colno,
    );
  }

  protected override advanceAfterBlockEnd(name?: string): Token {
    if (!name) this.expect('symbol');
    return this.expect('block-end');
  }

  private closed<T>(parsed: T): T {
    this.expect('block-end');
    return parsed;
  }

  private keyword(word: string): void {
    if (!this.skipSymbol(word)) throw this.unexpected(`'${word}'`);
  }

  /** The end of the current tag, and then everything through the tag `end`. */
  private body(end: string): Body {
    this.expect('block-end');
    const body = this.parseUntilBlocks(end);
    this.advanceAfterBlockEnd();
    return body;
  }

  private name(): string {
    if (/^(?:[Tt]rue|[Ff]alse|[Nn]one)$/.test(this.peekToken().value)) throw this.unexpected('a name to assign to');
    return this.expect('symbol').value;
  }

  private target(): Target {
    const targets = [this.singleTarget()];
    if (!this.sees('comma')) return targets[0]!;
    while (this.skip('comma') && !this.sees('right-paren')) targets.push(this.singleTarget());
    return { typename: 'Unpack', colno: targets[0]!.colno, targets };
  }

  private singleTarget(): Target {
    const { colno } = this.peekToken();
    if (this.skip('left-paren')) {
      const inner = this.nested(() => this.target());
      this.expect('right-paren');
      return inner;
    }
    const name = this.name();
    if (!this.skipValue('operator', '.')) return { typename: 'Name', colno, name };
    return { typename: 'NamespaceEntry', colno, namespace: name, name: this.expect('symbol').value };
  }

  private forLoop(colno: number, end: string): Statement {
    const target = this.target();
    this.keyword('in');
    const items = this.parseExpression(() => this.parseOr());
    const cond = this.skipSymbol('if') ? this.parseInlineIf() : undefined;
    const isRecursive = this.closed(this.skipSymbol('recursive'));
    const body = this.parseUntilBlocks('else', end);
    const else_ = this.skipSymbol('else') ? this.body(end) : undefined;
    if (!else_) this.advanceAfterBlockEnd();
    return { typename: 'For', colno, target, items, cond, isRecursive, body, else_ };
  }

  private loopControl(typename: 'Break' | 'Continue', colno: number): Statement {
    const enclosing = this.openTags.findLast(({ value }) => !/^(?:if|switch|with|break|continue)$/.test(value));
    if (enclosing?.value !== 'for')
      throw new TemplateSyntaxError(`'${typename.toLowerCase()}' is outside a loop`, colno);
    return this.closed({ typename, colno });
  }

  private assignment(colno: number): Statement {
    const target = this.target();
    if (this.skipValue('operator', '=')) {
      return this.closed({ typename: 'Set', colno, target, value: this.parseExpression() });
    }
    if (!this.sees('pipe') && !this.sees('block-end')) throw this.unexpected("'='");
    return { typename: 'Capture', colno, target, filters: this.pipedFilters(), body: this.body('endset') };
  }

  private pipedFilters(): Applied[] {
    const filters: Applied[] = [];
    while (this.skip('pipe')) filters.push(this.parseApplied());
    return filters;
  }

  private filterBlock(colno: number): Statement {
    const filters = [this.parseApplied(), ...this.pipedFilters()];
    return { typename: 'Capture', colno, filters, body: this.body('endfilter') };
  }

  private withBlock(colno: number): Statement {
    const bindings: [Target, Expression][] = [];
    while (!this.sees('block-end')) {
      if (bindings.length > 0) this.expect('comma');
      const target = this.target();
      if (!this.skipValue('operator', '=')) throw this.unexpected("'='");
      bindings.push([target, this.parseInlineIf()]);
    }
    return { typename: 'With', colno, bindings, body: this.body('endwith') };
  }

  /** Ansible prints values unescaped even here, so the block is only a scope. */
  private autoescapeBlock(colno: number): Statement {
    this.parseInlineIf();
    return { typename: 'With', colno, bindings: [], body: this.body('endautoescape') };
  }

  private parameters(): MacroDefinition['parameters'] {
    this.expect('left-paren');
    let hasFallback = false;
    return this.parseList('right-paren', () => {
      const name = this.name();
      if (hasFallback && !this.sees('operator', '=')) throw this.unexpected(`a default for '${name}'`);
      hasFallback = this.skipValue('operator', '=');
      return { name, fallback: hasFallback ? this.parseInlineIf() : undefined };
    });
  }

  private macro(colno: number): Statement {
    return { typename: 'Macro', colno, name: this.name(), parameters: this.parameters(), body: this.body('endmacro') };
  }

  private callBlock(colno: number): Statement {
    const parameters = this.sees('left-paren') ? this.parameters() : [];
    const call = this.parseInlineIf();
    if (call.typename !== 'FunCall') throw new TemplateSyntaxError('expected a call of a macro', call.colno);
    return { typename: 'CallBlock', colno, call, caller: { name: 'caller', parameters, body: this.body('endcall') } };
  }

  private block(colno: number): Statement {
    const name = this.name();
    if (this.blockNames.has(name)) throw new TemplateSyntaxError(`the block '${name}' is defined twice`, colno);
    this.blockNames.add(name);
    const isScoped = this.skipSymbol('scoped');
    const isRequired = this.closed(this.skipSymbol('required'));
    const body = this.parseUntilBlocks('endblock');
    this.keyword('endblock');
    this.skipSymbol(name);
    return this.closed({ typename: 'Block', colno, name, isScoped, isRequired, body });
  }

  private include(colno: number): Statement {
    const template = this.parseInlineIf();
    const ignoresMissing = this.skipSymbol('ignore');
    if (ignoresMissing) this.keyword('missing');
    const withContext = this.parseWithContext() ?? true;
    return this.closed({ typename: 'Include', colno, template, ignoresMissing, withContext });
  }

  private importModule(colno: number): Statement {
    const template = this.parseInlineIf();
    this.keyword('as');
    const name = this.name();
    return this.closed({ typename: 'Import', colno, template, name, withContext: this.parseWithContext() ?? false });
  }

  private importNames(colno: number): Statement {
    const template = this.parseInlineIf();
    this.keyword('import');
    const names: { name: string; alias: string }[] = [];
    do {
      if (this.peekToken().value.startsWith('_')) throw this.error('a name that starts with _ cannot be imported');
      const name = this.name();
      names.push({ name, alias: this.skipSymbol('as') ? this.name() : name });
    } while (this.skip('comma') && !this.sees('symbol', 'with') && !this.sees('symbol', 'without'));
    const withContext = this.parseWithContext() ?? false;
    return this.closed({ typename: 'FromImport', colno, template, names, withContext });
  }
}

/** Parses text whose line endings are all `\n`. The syntax that comes back has the header's settings. */
export function parseTemplate(text: string, mode: Mode, given: Syntax): { body: Body; syntax: Syntax } {
  if (mode === 'expression') {
    const expression = new ExpressionParser(new JinjaTokenizer(text, 0, given, mode)).parseWholeExpression();
    const children: Statement[] = [{ typename: 'Output', colno: 0, children: [expression] }];
    return { body: { typename: 'NodeList', colno: 0, children }, syntax: given };
  }
  const { syntax, start } = readHeader(text, given);
  checkSyntax(syntax);
  const kept = text.endsWith('\n') && !syntax.keep_trailing_newline ? text.slice(0, -1) : text;
  return { body: new TemplateParser(new JinjaTokenizer(kept, start, syntax, mode)).parse(), syntax };
}
