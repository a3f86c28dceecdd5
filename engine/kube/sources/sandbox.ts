import type { Json, JsonObject } from '../../values/convert.js';
import { PlayError } from '../../values/errors.js';
import { type Bundle, BUNDLE_NAME, SANDBOX_EXPORTS } from '../../plugins/bundle.js';

export interface SandboxLimits {
  readonly seconds: number;
  readonly megabytes: number;
}

/** The only way out of the sandbox: reading one of `vars` or `cluster`, or with no name their list of names. */
export type ReadOutside = (scope: 'vars' | 'cluster', name?: string) => Json | undefined;

const STACK_BYTES = 256 * 1024;

/** QuickJS has no files or network to begin with; this takes away its clock and its randomness. */
const PRELUDE = `{
  const refuse = (what) => function () { throw new Error('A sandboxed script has no ' + what); };
  globalThis.Date = Object.assign(refuse('clock'), { now: refuse('clock') });
  Math.random = refuse('randomness');
}`;

function callText(values: JsonObject): string {
  return `(async () => {
    const read = (...args) => JSON.parse(playRead(...args)).value;
    const lazy = (scope) => new Proxy({}, {
      get: (_, name) => (typeof name === 'string' ? read(scope, name) : undefined),
      has: (_, name) => read(scope).includes(name),
      ownKeys: () => read(scope),
      getOwnPropertyDescriptor: (_, name) => ({ enumerable: true, configurable: true, get: () => read(scope, name) }),
    });
    const main = (await ${SANDBOX_EXPORTS})?.default;
    if (main === undefined) throw new Error('It has no default export');
    const context = { values: JSON.parse(${JSON.stringify(JSON.stringify(values))}), vars: lazy('vars'), cluster: lazy('cluster') };
    const output = await (typeof main === 'function' ? main(context) : main);
    if (output === undefined) throw new Error('It returned nothing');
    return JSON.stringify(output);
  })()`;
}

function sandboxError(thrown: unknown, { seconds, megabytes }: SandboxLimits, isLate: boolean): Error {
  const { message = String(thrown), stack } = (thrown ?? {}) as { message?: string; stack?: string };
  if (isLate) return new PlayError(`The sandboxed script ran for more than ${seconds} s.`);
  // With no memory left, QuickJS cannot even make the error.
  if (thrown === null || message === 'out of memory')
    return new PlayError(`The sandboxed script used more than ${megabytes} MB.`);
  return Object.assign(new Error(message), { stack });
}

/** Runs a bundle in a QuickJS of its own, and gives what its default export returns. */
export async function runSandboxed(
  { code, isModule }: Bundle,
  values: JsonObject,
  read: ReadOutside,
  limits: SandboxLimits,
): Promise<Json> {
  const { newQuickJSWASMModule, newVariant, RELEASE_SYNC } = await import('quickjs-emscripten');
  // The engine's own count misses some of what it allocates; WebAssembly's limit does not. Pages are 64 kB.
  const { Memory } = (globalThis as unknown as { WebAssembly: { Memory: new (pages: object) => never } }).WebAssembly;
  const wasmMemory = new Memory({ initial: 256, maximum: 256 + limits.megabytes * 16 });
  // Nothing is disposed of piece by piece: the whole instance is dropped.
  const runtime = (await newQuickJSWASMModule(newVariant(RELEASE_SYNC, { wasmMemory }))).newRuntime();
  const deadline = Date.now() + limits.seconds * 1000;
  const isLate = (): boolean => Date.now() > deadline;
  runtime.setMaxStackSize(STACK_BYTES);
  runtime.setInterruptHandler(isLate);
  const vm = runtime.newContext();
  const playRead = vm.newFunction('playRead', (scope, name) => {
    const value = read(vm.getString(scope) === 'vars' ? 'vars' : 'cluster', name && vm.getString(name));
    return vm.newString(JSON.stringify({ value }));
  });
  vm.setProp(vm.global, 'playRead', playRead);
  const evaluate = (text: string, name: string, type: 'global' | 'module' = 'global'): typeof playRead => {
    const result = vm.evalCode(text, name, { type });
    if (result.error) throw sandboxError(vm.dump(result.error), limits, isLate());
    return result.value;
  };
  evaluate(PRELUDE, 'prelude');
  if (isModule) vm.setProp(vm.global, SANDBOX_EXPORTS, evaluate(code, BUNDLE_NAME, 'module'));
  else evaluate(code, BUNDLE_NAME);
  const promise = evaluate(callText(values), 'call');
  runtime.executePendingJobs();
  const state = vm.getPromiseState(promise);
  if (state.type === 'fulfilled') return JSON.parse(vm.getString(state.value)) as Json;
  const thrown: unknown = state.type === 'rejected' ? vm.dump(state.error) : 'It waits for something that never comes';
  throw sandboxError(thrown, limits, isLate());
}
