import type { Command } from 'commander';
import { type Definition, explain, type Explanation } from '../analysis/explain.js';
import { placeText } from '../report/problem.js';
import { masked } from '../report/redact.js';
import { loadPlaybooks } from '../run.js';
import { EXIT, PlayError } from '../values/errors.js';
import { type Value, Vaulted } from '../values/model.js';
import { toRepr } from '../values/python.js';
import type { Secrets } from '../values/secrets.js';
import { didYouMean } from '../values/suggest.js';
import { looking } from './looking.js';
import { newCommand, type ProjectFlags, withProjectOptions } from './options.js';

const WIDEST_VALUE = 100;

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

function isVaulted({ value, location }: Definition): boolean {
  return value instanceof Vaulted || (location !== undefined && location.text === undefined);
}

function rows(definitions: readonly Definition[], secrets: Secrets, bullet: (index: number) => string): string[] {
  return definitions.flatMap((definition, index) => {
    const { label, location, value } = definition;
    const text = value === undefined ? '' : isVaulted(definition) ? '(vaulted)' : toRepr(masked(value, secrets));
    const clipped = text.length > WIDEST_VALUE ? `${text.slice(0, WIDEST_VALUE)}...` : text;
    return [
      `  ${bullet(index)} ${label}${location ? `, ${placeText(location)}` : ''}`,
      ...(clipped ? [`       ${clipped}`] : []),
    ];
  });
}

function describe(
  variable: string,
  { viewpoint, value, problem, definitions, elsewhere }: Explanation,
  secrets: Secrets,
): string {
  const shown = (known: Value): string =>
    `= ${definitions[0] && isVaulted(definitions[0]) ? '(vaulted)' : toRepr(masked(known, secrets))}`;
  const why = secrets.mask(`has no value: ${problem?.message}${problem?.hint ? `. ${problem.hint}` : ''}`);
  return [
    `${viewpoint ? `In ${viewpoint}: ` : ''}${variable} ${value === undefined ? why : shown(value)}`,
    ...(definitions.length > 0 ? ['Set by, strongest first:'] : []),
    ...rows(definitions, secrets, (index) => `${index + 1}.`),
    ...(elsewhere.length > 0 ? ['Also set, for some tasks or once a task has run:'] : []),
    ...rows(elsewhere, secrets, () => '- '),
  ].join('\n');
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
    screen.line(explanations.map((explanation) => describe(variable, explanation, secrets)).join('\n\n'));
    return explanations.some(({ value }) => value !== undefined) ? EXIT.ok : EXIT.error;
  });
}
