import { readFileSync, realpathSync } from 'node:fs';
import { isBuiltin, SourceMap, type SourceMapPayload } from 'node:module';
import { dirname, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BuildFailure, BuildOptions, Plugin } from 'esbuild';
import { PlayError } from '../values/errors.js';
import { importModule } from '../values/import-module.js';
import type { Position, Source } from '../values/source.js';

/** The name of a bundle in stack traces. */
export const BUNDLE_NAME = 'play-script.js';
/** The variable that holds a sandboxed bundle's exports. */
export const SANDBOX_EXPORTS = 'playScript';

/** A script and the project's files that it imports, as one piece of JavaScript. */
export interface Bundle {
  readonly code: string;
  /** The code is one ES module, as it was written. */
  readonly isModule?: boolean;
  /** The place in the script's own files where an error with this stack was thrown. */
  positionOf(stack: string | undefined): Position | undefined;
}

function positionAt(path: string, line: number, column: number, text = readFileSync(path, 'utf8')): Position {
  const before = text.split('\n', line);
  return { source: { path, text }, offset: before.reduce((sum, passed) => sum + passed.length + 1, 0) + column };
}

function isInstalled(path: string): boolean {
  return path.includes(`${sep}node_modules${sep}`);
}

/** Installed packages stay where they are, since they may look for their own files. Node loads them itself. */
const packagesInPlace: Plugin = {
  name: 'packages-in-place',
  setup(build) {
    build.onResolve({ filter: /^[^./]/ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData || isBuiltin(path)) return undefined;
      const found = await build.resolve(path, { kind, resolveDir, pluginData: true });
      if (!isInstalled(found.path) || !/\.[cm]?js$/.test(found.path)) return undefined;
      return { path: kind === 'require-call' ? found.path : pathToFileURL(found.path).href, external: true };
    });
  },
};

/** An import is a way to read a file, so a sandboxed script has only its own folder and installed packages. */
function confinedTo(folder: string): Plugin {
  const refusal = { errors: [{ text: 'A sandboxed script can import only packages and the files of its own folder' }] };
  return {
    name: 'confined',
    setup: (build) =>
      build.onLoad({ filter: /./ }, ({ path }) =>
        path.startsWith(folder + sep) || isInstalled(path) ? undefined : refusal,
      ),
  };
}

function nodeOptions(path: string, plugins: readonly Plugin[]): BuildOptions {
  const [url, file, folder] = [pathToFileURL(path).href, path, dirname(path)].map((text) => JSON.stringify(text)) as [
    string,
    string,
    string,
  ];
  return {
    platform: 'node',
    format: 'esm',
    target: `node${process.versions.node}`,
    conditions: [],
    plugins: [...plugins, packagesInPlace],
    define: {
      'import.meta.url': url,
      'import.meta.filename': file,
      'import.meta.dirname': folder,
      __filename: file,
      __dirname: folder,
    },
    banner: { js: `import { createRequire as playRequire } from 'node:module'; const require = playRequire(${url});` },
  };
}

function sandboxOptions(path: string): BuildOptions {
  const plugins = [confinedTo(dirname(path))];
  return {
    platform: 'neutral',
    mainFields: ['module', 'main'],
    format: 'iife',
    globalName: SANDBOX_EXPORTS,
    target: 'es2022',
    plugins,
  };
}

/** The line and column, from 0, of the innermost call in the bundle. */
function frameIn(stack: string | undefined): [line: number, column: number] | undefined {
  const frame = new RegExp(`${BUNDLE_NAME}:(\\d+)(?::(\\d+))?`).exec(stack ?? '');
  return frame ? [+frame[1]! - 1, +(frame[2] ?? 1) - 1] : undefined;
}

/** JavaScript for the sandbox that is in no file, and so can import nothing. */
export function loneScript({ path, text }: Source): Bundle {
  return {
    code: text,
    isModule: true,
    positionOf(stack) {
      const frame = frameIn(stack);
      return frame && positionAt(path, ...frame, text);
    },
  };
}

export async function bundleScript(
  written: string,
  sandbox: boolean,
  plugins: readonly Plugin[] = [],
): Promise<Bundle> {
  const { build } = await import('esbuild');
  const path = realpathSync(written);
  const folder = dirname(path);
  const { outputFiles } = await build({
    ...(sandbox ? sandboxOptions(path) : nodeOptions(path, plugins)),
    entryPoints: [path],
    absWorkingDir: folder,
    outfile: BUNDLE_NAME,
    bundle: true,
    write: false,
    sourcemap: 'external',
    sourcesContent: false,
    logLevel: 'silent',
  }).catch((error: BuildFailure) => {
    const { text = error.message, location } = error.errors?.[0] ?? {};
    const position = location
      ? positionAt(resolve(folder, location.file), location.line - 1, location.column)
      : undefined;
    throw new PlayError(`The script cannot be loaded: ${text}.`, { position });
  });
  const [map, code] = ['.map', '.js'].map((ending) => outputFiles.find((file) => file.path.endsWith(ending))!.text);
  return {
    code: code!,
    positionOf(stack) {
      const frame = frameIn(stack);
      const entry = frame && new SourceMap(JSON.parse(map!) as SourceMapPayload).findEntry(...frame);
      if (!entry || !('originalSource' in entry)) return undefined;
      return positionAt(resolve(folder, entry.originalSource), entry.originalLine, entry.originalColumn);
    },
  };
}

/** Runs a bundle that was made for Node, and gives its exports. */
export function importBundle({ code }: Bundle): Promise<Record<string, unknown>> {
  const text = Buffer.from(`${code}\n//# sourceURL=${BUNDLE_NAME}`).toString('base64');
  return importModule(`data:text/javascript;base64,${text}`);
}
