import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

type Bundle = (
  module: { exports: unknown },
  require: (name: string) => unknown,
  folder: string,
  exports: unknown,
) => void;

const loaded = new Map<string, { exports: unknown }>();

function compiledCode(path: string): Buffer | undefined {
  try {
    return readFileSync(`${path}.cache`);
  } catch {
    return undefined;
  }
}

/**
 * Loads one of play's bundles with the code that V8 compiled for it at build time, which halves the time to start.
 * Another version of Node rejects that code, and compiles the bundle as usual.
 */
export function load(name: string): unknown {
  if (!name.endsWith('.bundle.js')) return require(name);
  if (!loaded.has(name)) {
    const path = join(__dirname, name);
    const script = new Script(readFileSync(path, 'latin1'), { filename: path, cachedData: compiledCode(path) });
    if (process.env['PLAY_BUILDING'])
      process.on('exit', () => writeFileSync(`${path}.cache`, script.createCachedData()));
    const module = { exports: {} };
    loaded.set(name, module);
    (script.runInThisContext() as Bundle)(module, load, __dirname, module.exports);
  }
  return loaded.get(name)!.exports;
}
