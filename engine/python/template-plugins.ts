import { defineFilter, type Evaluation, type Filter, type Lookup } from '../template/library.js';
import { currentAttempt, suspendUntil } from '../template/replay.js';
import { baseFolder } from '../template/search.js';
import { UndefinedError } from '../values/errors.js';
import type { Value } from '../values/model.js';
import { isTruthy } from '../values/python.js';
import type { ControllerPython, Request } from './controller.js';
import type { Exchange, Question } from './exchange.js';

/** The names of all variables, or a mapping of the one asked for, which is empty if that has no value. */
export function answerAboutVariables(question: Question, evaluation: Evaluation): Value {
  const name = question.need.get('variable') as string | null;
  if (name === null) return [...evaluation.context.scope.names()];
  try {
    return new Map([[name, evaluation.settle(evaluation.variable(name))]]);
  } catch (error) {
    if (error instanceof UndefinedError) return new Map();
    // Anything else only suspends the evaluation.
    if (error instanceof Error) question.drop();
    throw error;
  }
}

/** Makes the call once, however often the evaluation is replayed. */
function valueOf(python: ControllerPython, request: Request, evaluation: Evaluation): Value {
  let send = (): Exchange => python.send(request, currentAttempt().context.timeLimit);
  for (;;) {
    const exchange = evaluation.once(() => python.linger(send()));
    if (!exchange.hasEnded) suspendUntil(exchange.ended);
    const reply = exchange.read();
    if ('value' in reply) return reply.value;
    const answer = answerAboutVariables(reply, evaluation);
    send = () => reply.answer(answer);
  }
}

export function pythonFilter(python: ControllerPython, kind: 'filter' | 'test', name: string): Filter {
  return defineFilter({
    summary: `A ${kind} written in Python.`,
    parameters: ['*args', '**keywords'],
    run(input, [rest, given], evaluation) {
      const [args, keywords] = [evaluation.settle([input, ...rest]), evaluation.settle(new Map(given))];
      const value = valueOf(python, { call: 'apply', kind, name, args, keywords }, evaluation);
      return kind === 'test' ? isTruthy(value) : evaluation.own(value);
    },
  });
}

export function pythonLookup(python: ControllerPython, name: string): Lookup {
  return {
    summary: 'A lookup written in Python.',
    takesAnyOption: true,
    hasEffects: true,
    run(terms, options, evaluation) {
      const [keywords, folder] = [new Map(options), baseFolder(evaluation.context)];
      return valueOf(python, { call: 'lookup', name, terms, keywords, folder }, evaluation) as Value[];
    },
  };
}
