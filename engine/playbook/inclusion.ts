import type { Dict } from '../values/model.js';
import { applied, checkIncludeArgs, findTasksFile, includedRole } from './includes.js';
import type { Loading } from './loader.js';
import { readRole, readTasksFile } from './nodes.js';
import type { IncludeTask, Node } from './tree.js';

export interface Inclusion {
  /** The file's path, or the role's name. */
  readonly name: string;
  readonly nodes: readonly Node[];
}

/** `apply` is left as it was written, for the included tasks to evaluate. */
export function argumentsToEvaluate({ args }: IncludeTask): Dict {
  return new Map([...args].filter(([key]) => key !== 'apply'));
}

/** Loads what a dynamic include asks for, given its evaluated arguments and the variables of its loop's item. */
export async function readInclusion(task: IncludeTask, args: Dict, item: Dict, loading: Loading): Promise<Inclusion> {
  const { position } = task.action.text ?? task.action.name;
  const params =
    item.size > 0 ? [...task.inner.params, { label: 'loop of an include', variables: item }] : task.inner.params;
  const enclosure = applied({ ...task.inner, params }, task.args, position);
  if (task.kind === 'include_tasks') {
    const name = findTasksFile(task.kind, checkIncludeArgs(task.kind, args, position).file, enclosure, loading);
    return { name, nodes: await readTasksFile(name, position, enclosure, loading) };
  }
  const checked = checkIncludeArgs(task.kind, args, position);
  const given: Dict = new Map(params.slice(task.enclosure.params.length).flatMap((layer) => [...layer.variables]));
  const call = await includedRole(checked, given, position, enclosure, loading);
  loading.additions.roles.push({ call, exposed: checked.public ?? false });
  return { name: checked.name, nodes: await readRole(call, enclosure, { ...loading, asHandlers: false }, true) };
}
