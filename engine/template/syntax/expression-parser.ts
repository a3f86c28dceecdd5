import type { Token } from 'nunjucks/src/lexer.js';
import nunjucks from 'nunjucks/src/parser.js';
import { messageOf } from '../../values/errors.js';
import { readNumber } from '../../values/literal.js';
import type { Value } from '../../values/model.js';
import type { Operator } from '../../values/python-objects.js';
import { RegexLiteral } from '../regex-literal.js';
import { TemplateSyntaxError } from './options.js';
import type { Applied, CallArguments, Comparison, Expression } from './tree.js';

const DEEPEST = 100;
const CONSTANTS = new Map<string, Value>(
  Object.entries({ true: true, True: true, false: false, False: false, none: null, None: null }),
);
const COMPARISONS = ['==', '!=', '<', '<=', '>', '>=', '===', '!=='];
const STARTS_TEST_ARGUMENT = ['symbol', 'string', 'number', 'left-bracket', 'left-curly'];
const ENDS_TEST = ['else', 'or', 'and', 'if', 'is', 'recursive'];
const TOKEN_NAMES: Record<string, string> = {
  symbol: 'a name',
  string: 'a string',
  comma: "','",
  colon: "':'",
  'left-paren': "'('",
  'right-paren': "')'",
  'right-bracket': "']'",
  'right-curly': "'}'",
  'block-end': 'the end of the tag',
  'variable-end': 'the end of the expression',
};

/** Nunjucks' parser with Jinja2's expressions. It keeps `or`, `and`, `not`, `**` and the signs as they are. */
export class ExpressionParser extends nunjucks.Parser {
  private depth = 0;

  /** A bare expression, as in `when`. */
  parseWholeExpression(): Expression {
    const expression = this.parseInlineIf();
    this.advanceAfterVariableEnd();
    return expression;
  }

  protected override error(message: string, _line?: number, offset = this.peekToken().colno): Error {
    return new TemplateSyntaxError(message.replace(/^parse\w+: /, ''), offset);
  }

  protected unexpected(wanted: string, token = this.peekToken()): TemplateSyntaxError {
    const got = /-end$|^string$/.test(token.type) ? TOKEN_NAMES[token.type] : `'${token.value}'`;
    const hint = token.type === 'left-curly' ? 'Inside an expression, write a variable without {{ }}.' : undefined;
    return new TemplateSyntaxError(`expected ${wanted}, got ${got}`, token.colno, hint);
  }

  protected override expect(type: string): Token {
    if (!this.sees(type)) throw this.unexpected(TOKEN_NAMES[type] ?? type);
    return this.nextToken();
  }

  protected override advanceAfterVariableEnd(): void {
    this.expect('variable-end');
  }

  protected sees(type: string, value?: string): boolean {
    const token = this.peekToken();
    return token.type === type && (value === undefined || token.value === value);
  }

  protected nested<T>(parse: () => T): T {
    if (++this.depth > DEEPEST) throw this.error(`the nesting is past the limit of ${DEEPEST} levels`);
    const parsed = parse();
    this.depth--;
    return parsed;
  }

  /** Reads items up to and including a closing token. A comma may follow the last. */
  protected parseList<T>(closer: string, parseItem: () => T): T[] {
    const items: T[] = [];
    while (!this.skip(closer)) {
      items.push(parseItem());
      if (!this.skip('comma') && !this.sees(closer)) throw this.unexpected(`',' or ${TOKEN_NAMES[closer]}`);
    }
    return items;
  }

  /** An expression, or a tuple without its parentheses. */
  protected override parseExpression(parseItem = (): Expression => this.parseInlineIf()): Expression {
    const children = [parseItem()];
    if (!this.sees('comma')) return children[0]!;
    while (this.skip('comma') && !/-end$|^right-paren$/.test(this.peekToken().type)) children.push(parseItem());
    return { typename: 'Tuple', colno: children[0]!.colno, children };
  }

  protected override parseInlineIf(): Expression {
    return this.nested(() => {
      let body = this.parseOr();
      while (this.skipSymbol('if')) {
        const cond = this.parseOr();
        const else_ = this.skipSymbol('else') ? this.parseInlineIf() : undefined;
        body = { typename: 'InlineIf', colno: body.colno, cond, body, else_ };
      }
      return body;
    });
  }

  /** Every comparison, `in` among them: they share one precedence, and chain. */
  protected override parseIn(): Expression {
    const expr = this.parseSum();
    const ops: Comparison[] = [];
    for (;;) {
      const { type, value, colno } = this.peekToken();
      if (!(type === 'operator' ? COMPARISONS : type === 'symbol' ? ['in', 'not'] : []).includes(value)) break;
      this.nextToken();
      if (value === 'not' && !this.skipSymbol('in')) throw this.unexpected("'in' after 'not'");
      ops.push({ operator: value === 'not' ? 'not in' : value, colno, operand: this.parseSum() });
    }
    return ops.length > 0 ? { typename: 'Compare', colno: expr.colno, expr, ops } : expr;
  }

  private parseOperators(operators: readonly string[], parseOperand: () => Expression): Expression {
    let left = parseOperand();
    while (this.sees('operator') && operators.includes(this.peekToken().value)) {
      const { value, colno } = this.nextToken();
      left = { typename: 'Arithmetic', colno, operator: value as Operator, left, right: parseOperand() };
    }
    return left;
  }

  private parseSum(): Expression {
    return this.parseOperators(['+', '-'], () => {
      const children: Expression[] = [];
      do children.push(this.parseOperators(['*', '/', '//', '%'], () => this.parsePow()));
      while (this.skip('tilde'));
      return children.length > 1 ? { typename: 'Concat', colno: children[0]!.colno, children } : children[0]!;
    });
  }

