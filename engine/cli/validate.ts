import type { Command } from 'commander';
import { validate } from '../analysis/validate.js';
import type { Problem } from '../report/events.js';
import { printFindings } from '../report/findings.js';
import { print } from '../report/print.js';
import { maskedProblem } from '../report/redact.js';
import { EXIT } from '../values/errors.js';
import { looking } from './looking.js';
import { collect, newCommand, type ProjectFlags, withProjectOptions } from './options.js';

export function command(): Command {
  return withProjectOptions(newCommand('validate').description('Find mistakes in playbooks, with no host or cluster.'))
    .argument('<playbook...>')
    .option('-M, --module-path <folders>', 'more folders of modules; repeatable', collect)
    .option('--json', 'print the problems as JSON');
}

export function main(argv: string[]): Promise<number> {
  const parsed = command().parse(argv, { from: 'user' });
  const flags = parsed.opts<ProjectFlags & { json?: boolean; modulePath?: string[] }>();
  const warnings: Problem[] = [];
  return looking(
    flags,
    async (session, screen) => {
      const problems = (await validate(session, parsed.args, warnings)).map((finding) =>
        maskedProblem(finding, session.project.secrets),
      );
      if (flags.json) print(`${JSON.stringify({ version: 1, problems }, null, 2)}\n`);
      else printFindings(problems, screen);
      const severities = new Set(problems.map(({ severity }) => severity));
      return severities.has('error') ? EXIT.syntax : severities.has('unsupported') ? EXIT.error : EXIT.ok;
    },
    { modulePath: flags.modulePath, warnings },
  );
}
