import { basename, extname } from 'node:path';
import type { Plugin } from 'esbuild';
import type { ModuleDefinition } from '../module/define.js';
import type { Evaluation, Filter, Lookup, PluginKind } from '../template/library.js';
import { type Data, toJs, toValue } from '../values/convert.js';
import { messageOf, PlayError } from '../values/errors.js';
import type { Value } from '../values/model.js';
import type { Keywords } from '../values/python-objects.js';
import * as api from './api.js';
import { type Bundle, bundleScript, importBundle } from './bundle.js';

type PlainFunction = (...args: unknown[]) => Data;

const ENGINE = 'play-engine';

/** Gives a script the running engine, whose classes are the only ones that it recognises, whatever is installed. */
const runningEngine: Plugin = {
  name: ENGINE,
  setup(build) {
    Reflect.set(globalThis, Symbol.for(ENGINE), api);
    const contents = `export const { ${Object.keys(api).join(', ')} } = globalThis[Symbol.for('${ENGINE}')];`;
    build.onResolve({ filter: /^play-engine$/ }, ({ path }) => ({ path, namespace: ENGINE }));
    build.onLoad({ filter: /./, namespace: ENGINE }, () => ({ contents }));
  },
};

/** Gives a script's own faults their place in it. What the engine throws through the script passes unchanged. */
function blamed(error: unknown, bundle: Bundle, path: string): unknown {
  if (error instanceof PlayError || !(error instanceof Error)) return error;
  const position = bundle.positionOf(error.stack);
  return new PlayError(`${basename(path)}: ${messageOf(error).replace(/data:text\/javascript\S+/g, path)}`, {
    position,
  });
}

async function load(path: string): Promise<{ exported: Record<string, unknown>; fail: (error: unknown) => never }> {
  const bundle = await bundleScript(path, false, [runningEngine]);
  const fail = (error: unknown): never => {
    throw blamed(error, bundle, path);
  };
  return { exported: await importBundle(bundle).catch(fail), fail };
}

export async function loadModule(path: string): Promise<ModuleDefinition> {
  const { exported, fail } = await load(path);
  const module = exported['default'] as ModuleDefinition | undefined;
  if (typeof module?.plan !== 'function' || !module.args || !module.name) {
    throw new PlayError(`${path} does not export a module.`, {
      hint: "Write 'export default defineModule({ name, summary, args, plan })', or start a script with '#!'.",
    });
  }
  return {
    ...module,
    async plan(...given) {
      const plan = await (async () => module.plan(...given))().catch(fail);
      const apply = plan?.apply;
      return { ...plan, apply: apply && (() => (async () => apply())().catch(fail)) };
    },
  };
}

/** A function takes and gives plain JavaScript values. Keyword arguments come last, as one object. */
function fromFunction(kind: PluginKind, plain: PlainFunction): Filter | Lookup {
  const call = (args: readonly Value[], keywords: Keywords, evaluation: Evaluation): Value => {
    const given = evaluation.settle([...args, ...(keywords.size > 0 ? [new Map(keywords)] : [])]);
    const result: unknown = plain(...(toJs(given) as unknown[]));
    if (result instanceof Promise) throw new PlayError('it cannot be async', { hint: 'Only `defineLookup` can wait.' });
    return toValue(result as Data);
  };
  const summary = `A ${kind} of the project.`;
  if (kind === 'lookup')
    return api.defineLookup({ summary, takesAnyOption: true, run: (...given) => [call(...given)].flat() });
  return api.defineFilter({
    summary,
    parameters: ['*args', '**keywords'],
    run(input, [args, keywords], evaluation) {
      const value = call([input, ...args], keywords, evaluation);
      return kind === 'test' ? api.isTruthy(value) : value;
    },
  });
}

function isPlugin(value: unknown): value is PlainFunction | Filter | Lookup {
  return typeof value === 'function' || typeof (value as Filter | null)?.run === 'function';
}

/** A file's plugins: its named exports, and its default export, which is one named after the file or an object of them. */
export async function loadPlugins(kind: PluginKind, path: string): Promise<[string, Filter | Lookup][]> {
  const { exported, fail } = await load(path);
  const { default: main, ...named } = exported;
  const all = { ...(isPlugin(main) ? { [basename(path, extname(path))]: main } : (main as object)), ...named };
  return Object.entries(all).flatMap(([name, given]): [string, Filter | Lookup][] => {
    if (!isPlugin(given)) return [];
    const plugin = (typeof given === 'function' ? fromFunction(kind, given) : given) as Filter;
    const run: Filter['run'] = (...args) => {
      try {
        return toValue(plugin.run(...args));
      } catch (error) {
        return fail(error);
      }
    };
    return [[name, { ...plugin, run }]];
  });
}
