import { builtinName, shortName } from '../module/catalog.js';
import type { ModuleDefinition } from '../module/define.js';
import type { TaskNode } from '../playbook/tree.js';
import type { TemplateContext } from '../template/context.js';
import { searchedPaths } from '../template/index.js';
import { PlayError } from '../values/errors.js';
import { globLocal } from '../values/local-glob.js';
import { isDict, sourceText, type Value } from '../values/model.js';
import { STEERS_CONNECTION } from '../vars/host-state.js';
import { MAGIC } from '../vars/magic.js';

const NOT_FACTS =
  /^ansible_(managed|limit|loop.*|index_var|failed_.*|check_mode|diff_mode|verbosity|forks|version|(run|skip)_tags)$/;

export function moduleOf(task: TaskNode): ModuleDefinition | undefined {
  return task.kind === 'module' && task.call && !('missing' in task.call.module) ? task.call.module : undefined;
}

/** Whether it is a task whose objects can be worked out without a cluster. */
export function appliesObjects(task: TaskNode): boolean {
  return ['play.builtin.k8s_raw', 'kubernetes.core.k8s'].includes(moduleOf(task)?.name ?? '');
}

export function gathersFacts(task: TaskNode): boolean {
  return /^(setup|getent)$|_facts$/.test(shortName(moduleOf(task)?.name ?? ''));
}

export function changesInventory(task: TaskNode): boolean {
  if (task.kind === 'meta') return task.meta.value === 'refresh_inventory';
  return ['add_host', 'group_by'].includes(builtinName(moduleOf(task)?.name ?? ''));
}

export function mayBeFact(name: Value): boolean {
  if (typeof name !== 'string' || MAGIC.has(name) || NOT_FACTS.test(name)) return false;
  return (
    name === 'ansible_facts' ||
    (/^(ansible_|getent_|(packages|services|mount_points|discovered_interpreter_python)$)/.test(name) &&
      !STEERS_CONNECTION.test(name))
  );
}

function namesInFiles(pattern: string, context: TemplateContext): Value[] {
  const paths = searchedPaths(pattern, 'vars', context).flatMap((path) => globLocal(path));
  return paths
    .filter((path) => /(?<!\/main)\.(ya?ml|json)$/.test(path))
    .flatMap((path) => {
      try {
        const variables = context.services.files.load(path);
        return isDict(variables) ? [...variables.keys()] : [];
      } catch (error) {
        if (error instanceof PlayError) return [];
        throw error;
      }
    });
}

/** The variables that a `set_fact` or `include_vars` may set: for `{{ family }}.yml`, those of every file it could name. */
export function variablesSetBy(task: TaskNode, context: TemplateContext): Value[] {
  const args = task.kind === 'module' ? task.call?.args : undefined;
  const action = builtinName(moduleOf(task)?.name ?? '');
  if (action === 'set_fact') return [...args!.keys()].filter((name) => name !== 'cacheable');
  if (action !== 'include_vars') return [];
  if (args!.has('name')) return [args!.get('name')!];
  const name = sourceText(args!.get('file')) ?? `${sourceText(args!.get('dir')) ?? '.'}/*`;
  return namesInFiles(name.replace(/\{\{[^]*?\}\}/g, '*'), context);
}
