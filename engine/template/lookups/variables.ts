import type { Value } from '../../values/model.js';
import { type Keywords, Undefined } from '../../values/python-objects.js';
import { requireText } from '../../values/python-strings.js';
import { compileRegex } from '../../values/regex.js';
import { didYouMean } from '../../values/suggest.js';
import type { Evaluation, Family, Lookup } from '../library.js';
import { Missing } from '../places.js';

function environmentVariable(term: Value, options: Keywords): Value {
  const [name = ''] = requireText(term).trim().split(/\s/);
  const fallback = options.get('default');
  if (Object.hasOwn(process.env, name)) return process.env[name]!;
  if (fallback instanceof Undefined) return new Missing(`The environment variable '${name}' is not set.`);
  return fallback ?? '';
}

function variable(name: string, options: Keywords, evaluation: Evaluation): Value {
  const value = evaluation.findVariable(name);
  const fallback = options.get('default') ?? undefined;
  if (value !== undefined) return value;
  const suggest = (): string | undefined => didYouMean(name, evaluation.context.scope.names());
  return fallback ?? new Missing(`No variable named '${name}' was found.`, suggest);
}

export const VARIABLE_LOOKUPS: Family<Lookup> = {
  env: {
    summary: "The controller's environment variables.",
    options: ['default'],
    acceptsUndefined: true,
    run: (terms, options) => terms.map((term) => environmentVariable(term, options)),
  },
  inventory_hostnames: {
    summary: 'The names of the hosts that match a pattern.',
    run: (terms, _, { context }) => [...context.services.matchHosts(terms.flat().map(requireText).join(','))],
  },
  varnames: {
    summary: 'The names of the variables that match regular expressions.',
    run: (terms, _, { context }) =>
      terms.flatMap((term) => {
        const pattern = compileRegex(requireText(term));
        return [...new Set(context.scope.names())].filter((name) => pattern.search(name));
      }),
  },
  vars: {
    summary: 'The values of variables, by name.',
    options: ['default'],
    acceptsUndefined: true,
    run: (terms, options, evaluation) => terms.map((term) => variable(requireText(term), options, evaluation)),
  },
};
