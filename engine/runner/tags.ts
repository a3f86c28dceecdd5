import type { Enclosure } from '../playbook/tree.js';
import type { Value } from '../values/model.js';
import { toTexts } from './keywords.js';
import type { RunChoices } from './state.js';

export type Evaluate = (value: Value, enclosure?: Enclosure) => Promise<Value>;

export async function tagsOf(enclosure: Enclosure, evaluate: Evaluate): Promise<Set<string>> {
  const tags = new Set<string>();
  for (const { value } of enclosure.tags) {
    const evaluated = await evaluate(value, enclosure);
    if (evaluated === null) continue;
    for (const tag of toTexts(evaluated).flatMap((text) => text.split(','))) if (tag.trim()) tags.add(tag.trim());
  }
  return tags;
}

/** Whether `--tags` and `--skip-tags` leave in a task that has `tags`. */
export function isSelected(tags: ReadonlySet<string>, choices: Pick<RunChoices, 'tags' | 'skipTags'>): boolean {
  const named = (wanted: readonly string[]): boolean =>
    wanted.some((tag) => tags.has(tag) || (tag === 'untagged' && tags.size === 0));
  const byGroup = choices.tags.includes('all') || (choices.tags.includes('tagged') && tags.size > 0);
  if (!tags.has('always') && !named(choices.tags) && !(byGroup && !tags.has('never'))) return false;
  if (choices.skipTags.includes('all')) return tags.has('always') && !choices.skipTags.includes('always');
  return !named(choices.skipTags) && !(choices.skipTags.includes('tagged') && tags.size > 0);
}
