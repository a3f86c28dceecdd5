import { type Case, observe } from '../../conformance/case.js';
import { PLAY } from '../../support/play.js';

/** Runs tasks in a throwaway, and gives each one's result and the files that the run left in its folder. */
export async function runTasks(tasks: object[], setting: Partial<Case> = {}) {
  const registered = tasks.map((task, index) => ({ ...task, register: `r${index}`, ignore_errors: true }));
  const content = `{{ [${registered.map(({ register }) => register).join(', ')}] | to_json }}`;
  const log = { copy: { dest: '{{ playbook_dir }}/results.json', content }, delegate_to: 'localhost' };
  const playbook = JSON.stringify([{ hosts: 'all', gather_facts: false, tasks: [...registered, log] }]);
  const { observed, output } = await observe(
    {
      about: '',
      argv: ['site.yml', '-i', 'h1,', '-c', 'local'],
      lab: ['throwaway'],
      ...setting,
      files: { 'site.yml': playbook, ...setting.files },
    },
    [...PLAY, 'run'],
  );
  const files = (observed.files ?? {}) as Record<string, string>;
  if (!files['results.json']) throw new Error(output);
  return { results: JSON.parse(files['results.json']), files };
}

export function changes(results: { changed: boolean; failed?: boolean; msg?: string }[]) {
  return results.map(({ changed, failed, msg }) => (failed ? msg : changed));
}
