import type { ClusterFacts } from '../../../engine/kube/facts.js';
import type { LazyValues } from '../../../engine/kube/sources/script.js';
import { type Json, LazyDict, toJs, toValue, UndefinedError, type Value } from '../../../engine/module/index.js';
import type { TemplateContext } from '../../../engine/template/context.js';
import { checkCondition, suspendUntil, variableNow, withVariables } from '../../../engine/template/index.js';
import { settle } from '../../../engine/template/lazy.js';
import { evaluateToEnd } from '../../../engine/template/replay.js';
import { sourceText } from '../../../engine/values/model.js';
import type { KubeClient } from '../../../engine/kube/client/client.js';
import { FACTS } from '../../../engine/kube/facts.js';
import type { KubeObject } from '../../../engine/kube/objects.js';

/** The cluster's facts, each fetched when it is first asked for. */
export function clusterFacts(client: KubeClient): LazyValues {
  const known = new Map<string, Json | undefined>();
  const fetch = async (name: keyof ClusterFacts): Promise<Json | undefined> => {
    known.set(name, await FACTS[name](client));
    return known.get(name);
  };
  return {
    names: () => Object.keys(FACTS),
    get: (name) =>
      known.has(name) || !Object.hasOwn(FACTS, name) ? known.get(name) : fetch(name as keyof ClusterFacts),
  };
}

/** `k8s_cluster`. What the cluster will not tell is not among its keys. */
export function clusterVariable(facts: LazyValues): Value {
  const load = (name: Value): Value | undefined => {
    const fact = typeof name === 'string' ? facts.get(name) : undefined;
    if (fact instanceof Promise) suspendUntil(fact);
    return fact === undefined ? undefined : toValue(fact);
  };
  return new LazyDict(() => facts.names().filter((name) => load(name) !== undefined), load);
}

/** A script's `vars`. A variable is a promise only if it has to wait for a lookup, or fails. */
export function scriptVariables(context: TemplateContext): LazyValues {
  return {
    names: () => [...context.scope.names()],
    get(name) {
      let ready: { value: Json | undefined } | undefined;
      const evaluation = evaluateToEnd(context, () => {
        const found = variableNow(name, context);
        ready = { value: found === undefined ? undefined : toJs(settle(found)) };
        return ready.value;
      });
      return ready ? ready.value : evaluation;
    },
  };
}

/** `wait_until` for the pipeline. A field that is not there yet is a reason to go on waiting, not a failure. */
export function waitCondition(
  written: Value,
  context: TemplateContext,
): (object: KubeObject) => Promise<string | undefined> {
  return async (object) => {
    const withResource = withVariables(context, new Map([['resource', toValue(object)]]));
    for (const condition of Array.isArray(written) ? written : [written]) {
      const awaited = `until ${sourceText(condition) ?? JSON.stringify(toJs(condition))}`;
      try {
        if (!(await checkCondition(condition, withResource))) return awaited;
      } catch (error) {
        if (!(error instanceof UndefinedError)) throw error;
        return `${awaited}: ${error.message}`;
      }
    }
    return undefined;
  };
}
