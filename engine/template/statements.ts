import { defined } from '../values/python-objects.js';
import { equals, isTruthy } from '../values/python.js';
import { assign } from './assignment.js';
import { markerOf } from './calls.js';
import { compileApplied, compileCall, compileExpression, compileMarked } from './expressions.js';
import type { CompiledBlock, Evaluate, Execute } from './frame.js';
import { compileLoop } from './loops.js';
import { compileMacro } from './macros.js';
import { Output } from './output.js';
import { compileBlock, compileExtends, compileImport, compileInclude } from './pages.js';
import type { Statement, StatementOf, Target } from './syntax/tree.js';

/** Turns one template's statements into functions. */
export class StatementCompiler {
  readonly blocks = new Map<string, CompiledBlock>();
  /** Within a macro, a block or a capture, output goes on even in a template that extends another. */
  private isAtTop = true;

  compile(node: Statement): Execute {
    switch (node.typename) {
      case 'NodeList':
        return sequence(node.children.map((child) => this.compile(child)));
      case 'Output':
        return sequence(node.children.map((child) => this.writing(compileMarked(child))));
      case 'If':
        return this.conditional(node);
      case 'Switch':
        return this.selection(node);
      case 'For':
        return compileLoop(node, this.compile(node.body), node.else_ && this.compile(node.else_));
      case 'Break':
        return () => 'break';
      case 'Continue':
        return () => 'continue';
      case 'Do':
        return discarding(compileExpression(node.value));
      case 'Set':
        return assigning(node.target, compileMarked(node.value));
      case 'Capture':
        return node.target ? assigning(node.target, this.capture(node)) : this.writing(this.capture(node));
      case 'With':
        return this.scoped(node);
      case 'Macro':
        return assigning({ ...node, typename: 'Name' }, compileMacro(node, this.enclosed(node.body)));
      case 'CallBlock':
        return this.writing(compileCall(node.call, compileMacro(node.caller, this.enclosed(node.caller.body))));
      case 'Block':
        this.blocks.set(node.name, { execute: this.enclosed(node.body), isRequired: node.isRequired });
        return compileBlock(node);
      case 'Extends':
        return compileExtends(node);
      case 'Include':
        return compileInclude(node);
      case 'Import':
      case 'FromImport':
        return compileImport(node);
    }
  }

  private enclosed(body: Statement): Execute {
    const wasAtTop = this.isAtTop;
    this.isAtTop = false;
    const execute = this.compile(body);
    this.isAtTop = wasAtTop;
    return execute;
  }

  private writing(evaluate: Evaluate): Execute {
    const { isAtTop } = this;
    return (frame, output) => {
      if (!isAtTop || !frame.page.parent) output.write(evaluate(frame));
    };
  }

  private conditional({ cond, body, else_ }: StatementOf<'If'>): Execute {
    const [test, yes, no] = [compileExpression(cond), this.compile(body), else_ && this.compile(else_)];
    return (frame, output) => (isTruthy(test(frame)) ? yes : no)?.(frame, output);
  }

  /** As in Nunjucks, a case with an empty body shares the next one's. */
  private selection(node: StatementOf<'Switch'>): Execute {
    const subject = compileExpression(node.expr);
    const labels = node.cases.map(({ cond }) => compileExpression(cond));
    const bodies = node.cases.map(({ body }) => (body.children.length > 0 ? this.compile(body) : undefined));
    const otherwise = node.default && this.compile(node.default);
    return (frame, output) => {
      const value = subject(frame);
      const index = labels.findIndex((label) => equals(value, label(frame)));
      return ((index < 0 ? undefined : bodies.slice(index).find(Boolean)) ?? otherwise)?.(frame, output);
    };
  }

  private capture({ body, filters }: StatementOf<'Capture'>): Evaluate {
    const execute = this.enclosed(body);
    const captured: Evaluate = (frame) => {
      const output = new Output();
      try {
        execute(frame.inner(), output);
      } catch (error) {
        return markerOf(error);
      }
      return output.value;
    };
    return filters.reduce((input, filter) => compileApplied('filter', filter, input), captured);
  }

  private scoped(node: StatementOf<'With'>): Execute {
    const bindings = node.bindings.map(([target, value]) => [target, compileMarked(value)] as const);
    const body = this.compile(node.body);
    return (outer, output) => {
      const frame = outer.inner();
      for (const [target, value] of bindings) assign(frame, target, value(outer));
      return body(frame, output);
    };
  }
}

function sequence(steps: Execute[]): Execute {
  if (steps.length === 1) return steps[0]!;
  return (frame, output) => {
    for (const step of steps) {
      const exit = step(frame, output);
      if (exit) return exit;
    }
    return undefined;
  };
}

function assigning(target: Target, value: Evaluate): Execute {
  return (frame) => assign(frame, target, value(frame));
}

function discarding(value: Evaluate): Execute {
  return (frame) => void defined(value(frame));
}
