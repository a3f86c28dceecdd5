import { CONNECTION_VARIABLES, type HostRequest } from '../host/connections.js';
import { spelledBoolean, spelledContainer } from '../values/coerce.js';
import type { Written } from '../playbook/tree.js';
import type { TemplateContext } from '../template/context.js';
import { resolve } from '../template/index.js';
import { UndefinedError } from '../values/errors.js';
import { type Dict, isDict, OMIT, typeName, type Value } from '../values/model.js';
import { toText } from '../values/python.js';
import type { VariableScope } from '../vars/scope.js';

const ONLY_FOR_BECOME = /^ansible_(become|sudo|su|doas)_/;

/** The connection variables that are set in `scope`, evaluated in `context`. */
export async function connectionVariables(
  scope: VariableScope,
  context: TemplateContext,
  become: boolean | undefined,
): Promise<Dict> {
  const variables: Dict = new Map();
  let unusable: UndefinedError | undefined;
  for (const name of CONNECTION_VARIABLES) {
    const written = scope.stored(name);
    if (written === undefined) continue;
    try {
      const value = typeof written === 'object' ? await resolve(written, context) : written;
      if (value !== OMIT && value !== null) variables.set(name, value);
    } catch (error) {
      if (!(error instanceof UndefinedError && ONLY_FOR_BECOME.test(name))) throw error;
      unusable ??= error;
    }
  }
  // A vaulted sudo password that is not loaded must not stop tasks that do not need it.
  if (unusable && spelledBoolean(variables.get('ansible_become') ?? become ?? false)) throw unusable;
  return variables;
}

function addVariables(environment: Record<string, string>, value: Value, warn: (message: string) => void): void {
  const mapping = typeof value === 'string' ? spelledContainer(value) : value;
  if (Array.isArray(mapping)) {
    for (const item of mapping) addVariables(environment, item, warn);
  } else if (isDict(mapping)) {
    for (const [name, text] of mapping) environment[toText(name)] = toText(text);
  } else if (value !== OMIT && value !== null && value !== '') {
    warn(`could not parse environment value, skipping: it must be a mapping, not a ${typeName(value)}.`);
  }
}

/**
 * The `environment` keywords around a task, joined. A name whose value needs `ansible_env` is left out until that is
 * known and, while `gathering`, so is one that needs any other fact.
 */
export async function environmentOf(
  entries: readonly Written[],
  context: TemplateContext,
  gathering: boolean,
): Promise<HostRequest['environment']> {
  const environment: Record<string, string> = Object.create(null) as Record<string, string>;
  for (const { value, position } of entries) {
    for (const part of isDict(value) ? [...value].map((pair) => new Map([pair])) : [value]) {
      try {
        addVariables(environment, await resolve(part, context), (text) => context.services.warn(text, position));
      } catch (error) {
        if (!(error instanceof UndefinedError && (gathering || error.message.includes("'ansible_env'")))) throw error;
      }
    }
  }
  return environment;
}
