import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { messageOf, PlayError } from '../../values/errors.js';
import type { Value } from '../../values/model.js';
import { callStringMethod } from '../../values/python-strings.js';
import { iterate, toText } from '../../values/python.js';
import type { Evaluation, Family, Lookup } from '../library.js';
import { baseFolder } from '../search.js';

async function runCommand(command: string, cwd: string): Promise<{ stdout: string; stderr: string; status: unknown }> {
  try {
    const child = spawn('/bin/sh', ['-c', command], { cwd, stdio: ['ignore', 'pipe', 'pipe'] });
    const [stdout, stderr, [code, signal]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    return { stdout, stderr: stderr.trim(), status: code ?? signal };
  } catch (error) {
    throw new PlayError(`the command could not be run: ${messageOf(error)}`);
  }
}

function outputOf(name: string, term: Value, evaluation: Evaluation): string {
  const command = toText(term);
  return evaluation.wait(async () => {
    const { stdout, stderr, status } = await runCommand(command, baseFolder(evaluation.context));
    if (status !== 0)
      throw new PlayError(`lookup_plugin.${name}(${command}) returned ${String(status)}${stderr && `: ${stderr}`}`);
    if (stderr) evaluation.context.services.warn(`The command of a ${name} lookup wrote: ${stderr}`);
    return stdout;
  });
}

export const COMMAND_LOOKUPS: Family<Lookup> = {
  lines: {
    summary: 'The lines that shell commands print on the controller.',
    hasEffects: true,
    run: (terms, _, evaluation) =>
      terms.flatMap((term) => iterate(callStringMethod(outputOf('lines', term, evaluation), 'splitlines'))),
  },
  pipe: {
    summary: 'What shell commands print on the controller.',
    hasEffects: true,
    run: (terms, _, evaluation) => terms.map((term) => callStringMethod(outputOf('pipe', term, evaluation), 'rstrip')),
  },
};
