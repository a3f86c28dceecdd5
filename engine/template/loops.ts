import { PlayError } from '../values/errors.js';
import { isDict, tuple, type Value } from '../values/model.js';
import { Callable, callable } from '../values/python-objects.js';
import { equals, isTruthy, iterate, lengthOf } from '../values/python.js';
import { assign } from './assignment.js';
import { compileExpression } from './expressions.js';
import type { Execute, Frame } from './frame.js';
import { Output } from './output.js';
import { Missing } from './places.js';
import { deeper } from './replay.js';
import type { StatementOf, Target } from './syntax/tree.js';

/** The `loop` variable. It filters items only as they are needed, since the body may change what the filter reads. */
class Loop extends Callable {
  override readonly typeName = 'LoopContext';
  private index = -1;
  private examined = 0;
  private readonly kept: Value[] = [];
  private lastChanged: Value | undefined;

  constructor(
    private readonly source: readonly Value[],
    private readonly keeps: ((item: Value) => boolean) | undefined,
    private readonly depth: number,
    recurse: (items: Value) => Value,
  ) {
    super('loop', callable('loop', ['iterable'], recurse).call);
  }

  private itemAt(index: number): Value | undefined {
    if (!this.keeps) return this.source[index];
    while (this.kept.length <= index && this.examined < this.source.length) {
      const item = this.source[this.examined++]!;
      if (this.keeps(item)) this.kept.push(item);
    }
    return this.kept[index];
  }

  private get length(): number {
    this.itemAt(Infinity);
    return (this.keeps ? this.kept : this.source).length;
  }

  override size(): number {
    return this.length;
  }

  next(): Value | undefined {
    return this.itemAt(++this.index);
  }

  override toText(): string {
    return `<LoopContext ${this.index + 1}/${this.length}>`;
  }

  private neighbour(step: 1 | -1): Value {
    const item = this.itemAt(this.index + step);
    return item === undefined ? new Missing(`there is no ${step > 0 ? 'next' : 'previous'} item`) : item;
  }

  private changed(values: Value[]): boolean {
    const before = this.lastChanged;
    this.lastChanged = values;
    return before === undefined || !equals(before, values);
  }

  private cycle(values: Value[]): Value {
    if (values.length === 0) throw new PlayError('no items for cycling given');
    return values[this.index % values.length]!;
  }

  override attribute(name: string): Value | undefined {
    switch (name) {
      case 'index':
        return this.index + 1;
      case 'index0':
        return this.index;
      case 'revindex':
        return this.length - this.index;
      case 'revindex0':
        return this.length - this.index - 1;
      case 'first':
        return this.index === 0;
      case 'last':
        return this.itemAt(this.index + 1) === undefined;
      case 'length':
        return this.length;
      case 'depth':
        return this.depth + 1;
      case 'depth0':
        return this.depth;
      case 'previtem':
        return this.neighbour(-1);
      case 'nextitem':
        return this.neighbour(1);
      case 'cycle':
        return callable('cycle', ['*values'], (values) => this.cycle(values));
      case 'changed':
        return callable('changed', ['*values'], (values) => this.changed(values));
      default:
        return undefined;
    }
  }
}

/** Nunjucks writes `for key, value in dict`, which Jinja2 refuses unless every key unpacks into two. */
function itemsFor(target: Target, source: Value): readonly Value[] {
  const items = iterate(source);
  if (!isDict(source) || target.typename !== 'Unpack' || target.targets.length !== 2) return items;
  const unpacks = (key: Value): boolean => (typeof key === 'string' || Array.isArray(key)) && lengthOf(key) === 2;
  return items.every(unpacks) ? items : Array.from(source, tuple);
}

export function compileLoop(node: StatementOf<'For'>, body: Execute, otherwise: Execute | undefined): Execute {
  const source = compileExpression(node.items);
  const cond = node.cond && compileExpression(node.cond);

  const frameFor = (outer: Frame, item: Value): Frame => {
    const frame = outer.inner();
    assign(frame, node.target, item);
    return frame;
  };

  const run = (outer: Frame, output: Output, iterable: Value, depth: number): ReturnType<Execute> => {
    const recurse = (children: Value): Value => {
      if (!node.isRecursive) throw new PlayError("Only a loop that is marked 'recursive' can be called");
      const inner = new Output();
      deeper(() => run(outer, inner, children, depth + 1));
      return inner.value;
    };
    outer.at(node.items.colno);
    const keeps = cond && ((item: Value): boolean => isTruthy(cond(frameFor(outer, item))));
    const loop = new Loop(itemsFor(node.target, iterable), keeps, depth, recurse);
    let item = loop.next();
    if (item === undefined) return otherwise?.(outer.inner(), output);
    for (; item !== undefined; item = loop.next()) {
      const frame = frameFor(outer, item);
      frame.locals.set('loop', loop);
      if (body(frame, output) === 'break') break;
    }
  };

  return (frame, output) => run(frame, output, source(frame), 0);
}
