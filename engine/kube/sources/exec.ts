import { runProgram } from '../../support/run-program.js';
import type { JsonObject } from '../../values/convert.js';
import { PlayError } from '../../values/errors.js';
import { type Manifest, parseManifests } from '../manifest.js';

/** Runs a program where play runs, with `{ values }` as JSON on its stdin, and reads the objects that it prints. */
export async function execManifests(
  argv: readonly string[],
  values: JsonObject,
  options: { readonly cwd: string; readonly signal?: AbortSignal },
): Promise<Manifest[]> {
  const { rc, stdout, stderr } = await runProgram(argv, { ...options, stdin: JSON.stringify({ values }) });
  if (rc !== 0) throw new PlayError(`'${argv[0]}' failed with exit code ${rc}: ${stderr.trim()}`);
  return parseManifests({ path: `<output of ${argv[0]}>`, text: stdout });
}
