import { defineFilter, type Evaluation, type Filter, type Lookup } from '../template/library.js';
import { baseFolder } from '../template/search.js';
import type { Value } from '../values/model.js';
import { isTruthy } from '../values/python.js';
import type { ControllerPython, Reply } from './controller.js';
import { SentVariables, unlessUndefined } from './variables.js';

function settledVariable(name: string, evaluation: Evaluation): Value | undefined {
  try {
    return evaluation.settle(evaluation.variable(name));
  } catch (error) {
    return unlessUndefined(error);
  }
}

/** Calls again with each variable that the plugin turns out to read. */
function valueOf(call: () => Reply, variables: SentVariables, evaluation: Evaluation): Value {
  for (;;) {
    const reply = call();
    if ('value' in reply) return reply.value;
    const name = variables.wanted(reply.need);
    if (name !== undefined) variables.set(name, settledVariable(name, evaluation));
  }
}

export function pythonFilter(python: ControllerPython, kind: 'filter' | 'test', name: string): Filter {
  return defineFilter({
    summary: `A ${kind} written in Python.`,
    parameters: ['*args', '**keywords'],
    run(input, [rest, given], evaluation) {
      const [args, keywords] = [evaluation.settle([input, ...rest]), evaluation.settle(new Map(given))];
      const variables = new SentVariables(evaluation.context.scope);
      const call = (): Reply =>
        evaluation.once(() =>
          python.callNow({ call: 'apply', kind, name, args, keywords, variables: variables.toData() }),
        );
      const value = valueOf(call, variables, evaluation);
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
      const request = {
        call: 'lookup',
        name,
        terms,
        keywords: new Map(options),
        folder: baseFolder(evaluation.context),
      };
      const variables = new SentVariables(evaluation.context.scope).withNames();
      const call = (): Reply => evaluation.wait(() => python.call({ ...request, variables: variables.toData() }));
      return valueOf(call, variables, evaluation) as Value[];
    },
  };
}
