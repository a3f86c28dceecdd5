import { roleTitle, type TaskNode } from '../playbook/tree.js';
import type { TemplateContext } from '../template/context.js';
import { resolve } from '../template/index.js';
import { PlayError } from '../values/errors.js';
import { sourceText, TemplateText, type Value } from '../values/model.js';
import { toText } from '../values/python.js';

export function actionName({ action }: TaskNode): string {
  return sourceText(action.name.value)!;
}

/** Evaluates a name or label. A part that cannot be evaluated shows why, as in Ansible, and fails nothing. */
export async function shownText(value: Value, context: TemplateContext): Promise<Value> {
  try {
    return await resolve(value, context);
  } catch (error) {
    if (!(error instanceof PlayError)) throw error;
    if (!(value instanceof TemplateText)) return `<< error 1 - ${error.message} >>`;
    if (value.text.includes('{%')) return value.text;
    let [shown, errors] = ['', 0];
    for (const [index, part] of value.text.split(/(\{\{[^]*?\}\})/).entries()) {
      const evaluated = index % 2 === 0 ? Promise.resolve(part) : resolve(new TemplateText(part), context);
      shown += await evaluated.then(toText, (cause: Error) => `<< error ${++errors} - ${cause.message} >>`);
    }
    return shown;
  }
}

/** A task's title, given the text of its `name`: `role : name`. */
export function titleOf(task: TaskNode, name: string | undefined): string {
  const action = actionName(task);
  if (task.kind === 'include_role' && !name)
    return `${action} : ${sourceText(task.args.get('name') ?? task.args.get('role'))}`;
  const role = task.enclosure.role?.role;
  const own = name || action;
  return role && task.kind !== 'include_role' ? `${roleTitle(role)} : ${own}` : own;
}

/** The text of a task's `name`, not evaluated. */
export function writtenName({ name }: Pick<TaskNode, 'name'>): string | undefined {
  return name && (sourceText(name.value) ?? toText(name.value));
}

export function writtenArguments(task: TaskNode): string {
  const args =
    task.kind === 'module'
      ? (task.call?.args ?? task.action.args)
      : task.kind === 'meta'
        ? task.action.args
        : task.args;
  return [...args].map(([key, value]) => `${toText(key)}=${toText(value)}`).join(', ');
}
