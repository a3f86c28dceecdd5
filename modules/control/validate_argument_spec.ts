import { checkArguments } from '../../engine/module/check.js';
import {
  arg,
  type Argument,
  type ArgumentKind,
  type ArgumentSpec,
  type Constraints,
  defineModule,
  type Dict,
  isDict,
  type Task,
  toJs,
  type Value,
} from '../../engine/module/index.js';
import { resolve } from '../../engine/template/index.js';
import { isTruthy, toText } from '../../engine/values/python.js';

const KINDS: ReadonlySet<string> = new Set<ArgumentKind>(['str', 'path', 'bool', 'int', 'float', 'list', 'dict']);
const DOCUMENTATION: ReadonlySet<Value> = new Set(['description', 'version_added']);

/** Types such as `raw`, `json` and `bytes` take more than one shape, so they are not checked. */
function kindOf(type: Value): ArgumentKind {
  return KINDS.has(toText(type)) ? (type as ArgumentKind) : 'raw';
}

function constraintsOf(option: Dict): Constraints {
  const rule = <T>(name: string): T | undefined => (toJs(option.get(name) ?? null) ?? undefined) as T | undefined;
  return {
    exclusive: rule('mutually_exclusive'),
    requiredOneOf: rule('required_one_of'),
    requiredTogether: rule('required_together'),
    requiredIf: rule('required_if'),
    requiredBy: rule('required_by'),
  };
}

function argumentOf(option: Dict): Argument {
  const [choices, aliases, fields] = ['choices', 'aliases', 'options'].map((key) => option.get(key));
  const kind = kindOf(option.get('type') ?? 'str');
  const single = (own: ArgumentKind): Argument => ({
    description: '',
    kind: own === 'dict' && isDict(fields) ? 'options' : own,
    element: { kind: 'raw', description: '' },
    choices: Array.isArray(choices) ? choices : isDict(choices) ? [...choices.keys()] : undefined,
    fields: isDict(fields) ? specOf(fields) : undefined,
    constraints: constraintsOf(option),
  });
  return {
    ...(kind === 'list'
      ? { kind, description: '', element: single(kindOf(option.get('elements') ?? 'raw')) }
      : single(kind)),
    required: isTruthy(option.get('required') ?? false),
    secret: isTruthy(option.get('no_log') ?? false),
    default: option.get('default') ?? undefined,
    aliases: Array.isArray(aliases) ? aliases.map(toText) : undefined,
  };
}

export function specOf(options: Dict): ArgumentSpec {
  return Object.fromEntries(
    [...options].map(([name, option]) => [toText(name), argumentOf(isDict(option) ? option : new Map())]),
  );
}

/** Evaluates a spec, leaving alone its prose and any default that cannot be evaluated, which is only documentation. */
async function evaluateSpec(spec: Value, task: Task): Promise<Value> {
  if (!isDict(spec)) return resolve(spec, task.templates);
  const evaluated: Dict = new Map();
  for (const [key, value] of spec) {
    if (DOCUMENTATION.has(key) && !isDict(value)) evaluated.set(key, toJs(value) as Value);
    else if (key === 'default' && !isDict(value))
      evaluated.set(key, await resolve(value, task.templates).catch(() => null));
    else evaluated.set(key, await evaluateSpec(value, task));
  }
  return evaluated;
}

export default defineModule({
  name: 'ansible.builtin.validate_argument_spec',
  summary: "Check variables against an argument spec, as a role's `meta/argument_specs.yml` does.",
  controllerOnly: true,
  args: {
    argument_spec: arg.unevaluated('The options, each with `type`, `required`, `choices` and so on.', {
      required: true,
    }),
    provided_arguments: arg.dict('Values to check, besides the variables that the spec names.', { default: {} }),
    validate_args_context: arg.dict('What is being checked, for the result.', { default: {} }),
  },
  examples: [{ argument_spec: { port: { type: 'int', required: true } } }],
  async plan({ argument_spec: written, provided_arguments: provided, validate_args_context: context }, _host, task) {
    const spec = await evaluateSpec(written, task);
    if (!isDict(spec)) return { result: { failed: true, msg: 'Incorrect type for argument_spec, expected dict.' } };
    const given: Dict = new Map();
    for (const name of spec.keys()) {
      const value = task.templates.scope.get(toText(name));
      if (value !== undefined) given.set(name, value);
    }
    const values = new Map([...((await resolve(given, task.templates)) as Dict), ...provided]);
    const { problems, secrets } = checkArguments({ args: specOf(spec) }, values);
    for (const secret of secrets) task.templates.services.secrets.add(secret);
    if (problems.length === 0)
      return { result: { msg: 'The arg spec validation passed', validate_args_context: context } };
    const errors = problems.map(({ message }) => message);
    const msg = `Validation of arguments failed:\n${errors.join('\n')}`;
    return {
      result: { failed: true, msg, argument_spec_data: spec, argument_errors: errors, validate_args_context: context },
    };
  },
});
