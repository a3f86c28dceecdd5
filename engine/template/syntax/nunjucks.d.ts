// The internals of Nunjucks 3.2.4 that the tokenizer and parsers in this folder extend. The version is pinned for them.

declare module 'nunjucks/src/lexer.js' {
  export interface Token {
    readonly type: string;
    readonly value: string;
    readonly lineno: number;
    readonly colno: number;
  }

  export class Tokenizer {
    constructor(text: string, options: { tags: Record<string, string> });
    protected readonly str: string;
    protected index: number;
    protected colno: number;
    protected in_code: boolean;
    nextToken(): Token | null;
    protected forward(): void;
    protected isFinished(): boolean;
  }

  const lexer: { lex(text: string): Tokenizer };
  export default lexer;
}

declare module 'nunjucks/src/parser.js' {
  import type { Token, Tokenizer } from 'nunjucks/src/lexer.js';

  type Expression = import('./tree.js').Expression;
  type Statement = import('./tree.js').Statement;
  type Body = import('./tree.js').Body;

  class Parser {
    constructor(tokens: Tokenizer);
    protected breakOnBlocks: string[] | null;
    protected nextToken(): Token;
    protected peekToken(): Token;
    protected skip(type: string): boolean;
    protected skipValue(type: string, value: string): boolean;
    protected skipSymbol(name: string): boolean;
    protected expect(type: string): Token;
    protected error(message: string, lineno?: number, colno?: number): Error;
    protected advanceAfterBlockEnd(name?: string): Token;
    protected advanceAfterVariableEnd(): void;
    protected parseExpression(): Expression;
    protected parseInlineIf(): Expression;
    protected parseOr(): Expression;
    protected parseIn(): Expression;
    protected parsePow(): Expression;
    protected parseUnary(noFilters?: boolean): Expression;
    protected parsePrimary(): Expression;
    protected parsePostfix(node: Expression): Expression;
    protected parseFilter(node: Expression): Expression;
    protected parseFilterName(): { value: string; colno: number };
    protected parseWithContext(): boolean | null;
    protected parseStatement(): Statement | null;
    protected parseUntilBlocks(...names: string[]): Body;
    parse(): Body;
  }

  const parser: { Parser: typeof Parser };
  export default parser;
}
