import { type Command, Option } from 'commander';
import { printMessage } from '../report/messages.js';
import { print } from '../report/print.js';
import { reviewJson, reviewMarkdown, reviewText } from '../report/review-formats.js';
import { Review } from '../report/review.js';
import { Screen } from '../report/screen.js';
import { run } from '../run.js';
import { EXIT } from '../values/errors.js';
import { newCommand, requireSources } from './options.js';
import { type RunFlags, withTaskOptions } from './run.js';
import { reporting, withHostOptions } from './session-options.js';

const CHANGES_PENDING = 3;
const FORMATS = { text: reviewText, markdown: reviewMarkdown, json: reviewJson };

export function command(): Command {
  return withTaskOptions(withHostOptions(newCommand('plan').description('Show what a run would change, for review.')))
    .argument('<playbook...>')
    .addOption(new Option('--format <format>', 'how to print the plan').choices(Object.keys(FORMATS)).default('text'));
}

export function main(argv: string[]): Promise<number> {
  const parsed = command().parse(argv, { from: 'user' });
  const flags = parsed.opts<RunFlags & { format: keyof typeof FORMATS }>();
  requireSources(flags);
  const { tags, skipTags, startAtTask } = flags;
  const review = new Review();
  return reporting(flags, review, async (options) => {
    const { exitCode, error } = await run({
      ...options,
      tags,
      skipTags,
      startAtTask,
      check: true,
      diff: true,
      playbooks: parsed.args,
    });
    const screen = new Screen(options.settings);
    for (const message of review.messages) printMessage(message, screen);
    // A run that was cut short has only part of a plan, which must not pass for the whole.
    if (!error) print(FORMATS[flags.format](review, screen));
    const isPending = review.section('deletions').length + review.section('changes').length > 0;
    return { exitCode: exitCode === EXIT.ok && isPending ? CHANGES_PENDING : exitCode };
  });
}
