import type { Settings } from '../config/settings.js';
import { dumpJson } from '../values/json.js';
import type { Dict, Value } from '../values/model.js';
import { dumpYaml } from '../values/yaml-dump.js';
import type { RunEvent } from './events.js';

export type ResultEvent = Extract<RunEvent, { type: 'item-result' | 'host-result' }>;

const NEVER_SHOWN = new Set<Value>(['failed', 'skipped', 'exception', 'warnings', 'deprecations']);
const NOT_FOR_DEBUG = new Set<Value>([
  'changed',
  'skip_reason',
  'ansible_loop_var',
  'ansible_index_var',
  'ansible_loop',
]);

/** The part of a result that is printed. */
export function shownResult({ result, task, status }: ResultEvent, verbosity: number): Dict {
  if (task.action === 'debug' && result.has('msg')) return new Map([['msg', result.get('msg')!]]);
  const isHidden = (key: Value): boolean =>
    NEVER_SHOWN.has(key) ||
    (typeof key === 'string' && key.startsWith('_ansible_')) ||
    (verbosity < 3 && (key === 'diff' || key === 'invocation')) ||
    (status === 'skipped' && key === 'results') ||
    (task.action === 'debug' && NOT_FOR_DEBUG.has(key));
  return new Map([...result].filter(([key]) => !isHidden(key)));
}

export function resultText(result: Dict, { resultFormat, stdoutCallback }: Settings, spread: boolean): string {
  if (resultFormat === 'json' && !/(^|\.)yaml$/.test(stdoutCallback)) {
    return dumpJson(result, { sortKeys: true, ensureAscii: false, indent: spread ? 4 : undefined });
  }
  const repeatsText = (key: Value): boolean =>
    (key === 'stdout_lines' || key === 'stderr_lines') && result.has(key.slice(0, -'_lines'.length));
  const brief = new Map([...result].map(([key, value]) => [key, repeatsText(key) ? '<omitted>' : value]));
  return `\n${dumpYaml(brief, { indent: 4, flow: 'none', sortKeys: true, width: -1, literalBlocks: true }).trimEnd().replace(/^/gm, '    ')}`;
}

export function hostLabel({ host, delegate }: ResultEvent): string {
  return delegate === undefined ? host : `${host} -> ${delegate}`;
}
