import { CONNECTION_VARIABLES, type HostRequest } from '../host/connections.js';
import { spelledBoolean, spelledContainer } from '../values/coerce.js';
import type { Written } from '../playbook/tree.js';
import type { TemplateContext } from '../template/context.js';
import { resolve } from '../template/index.js';
import { PlayError, UndefinedError } from '../values/errors.js';
import { type Dict, isDict, OMIT, type Value } from '../values/model.js';
import { toRepr, toText } from '../values/python.js';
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

function addVariables(environment: Record<string, string>, value: Value, entry: Written): void {
  const mapping = typeof value === 'string' ? spelledContainer(value) : value;
  if (Array.isArray(mapping)) {
    for (const item of mapping) addVariables(environment, item, entry);
  } else if (isDict(mapping)) {
    for (const [name, text] of mapping) environment[toText(name)] = toText(text);
  } else if (value !== OMIT && value !== null && value !== '') {
    throw new PlayError(`could not parse environment value: ${toRepr(value)}`, {
      position: entry.position,
      hint: 'It must be a mapping of names to values.',
    });
  }
}

/** The `environment` keywords around a task, joined. While `gathering`, one that needs a fact is left out. */
export async function environmentOf(
  entries: readonly Written[],
  context: TemplateContext,
  gathering: boolean,
): Promise<HostRequest['environment']> {
  const environment: Record<string, string> = Object.create(null) as Record<string, string>;
  for (const entry of entries) {
    try {
      addVariables(environment, await resolve(entry.value, context), entry);
    } catch (error) {
      if (!(gathering && error instanceof UndefinedError)) throw error;
    }
  }
  return environment;
}
