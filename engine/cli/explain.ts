import type { Command } from 'commander';
import { explain } from '../analysis/explain.js';
import { explanationText } from '../report/explanation.js';
import { loadPlaybooks } from '../run.js';
import { EXIT, PlayError } from '../values/errors.js';
import { didYouMean } from '../values/suggest.js';
import { looking } from './looking.js';
import { newCommand, type ProjectFlags, withProjectOptions } from './options.js';

export function command(): Command {
  return withProjectOptions(
    newCommand('explain').description("Show a variable's value and every place that sets it."),
    { playbookDir: true },
  )
    .argument('<variable>', 'a name, or a path such as app.port')
    .argument('[playbook...]', 'also count the variables of these playbooks and their roles')
    .requiredOption('--host <name>', 'the host whose variable it is')
    .option('--task <name>', 'look from the tasks of this name, not from their play');
}

export function main(argv: string[]): Promise<number> {
  const parsed = command().parse(argv, { from: 'user' });
  const flags = parsed.opts<ProjectFlags & { host: string; task?: string }>();
  const [variable, ...playbooks] = parsed.args as [string, ...string[]];
  return looking(flags, async (session, screen) => {
    const { inventory, secrets, playbookDir } = session.project;
    if (!inventory.hasHost(flags.host)) {
      throw new PlayError(`The inventory has no host '${flags.host}'.`, {
        hint: didYouMean(flags.host, inventory.hostNames()),
      });
    }
    session.variables.refresh(playbookDir);
    const plays = (await loadPlaybooks(session, playbooks)).flatMap((playbook) => playbook.plays);
    const explanations = await explain(session, plays, { variable, host: flags.host, task: flags.task });
    screen.line(explanations.map((explanation) => explanationText(variable, explanation, secrets)).join('\n\n'));
    return explanations.some(({ value }) => value !== undefined) ? EXIT.ok : EXIT.error;
  });
}
