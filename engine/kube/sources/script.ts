import { type Json, type JsonObject, toValue } from '../../values/convert.js';
import { messageOf, PlayError } from '../../values/errors.js';
import type { Source } from '../../values/source.js';
import { type Manifest, manifestsIn, parseManifests } from '../manifest.js';
import { type Bundle, importBundle } from '../../plugins/bundle.js';
import { locateInScript } from './origins.js';
import { type ReadOutside, runSandboxed, type SandboxLimits } from './sandbox.js';

/** Values by name. One that has to be waited for is given as a promise. */
export interface LazyValues {
  names(): string[];
  get(name: string): Json | undefined | Promise<Json | undefined>;
}

export interface ScriptInput {
  readonly values: JsonObject;
  readonly vars: LazyValues;
  readonly cluster: LazyValues;
  readonly sandbox?: SandboxLimits;
}

/** Lets a script read without `await`. A read that must wait ends that try, and the script is called again. */
class Reads {
  private readonly known = new Map<string, Json | undefined>();
  private pending: Promise<unknown>[] = [];

  constructor(private readonly input: ScriptInput) {}

  readonly read: ReadOutside = (scope, name) => {
    if (name === undefined) return this.input[scope].names();
    if (!this.fetch(scope, name)) throw new Error(`${scope}.${name} is still being fetched`);
    return this.known.get(`${scope}.${name}`);
  };

  /** Whether the value is at hand. */
  fetch(scope: 'vars' | 'cluster', name: string): boolean {
    const key = `${scope}.${name}`;
    if (this.known.has(key)) return true;
    const value = this.input[scope].get(name);
    if (value instanceof Promise) {
      const arrival = value.then((late) => this.known.set(key, late));
      // `arrived` reports the failure, but an async script may run on for a while first.
      arrival.catch(() => {});
      this.pending.push(arrival);
    } else this.known.set(key, value);
    return this.known.has(key);
  }

  /** Waits for what was asked for, and says whether there was any. */
  async arrived(): Promise<boolean> {
    return (await Promise.all(this.pending.splice(0))).length > 0;
  }
}

function lazyObject(read: ReadOutside, scope: 'vars' | 'cluster'): object {
  const names = (): string[] => read(scope) as string[];
  const get = (name: string | symbol): unknown => (typeof name === 'string' ? read(scope, name) : undefined);
  return new Proxy(
    {},
    {
      get: (_, name) => get(name),
      has: (_, name) => names().includes(name as string),
      ownKeys: names,
      getOwnPropertyDescriptor: (_, name) => ({ enumerable: true, configurable: true, get: () => get(name) }),
    },
  );
}

/** Turns cdk8s's apps, charts and objects, and generators, into plain data. */
function plain(output: unknown): unknown {
  if (typeof output !== 'object' || output === null) return output;
  if (Symbol.iterator in output) return [...(output as Iterable<unknown>)].map(plain);
  if ('synthYaml' in output && 'charts' in output) return plain(output.charts);
  return 'toJson' in output && typeof output.toJson === 'function' ? output.toJson() : output;
}

async function runInNode(bundle: Bundle, values: JsonObject, read: ReadOutside): Promise<Json> {
  const { default: main } = await importBundle(bundle);
  if (main === undefined) throw new Error('It has no default export');
  const context = {
    values: structuredClone(values),
    vars: lazyObject(read, 'vars'),
    cluster: lazyObject(read, 'cluster'),
  };
  const output: unknown = await (typeof main === 'function' ? main(context) : main);
  if (output === undefined) throw new Error('It returned nothing');
  return JSON.parse(JSON.stringify(plain(output))) as Json;
}

function manifestsOfOutput(output: Json, source: Source): Manifest[] {
  if (Array.isArray(output)) return output.flatMap((part) => manifestsOfOutput(part, source));
  if (typeof output === 'string') return parseManifests({ path: `<output of ${source.path}>`, text: output });
  return output === false ? [] : manifestsIn(toValue(output), locateInScript(source));
}

/** Runs a bundled script and gives its objects. */
export async function scriptManifests(bundle: Bundle, source: Source, input: ScriptInput): Promise<Manifest[]> {
  const reads = new Reads(input);
  const { values, sandbox } = input;
  // Fetching the facts that the script names spares it a second call.
  const words = new Set(bundle.code.match(/\w+/g));
  for (const name of input.cluster.names()) if (words.has('cluster') && words.has(name)) reads.fetch('cluster', name);
  await reads.arrived();
  for (;;) {
    const attempt = sandbox ? runSandboxed(bundle, values, reads.read, sandbox) : runInNode(bundle, values, reads.read);
    const [result] = await Promise.allSettled([attempt]);
    if (await reads.arrived()) continue;
    if (result.status === 'fulfilled') return manifestsOfOutput(result.value, source);
    const error: unknown = result.reason;
    if (error instanceof PlayError) throw error;
    const message = messageOf(error).replace(/data:text\/javascript;base64,\S+/g, source.path);
    throw new PlayError(`The script ${source.path} failed: ${message}`, {
      position: bundle.positionOf(error instanceof Error ? error.stack : undefined),
    });
  }
}
