import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, parse, resolve } from 'node:path';
import type { ModuleTask, Node, Play, Playbook } from '../playbook/tree.js';
import { EXIT, ParseError } from '../values/errors.js';
import { castingOf } from './casting.js';
import { runPlay } from './play.js';
import type { Run } from './state.js';
import { isSelected, tagsOf } from './tags.js';

/** The tasks that every host of a play reaches, unless it fails first. */
function* unconditionalTasks(nodes: readonly Node[]): Generator<ModuleTask> {
  for (const node of nodes) {
    if (node.kind === 'role') yield* unconditionalTasks(node.body);
    else if (node.enclosure.when.length > 0 || node.loop) continue;
    else if (node.kind === 'block') yield* unconditionalTasks([...node.body, ...node.always]);
    else if (node.kind === 'module') yield node;
  }
}

/** Stops before connecting if the play is sure to reach a module that play does not have. */
async function refuseMissingModules(run: Run, play: Play): Promise<void> {
  const evaluate = run.variables.evaluator(run.variables.forPlay(play, play.roles));
  for (const { call, enclosure, action } of unconditionalTasks(play.sections.flat())) {
    if (!call || !('missing' in call.module) || !isSelected(await tagsOf(enclosure, evaluate), run.choices)) continue;
    const casting = await castingOf(play, run.project.inventory, evaluate).catch(() => undefined);
    if (casting?.hosts.length)
      throw new ParseError(call.module.message, { position: action.name.position, hint: call.module.hint });
  }
}

function writeRetryFile({ project, failed, unreachable, emit }: Run, playbook: string): void {
  const { retryFilesEnabled, retryFilesSavePath } = project.settings;
  const hosts = [...new Set([...failed, ...unreachable])].sort();
  if (!retryFilesEnabled || hosts.length === 0) return;
  const path = join(retryFilesSavePath ?? dirname(resolve(playbook)), `${parse(playbook).name}.retry`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `${hosts.join('\n')}\n`);
  emit({ type: 'notice', text: `\tto retry, use: --limit @${path}` });
}

/** Runs playbooks in turn until one leaves a host failed or unreachable. Gives Ansible's exit code. */
export async function runPlaybooks(run: Run, playbooks: readonly Playbook[]): Promise<number> {
  const { stats, choices, emit, signal } = run;
  const { check } = choices;
  const recap = (): void => emit({ type: 'recap', hosts: stats.hosts, customStats: stats.custom, check });
  if (run.startAt === undefined)
    for (const play of playbooks.flatMap(({ plays }) => plays)) await refuseMissingModules(run, play);
  for (const { path, plays } of playbooks) {
    emit({ type: 'playbook-start', path, check });
    try {
      for (const play of plays) if (!(await runPlay(run, play))) break;
    } catch (error) {
      if (!signal.aborted) throw error;
      recap();
      throw signal.reason;
    }
    writeRetryFile(run, path);
    recap();
    if (run.unreachable.size > 0) return EXIT.unreachable;
    if (run.failed.size > 0) return EXIT.hostsFailed;
  }
  if (run.startAt !== undefined) {
    emit({
      type: 'error',
      message: `No matching task "${run.startAt}" found. Note: --start-at-task can only follow static includes.`,
    });
  }
  return EXIT.ok;
}
