import { PlayError } from '../values/errors.js';
import { tuple, type Value } from '../values/model.js';
import type { Keywords } from '../values/python-objects.js';
import { Tolerant } from './calls.js';
import { compileExpression } from './expressions.js';
import type { Evaluate, Execute, Frame } from './frame.js';
import { unmarked } from './markup.js';
import { Output } from './output.js';
import { Missing } from './places.js';
import { deeper } from './replay.js';
import { type MacroDefinition, nodesIn } from './syntax/tree.js';

class Macro extends Tolerant {
  override readonly typeName = 'Macro';

  constructor(
    private readonly definition: MacroDefinition,
    call: Tolerant['call'],
  ) {
    super(definition.name, call);
  }

  override toText(): string {
    return `<Macro '${this.name}'>`;
  }

  override attribute(name: string): Value | undefined {
    if (name === 'arguments') return tuple(this.definition.parameters.map((parameter) => parameter.name));
    return name === 'name' ? this.name : undefined;
  }
}

/** Gives the function that makes a macro, closed over the frame that defines it. */
export function compileMacro(definition: MacroDefinition, body: Execute): Evaluate {
  const names = definition.parameters.map(({ name }) => name);
  const fallbacks = definition.parameters.map(({ fallback }) => fallback && compileExpression(fallback));
  const mentioned = new Set(nodesIn(definition.body).map((node) => node.typename === 'Symbol' && node.value));
  /** A macro takes extra arguments, or a caller, only if its body names them. */
  const takes = (special: string): boolean => mentioned.has(special) && !names.includes(special);

  const bind = (frame: Frame, args: readonly Value[], keywords: Keywords): void => {
    const { locals } = frame;
    const unused = new Map(keywords);
    const take = (name: string, otherwise: string): Value => {
      const value = unused.get(name);
      unused.delete(name);
      return value === undefined ? new Missing(otherwise) : value;
    };
    names.forEach((name, index) => {
      if (index < args.length) locals.set(name, args[index]!);
      else if (unused.has(name) || !fallbacks[index])
        locals.set(name, take(name, `parameter '${name}' was not provided`));
    });
    if (takes('caller')) locals.set('caller', take('caller', 'No caller defined'));
    if (takes('varargs')) locals.set('varargs', tuple(args.slice(names.length).map(unmarked)));
    else if (args.length > names.length) refuse(`takes not more than ${names.length} argument(s)`);
    if (takes('kwargs')) locals.set('kwargs', new Map(Array.from(unused, ([name, value]) => [name, unmarked(value)])));
    else if (unused.size > 0) refuse(`takes no keyword argument '${[...unused.keys()][0]}'`);
    names.forEach((name, index) => locals.has(name) || locals.set(name, fallbacks[index]!(frame)));
  };

  const refuse = (fault: string): never => {
    throw new PlayError(`macro '${definition.name}' ${fault}`);
  };

  return (outer) =>
    new Macro(definition, (args, keywords) =>
      deeper(() => {
        const [frame, output] = [outer.inner(), new Output()];
        bind(frame, args, keywords);
        body(frame, output);
        return output.value;
      }),
    );
}
