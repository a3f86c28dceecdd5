import { join } from 'node:path';
import { run, type RunEvent, type RunOptions, toJs } from '../../engine/index.js';
import { inFolder } from './play.js';

/** Runs `site.yml` through the library, on hosts that are all this machine. */
export function runFiles(
  files: Record<string, string>,
  { hosts: count = 1, ...options }: Partial<RunOptions> & { hosts?: number } = {},
) {
  return inFolder(files, async (folder) => {
    const events: RunEvent[] = [];
    const hosts = Array.from({ length: count }, (_, index) => `h${index + 1},`).join('');
    const result = await run({
      playbooks: [join(folder, 'site.yml')],
      inventory: [hosts],
      connection: { connection: 'local' },
      ...options,
      onEvent: (event) => {
        events.push(event);
        options.onEvent?.(event);
      },
    });
    const results = events.filter((event) => event.type === 'host-result' || event.type === 'item-result');
    const messages = results.flatMap(({ task, result, ...event }) => {
      const isSummary = event.type === 'host-result' && event.looped;
      return task.action === 'debug' && result.has('msg') && !isSummary ? [toJs(result.get('msg')!)] : [];
    });
    return { ...result, events, results, messages };
  });
}

/** A play over all hosts, without facts. `tasks` is YAML at any one indentation. */
export function playOf(tasks: string, keywords = '') {
  const margin = /^ */.exec(tasks.replace(/^\n+/, ''))![0];
  const lines = tasks
    .replace(/^\n+/, '')
    .trimEnd()
    .replaceAll(new RegExp(`^${margin}`, 'gm'), '  ');
  return { 'site.yml': `- hosts: all\n  gather_facts: false\n${keywords && `  ${keywords}\n`}  tasks:\n${lines}\n` };
}
