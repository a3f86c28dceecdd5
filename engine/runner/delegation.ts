import type { TemplateContext } from '../template/context.js';
import { variableNow } from '../template/index.js';
import type { Value } from '../values/model.js';
import { CONNECTION_FIELD, type VariableScope } from '../vars/scope.js';
import { keywordValues } from './keywords.js';
import type { Delegate, Turn } from './turn.js';

/** The host that `delegate_to` names for one item, if any. */
export async function delegateOf(
  { task, place, member }: Turn,
  context: TemplateContext,
): Promise<Delegate | undefined> {
  const { delegate_to: name } = await keywordValues(task.enclosure, ['delegate_to'], context);
  if (name === undefined) return undefined;
  const { run, variables: play } = place.batch;
  return {
    name,
    scope: await run.variables.scope({ host: name, play, enclosure: task.enclosure }, place.locals(member)),
  };
}

/** A variable as a delegated task sees it: `ansible_host` and its kin describe the delegate, unless they are set. */
export function seenWhenDelegated(name: string, own: VariableScope, delegate: Delegate): Value | undefined {
  if (name === 'ansible_delegated_vars') return new Map([[delegate.name, delegate.scope.asDict()]]);
  return CONNECTION_FIELD.test(name) && own.stored(name) === undefined
    ? variableNow(name, delegate.scope.context)
    : own.get(name);
}
