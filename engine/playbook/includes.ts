import { dirname, isAbsolute, join, resolve } from 'node:path';
import { arg, type ArgumentsOf, type ArgumentSpec } from '../module/arguments.js';
import { checkArguments } from '../module/check.js';
import { LimitError, ParseError } from '../values/errors.js';
import { type Dict, isDict } from '../values/model.js';
import { keyPositionOf } from '../values/positions.js';
import { toText } from '../values/python.js';
import type { Position } from '../values/source.js';
import { enclose } from './enclosure.js';
import { BLOCK_KEYWORDS, checkKeywords } from './keywords.js';
import { opensAsFile, type Loading } from './loader.js';
import { loadRole, roleIdentity } from './roles.js';
import type { Enclosure, RoleCall } from './tree.js';

/** Deeper nesting of includes, imports and roles than this is taken for a loop. */
const DEEPEST_INCLUDE = 500;

const apply = arg.raw('Keywords for the included tasks.');
const tasksArgs = { file: arg.str('The file of tasks.', { required: true }) };
const roleArgs = {
  name: arg.str('The role.', { required: true, aliases: ['role'] }),
  tasks_from: arg.str('The file in `tasks/` to run, in place of `main`.'),
  vars_from: arg.str('The file in `vars/` to load, in place of `main`.'),
  defaults_from: arg.str('The file in `defaults/` to load, in place of `main`.'),
  handlers_from: arg.str('The file in `handlers/` to load, in place of `main`.'),
  public: arg.bool("Whether the rest of the play sees the role's defaults and vars."),
  allow_duplicates: arg.bool('Run the role even if it has already run with the same parameters.', { default: true }),
  rolespec_validate: arg.bool("Check the role's argument spec.", { default: true }),
};

/** The arguments of the actions that bring in other tasks. */
export const INCLUDE_ARGS = {
  import_tasks: tasksArgs,
  include_tasks: { ...tasksArgs, apply },
  import_role: roleArgs,
  include_role: { ...roleArgs, apply },
} as const;
export type IncludeAction = keyof typeof INCLUDE_ARGS;
type TasksAction = 'import_tasks' | 'include_tasks';
export type RoleArgs = ArgumentsOf<typeof roleArgs>;

export function checkIncludeArgs<A extends IncludeAction>(
  action: A,
  args: Dict,
  position?: Position,
): ArgumentsOf<(typeof INCLUDE_ARGS)[A]> {
  const { values, problems, otherArgs } = checkArguments({ args: INCLUDE_ARGS[action] as ArgumentSpec }, args);
  const [problem] = problems;
  if (!problem) return values as ArgumentsOf<(typeof INCLUDE_ARGS)[A]>;
  const invalid = `Invalid options for ${action}: ${[...otherArgs.keys()].map(toText).join(',')}`;
  throw new ParseError(otherArgs.size > 0 ? invalid : `${action}: ${problem.message}`, {
    position: (problem.key === undefined ? undefined : keyPositionOf(args, problem.key)) ?? position,
    hint: problem.hint ?? (otherArgs.size > 0 ? "Variables go under the task's 'vars'." : undefined),
  });
}

/** Adds the keywords of an include's `apply`. */
export function applied(enclosure: Enclosure, args: Dict, position?: Position): Enclosure {
  const keywords = args.get('apply') ?? null;
  if (keywords === null) return enclosure;
  if (!isDict(keywords)) throw new ParseError('Expected a dict for apply.', { position });
  checkKeywords(keywords, BLOCK_KEYWORDS, 'Block');
  return enclose(enclosure, keywords, 'block vars');
}

/** The folders that Ansible tries before that of the file which asks. */
function preferredFolders(kind: TasksAction, { role: use, folders }: Enclosure, loading: Loading): string[] {
  if (!use || loading.asHandlers) return [];
  const { path, tasksFile } = use.role;
  if (kind === 'import_tasks' && tasksFile && folders[0] !== dirname(tasksFile)) return [];
  return [join(path, 'tasks')];
}

/** Where a named file of tasks is, or else where it was most likely meant to be. */
export function findTasksFile(kind: TasksAction, name: string, enclosure: Enclosure, loading: Loading): string {
  if (isAbsolute(name)) return resolve(name);
  const { role, folders } = enclosure;
  const inRole = role ? [join(role.role.path, 'tasks'), role.role.path] : [];
  const near = [...new Set(folders)].flatMap((folder) => [folder, join(folder, 'tasks')]);
  const searched = [...preferredFolders(kind, enclosure, loading), folders[0]!, ...inRole, loading.folder, ...near];
  return searched.map((folder) => resolve(folder, name)).find(opensAsFile) ?? resolve(folders[0]!, name);
}

/** The enclosure for the tasks in `file`. */
export function within(file: string, enclosure: Enclosure, position?: Position): Enclosure {
  if (enclosure.folders.length > DEEPEST_INCLUDE) {
    throw new LimitError(`Includes are nested more than ${DEEPEST_INCLUDE} deep at ${file}.`, {
      position,
      hint: 'A file that imports itself never ends. One that includes itself needs a condition that ends it.',
    });
  }
  return { ...enclosure, folders: [dirname(file), ...enclosure.folders] };
}

/** The role that an `include_role` or `import_role` asks for. `vars` are the task's own. */
export async function includedRole(
  args: RoleArgs,
  vars: Dict,
  position: Position | undefined,
  enclosure: Enclosure,
  loading: Loading,
): Promise<RoleCall> {
  const from = {
    tasks: args.tasks_from,
    vars: args.vars_from,
    defaults: args.defaults_from,
    handlers: args.handlers_from,
  };
  const loaded = await loadRole({ name: args.name, position, from }, enclosure, loading);
  return {
    role: args.rolespec_validate ? loaded : { ...loaded, argumentSpec: undefined },
    keywords: new Map(),
    params: undefined,
    vars: undefined,
    identity: `included ${roleIdentity(loaded, new Map(), vars)}`,
    allowDuplicates: args.allow_duplicates,
  };
}
