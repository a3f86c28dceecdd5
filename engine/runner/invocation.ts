import { builtinName } from '../module/catalog.js';
import { namesOf } from '../module/check.js';
import type { ModuleDefinition } from '../module/define.js';
import { type Data, toDict, toValue } from '../values/convert.js';
import type { Dict, Value } from '../values/model.js';
import type { Outcome } from './outcome.js';

const HIDDEN = 'VALUE_SPECIFIED_IN_NO_LOG_PARAMETER';

/** Ansible calls the free-form text of a command `_raw_params`. */
export function withRawParams(module: ModuleDefinition, args: Dict): Dict {
  const text = module.commandLine && module.freeForm && args.get(module.freeForm);
  return text ? new Map([...args, ['_raw_params', text]]) : args;
}

/** What Ansible's modules report of their arguments: all of them, with defaults, and under each alias that was used. */
export function invocationOf(
  module: ModuleDefinition,
  checked: Record<string, unknown>,
  given: Dict,
): Value | undefined {
  const names = namesOf(module.args);
  if (module.controllerOnly || names.size === 0 || /^(raw|script)$/.test(builtinName(module.name))) return undefined;
  const shown = (name: string): Value => {
    const value = toValue(checked[name] as Data);
    // A file's content may be a key, and the label of a later loop over these results would print it.
    return value !== null && (module.args[name]!.secret || name === 'content') ? HIDDEN : value;
  };
  const args: Dict = new Map(Object.keys(module.args).map((name) => [name, shown(name)]));
  for (const [key, value] of given) args.set(key, names.has(key) ? shown(names.get(key)!) : value);
  return toDict({ module_args: withRawParams(module, args) });
}

export function withInvocation({ result, invocation }: Outcome): Dict {
  const described = invocation?.();
  return described === undefined ? result : new Map([...result, ['invocation', described]]);
}