  protected override parsePrimary(): Expression {
    return this.parsePostfix(this.parseAtom());
  }

  private parseAtom(): Expression {
    const token = this.nextToken();
    const { type, value, colno } = token;
    switch (type) {
      case 'symbol':
        if (!CONSTANTS.has(value)) return { typename: 'Symbol', colno, value };
        return { typename: 'Literal', colno, value: CONSTANTS.get(value)! };
      case 'string':
        return { typename: 'Literal', colno, value: this.joinStrings(value) };
      case 'number':
        return { typename: 'Literal', colno, value: readNumber(value) };
      case 'regex':
        return { typename: 'Literal', colno, value: this.readRegex(token) };
      case 'left-paren':
        return this.parseGroup(colno);
      case 'left-bracket':
        return { typename: 'Array', colno, children: this.parseList('right-bracket', () => this.parseInlineIf()) };
      case 'left-curly':
        return { typename: 'Dict', colno, pairs: this.parseList('right-curly', () => this.parsePair()) };
      default:
        throw this.unexpected('an expression', token);
    }
  }

  private joinStrings(first: string): string {
    let text = first;
    while (this.sees('string')) text += this.nextToken().value;
    return text;
  }

  private readRegex({ value, colno }: Token): RegexLiteral {
    const end = value.lastIndexOf('/');
    try {
      return new RegexLiteral(value.slice('r/'.length, end), value.slice(end + 1));
    } catch (error) {
      throw new TemplateSyntaxError(messageOf(error), colno);
    }
  }

  private parseGroup(colno: number): Expression {
    if (this.skip('right-paren')) return { typename: 'Tuple', colno, children: [] };
    const inner = this.parseExpression();
    this.expect('right-paren');
    return inner;
  }

  private parsePair(): [Expression, Expression] {
    const key = this.parseInlineIf();
    if (this.skip('colon')) return [key, this.parseInlineIf()];
    const error = this.unexpected("':' after the dict key");
    if (this.sees('right-curly')) error.hint = 'Inside an expression, write a variable without {{ }}.';
    throw error;
  }

  protected override parsePostfix(start: Expression): Expression {
    for (let target = start; ;) {
      const { colno } = this.peekToken();
      if (this.sees('left-paren')) target = { typename: 'FunCall', colno, target, args: this.parseArguments() };
      else if (this.skip('left-bracket')) target = this.parseSubscript(target, colno);
      else if (this.skipValue('operator', '.')) target = this.parseAttribute(target);
      else return target;
    }
  }

  private parseAttribute(target: Expression): Expression {
    const { colno } = this.peekToken();
    if (this.sees('number')) return { typename: 'Item', colno, target, key: this.parseAtom() };
    return { typename: 'Attribute', colno, target, name: this.expect('symbol').value };
  }

  private parseSubscript(target: Expression, colno: number): Expression {
    const bounds: (Expression | undefined)[] = [];
    do bounds.push(this.sees('colon') || this.sees('right-bracket') ? undefined : this.parseExpression());
    while (bounds.length < 3 && this.skip('colon'));
    this.expect('right-bracket');
    if (bounds.length > 1) return { typename: 'Slice', colno, target, bounds };
    return { typename: 'Item', colno, target, key: bounds[0] ?? { typename: 'Tuple', colno, children: [] } };
  }

  /** The arguments in parentheses, or none if no parenthesis follows. */
  private parseArguments(): CallArguments {
    const args: CallArguments = { positional: [], keywords: [] };
    if (this.skip('left-paren')) this.parseList('right-paren', () => this.parseArgument(args));
    return args;
  }

  private parseArgument({ positional, keywords }: CallArguments): number {
    if (this.skipValue('operator', '**')) return keywords.push({ value: this.parseInlineIf() });
    if (this.skipValue('operator', '*')) return positional.push({ value: this.parseInlineIf(), spread: true });
    const first = this.peekToken();
    const value = this.parseInlineIf();
    const isName = first.type === 'symbol' && (value.typename === 'Symbol' || value.typename === 'Literal');
    if (isName && this.skipValue('operator', '=')) {
      if (keywords.some(({ name }) => name === first.value)) throw this.unexpected('each keyword once', first);
      return keywords.push({ name: first.value, value: this.parseInlineIf() });
    }
    if (keywords.length > 0) throw this.unexpected('a keyword argument after another', first);
    return positional.push({ value });
  }

  protected parseApplied(): Applied {
    const { value: name, colno } = this.parseFilterName();
    return { name, colno, args: this.parseArguments() };
  }

  protected override parseFilter(start: Expression): Expression {
    for (let target = start; ;) {
      const { colno } = this.peekToken();
      if (this.skip('pipe')) target = { typename: 'Filter', target, ...this.parseApplied() };
      else if (this.skipSymbol('is')) target = this.parseTest(target);
      else if (this.sees('left-paren')) target = { typename: 'FunCall', colno, target, args: this.parseArguments() };
      else return target;
    }
  }

  private parseTest(target: Expression): Expression {
    const isNegated = this.skipSymbol('not');
    const { value: name, colno } = this.parseFilterName();
    const { type, value } = this.peekToken();
    const isBare = STARTS_TEST_ARGUMENT.includes(type) && !(type === 'symbol' && ENDS_TEST.includes(value));
    const args = isBare ? { positional: [{ value: this.parsePrimary() }], keywords: [] } : this.parseArguments();
    const test: Expression = { typename: 'Test', colno, target, name, args };
    return isNegated ? { typename: 'Not', colno, target: test } : test;
  }
}
