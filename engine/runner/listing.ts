import { type Play, type Playbook, tasksIn } from '../playbook/tree.js';
import { toRepr } from '../values/python.js';
import { castingOf } from './casting.js';
import { actionName, titleOf, writtenName } from './names.js';
import type { Run } from './state.js';
import { isSelected, tagsOf } from './tags.js';

export interface Listing {
  readonly hosts?: boolean;
  readonly tasks?: boolean;
  readonly tags?: boolean;
}

async function listPlay(run: Run, play: Play, number: number, wanted: Listing): Promise<string[]> {
  const evaluate = run.variables.evaluator(run.variables.forPlay(play, play.roles));
  const { name, patterns, hosts } = await castingOf(play, run.project.inventory, evaluate);
  const playTags = await tagsOf(play.enclosure, evaluate);
  const lines = ['', `  play #${number} (${patterns.join(',')}): ${name}\tTAGS: [${[...playTags].join(',')}]`];
  if (wanted.hosts)
    lines.push(
      `    pattern: ${toRepr([...patterns])}`,
      `    hosts (${hosts.length}):`,
      ...hosts.map((host) => `      ${host}`),
    );
  if (wanted.tasks) lines.push('    tasks:');
  const allTags = new Set<string>();
  for (const task of tasksIn(play.sections.flat(), { rescues: false })) {
    const tags = await tagsOf(task.enclosure, evaluate);
    if (!isSelected(tags, run.choices)) continue;
    for (const tag of tags) allTags.add(tag);
    const own = writtenName(task);
    const title = own ? titleOf(task, own) : actionName(task);
    if (wanted.tasks) lines.push(`      ${title}\tTAGS: [${[...tags].sort().join(', ')}]`);
  }
  if (wanted.tags) lines.push(`      TASK TAGS: [${[...allTags].sort().join(', ')}]`);
  return lines;
}

/** What `--list-hosts`, `--list-tasks`, `--list-tags` and `--syntax-check` print. */
export async function listPlaybook(run: Run, { path, plays }: Playbook, wanted: Listing): Promise<string> {
  const lines = ['', `playbook: ${path}`];
  const shown = wanted.hosts || wanted.tasks || wanted.tags ? plays : [];
  for (const [index, play] of shown.entries()) lines.push(...(await listPlay(run, play, index + 1, wanted)));
  return `${lines.join('\n')}\n`;
}
