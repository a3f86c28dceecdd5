import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { type Dict, type ModuleDefinition, type Task } from '../../engine/module/index.js';
import { dumpJson } from '../../engine/values/json.js';
import { toText } from '../../engine/values/python.js';
import { quoteWord, splitWords } from '../../engine/values/words.js';
import { detached } from '../../engine/module/jobs/detached.js';
import { hostVariable, IN_SCRATCH, scratchRoot } from '../../engine/module/scratch.js';
import { internalArgs } from '../../engine/module/jobs/reply.js';
import { fileModule } from './file-module.js';

const JSON_ARGS = '<<INCLUDE_ANSIBLE_MODULE_JSON_ARGS>>';

// Stdin holds one line of arguments, with its newlines and backslashes escaped, and then the module.
const RUN = `${IN_SCRATCH}
module=$scratch/$1 style=$2; shift 2
IFS= read -r line && printf %b "$line" >"$scratch/args" && cat >"$module" && chmod u+x "$module" || exit
if [ "$style" = embedded ]; then "$@" "$module"; else "$@" "$module" "$scratch/args"; fi`;

/** A project's own script or binary module, called as Ansible calls it. */
export function scriptModule(name: string, path: string): ModuleDefinition {
  return fileModule(name, path, async (host, task) => {
    const { style, program, input, interpreter } = await prepare(name, readFileSync(path), task);
    const escaped = input.replaceAll('\\', '\\\\').replaceAll('\n', '\\n');
    const run = {
      script: RUN,
      args: [await scratchRoot(host, task), basename(path), style, ...interpreter],
      stdin: Buffer.concat([Buffer.from(`${escaped}\n`), program]),
    };
    return { run: () => host.run(run), detach: detached(host, task, run, { isModule: true }) };
  });
}

interface Call {
  readonly style: 'embedded' | 'file';
  readonly program: Buffer;
  /** The content of the file of arguments. */
  readonly input: string;
  readonly interpreter: string[];
}

async function prepare(name: string, program: Buffer, task: Task): Promise<Call> {
  const args: Dict = new Map([...task.otherArgs, ...internalArgs(name, task)]);
  const json = dumpJson(args);
  if (program.subarray(0, 1024).includes(0)) return { style: 'file', program, input: json, interpreter: [] };
  const text = program.toString('latin1');
  const interpreter = await interpreterOf(text, task);
  if (text.includes(JSON_ARGS)) {
    const filled = Buffer.from(text.split(JSON_ARGS).join(json), 'latin1');
    return { style: 'embedded', program: filled, input: '', interpreter };
  }
  const pairs = [...args].map(([key, value]) => `${toText(key)}=${quoteWord(toText(value))} `);
  return { style: 'file', program, input: text.includes('WANT_JSON') ? json : pairs.join(''), interpreter };
}

/** The `#!` line, with its program replaced by `ansible_NAME_interpreter` if that is set. */
async function interpreterOf(text: string, task: Task): Promise<string[]> {
  const [program, ...options] = splitWords(/^#!(.*)/.exec(text)?.[1] ?? '');
  if (!program) return [];
  const chosen = await hostVariable(task, `ansible_${basename(program)}_interpreter`);
  if (chosen && !chosen.startsWith('auto')) return [...splitWords(chosen), ...options];
  return [program === '/usr/bin/python' ? 'python3' : program, ...options];
}
