import { builtinName } from '../module/catalog.js';
import { toDict } from '../values/convert.js';
import { ParseError, UndefinedError } from '../values/errors.js';
import { type Dict, isDict, sourceText, typeName, type Value } from '../values/model.js';
import { keyPositionOf, positionOf } from '../values/positions.js';
import { isTruthy, toText } from '../values/python.js';
import type { Position } from '../values/source.js';
import { readAction } from './action.js';
import { enclose } from './enclosure.js';
import { checkIncludeArgs, findTasksFile, includedRole, within } from './includes.js';
import { BLOCK_KEYWORDS, checkKeywords, HANDLER_KEYWORDS, TASK_KEYWORDS, warnOfDebugger, written } from './keywords.js';
import { countPart, type Loading, recovering } from './loader.js';
import { fixedArguments, readLoop, readModuleTask, readRetry, readTask } from './task.js';
import {
  type Action,
  type Block,
  type Enclosure,
  type ModuleTask,
  type Node,
  type Role,
  type RoleCall,
  type RoleUse,
  tasksIn,
} from './tree.js';

/** Reads a list of tasks and blocks. Imports are replaced by what they import. */
export async function readNodes(list: Value | undefined, outer: Enclosure, loading: Loading): Promise<Node[]> {
  if (!Array.isArray(list)) return [];
  const nodes: Node[] = [];
  for (const [index, source] of list.entries()) {
    if (source === null) continue;
    for (const node of await recovering(loading, () => readNode(source, positionOf(list, index), outer, loading)))
      nodes.push(node);
  }
  return nodes;
}

export async function readTasksFile(
  file: string,
  from: Position | undefined,
  outer: Enclosure,
  loading: Loading,
): Promise<Node[]> {
  const enclosure = within(file, outer, from);
  const list = loading.services.files.load(file, from);
  if (!isTruthy(list) || Array.isArray(list)) return readNodes(list, enclosure, loading);
  throw new ParseError(`included task files must contain a list of tasks: ${file}`, {
    position: (isDict(list) ? positionOf(list) : undefined) ?? from,
    hint: "Each task starts with '- '.",
  });
}

async function readNode(
  source: Value,
  position: Position | undefined,
  outer: Enclosure,
  loading: Loading,
): Promise<Node[]> {
  countPart(loading, position);
  if (!isDict(source)) {
    throw new ParseError(`A task must be a mapping, not a ${typeName(source)}.`, {
      position,
      hint: "Write it as 'module: arguments'.",
    });
  }
  warnOfDebugger(source, loading);
  if (['block', 'rescue', 'always'].some((key) => source.has(key))) return [await readBlock(source, outer, loading)];
  const keywords = loading.asHandlers ? HANDLER_KEYWORDS : TASK_KEYWORDS;
  const action = readAction(source, keywords, loading.catalog);
  checkKeywords(source, keywords, loading.asHandlers ? 'Handler' : 'Task', () => true);
  const name = builtinName(sourceText(action.name.value)!);
  if (loading.asHandlers && /^(include|import)_role$/.test(name)) {
    throw new ParseError(`Using '${name}' as a handler is not supported.`, action.name);
  }
  if (name === 'import_tasks' || name === 'import_role') return readImport(name, source, action, outer, loading);
  return [await readTask(source, action, outer, loading)];
}

const BLOCK_AS_HANDLER = "Put the block in a file, and make the handler an 'include_tasks' of it.";

async function readFinale(source: Dict, key: 'rescue' | 'always', outer: Enclosure, loading: Loading): Promise<Node[]> {
  if (!loading.listsHandlers || !source.has(key)) return readNodes(source.get(key), outer, loading);
  const message = `As in Ansible, '${key}' never runs in a list of handlers. ${BLOCK_AS_HANDLER}`;
  loading.services.warn(message, keyPositionOf(source, key));
  return [];
}

async function readBlock(source: Dict, outer: Enclosure, loading: Loading): Promise<Block> {
  checkKeywords(source, BLOCK_KEYWORDS, 'Block', (key) => key.startsWith('with_'));
  const position = positionOf(source);
  if (!source.has('block')) {
    throw new ParseError(`'${source.has('rescue') ? 'rescue' : 'always'}' keyword cannot be used without 'block'`, {
      position,
    });
  }
  const unusable = loading.listsHandlers && ['loop', 'until', 'retries'].find((key) => source.has(key));
  if (unusable) {
    throw new ParseError(`play does not support '${unusable}' on a block of handlers.`, {
      position: keyPositionOf(source, unusable),
      hint: BLOCK_AS_HANDLER,
    });
  }
  const enclosure = enclose(outer, source, 'block vars');
  return {
    kind: 'block',
    name: written(source, 'name'),
    position,
    enclosure,
    body: await readNodes(source.get('block'), enclosure, loading),
    rescue: await readFinale(source, 'rescue', enclosure, loading),
    always: await readFinale(source, 'always', enclosure, loading),
    loop: readLoop(source, loading),
    retry: readRetry(source),
  };
}

async function readImport(
  kind: 'import_tasks' | 'import_role',
  source: Dict,
  action: Action,
  outer: Enclosure,
  loading: Loading,
): Promise<Node[]> {
  const { position } = action.name;
  const dynamic = kind.replace('import', 'include');
  if (readLoop(source, loading))
    throw new ParseError(`You cannot use loops on '${kind}' statements. You should use '${dynamic}' instead.`, {
      position,
    });
  const enclosure = enclose(outer, source, 'import vars');
  const args = (await loading
    .evaluate(fixedArguments(action, kind === 'import_role' ? 'name' : 'file'), enclosure)
    .catch((error: unknown) => {
      if (!(error instanceof UndefinedError)) throw error;
      throw new ParseError(`Error when evaluating variable in import path: ${error.message}`, {
        position: error.position ?? position,
        hint: `An import is read before the run, so it cannot use facts or inventory variables. ${dynamic} can.`,
      });
    })) as Dict;
  if (kind === 'import_tasks') {
    const file = findTasksFile(kind, checkIncludeArgs(kind, args, position).file, enclosure, loading);
    return readTasksFile(file, action.text?.position ?? position, enclosure, loading);
  }
  const checked = checkIncludeArgs(kind, args, position);
  const vars = source.get('vars');
  const call = await includedRole(checked, isDict(vars) ? vars : new Map(), position, enclosure, loading);
  loading.additions.roles.push({ call, exposed: checked.public ?? !loading.services.settings.privateRoleVars });
  return readRole(call, enclosure, loading, true);
}

/** A task that the engine adds to a play, with `args` taken as they are. */
export function impliedTask(
  keywords: Dict,
  module: string,
  args: Dict,
  outer: Enclosure,
  loading: Loading,
): Promise<ModuleTask> {
  const action = { name: { value: module, position: undefined }, text: undefined, args, moreArgs: undefined };
  return readModuleTask(keywords, action, outer, loading);
}

/** The task that checks variables against an argument spec. */
export function specValidation(
  spec: Dict,
  entry: string,
  subject: Dict,
  outer: Enclosure,
  loading: Loading,
): Promise<ModuleTask> {
  const summary = spec.get('short_description');
  const name = `Validating arguments against arg spec '${entry}'${summary ? ` - ${sourceText(summary) ?? toText(summary)}` : ''}`;
  const args = toDict({
    argument_spec: spec.get('options') ?? new Map(),
    provided_arguments: outer.role?.params?.variables ?? new Map(),
    validate_args_context: new Map([['argument_spec_name', entry], ...subject]),
  });
  return impliedTask(
    toDict({ name, tags: ['always'] }),
    'ansible.builtin.validate_argument_spec',
    args,
    outer,
    loading,
  );
}

async function readHandlers({ handlersFile, name }: Role, enclosure: Enclosure, loading: Loading): Promise<void> {
  if (!handlersFile) return;
  const nodes = await readTasksFile(handlersFile, undefined, enclosure, {
    ...loading,
    asHandlers: true,
    listsHandlers: true,
  });
  loading.additions.handlers.push({ key: `${name} ${handlersFile}`, handlers: [...tasksIn(nodes)] });
}

/** The nodes of a role's dependencies and then its own. Its handlers go to the play. */
export async function readRole(call: RoleCall, outer: Enclosure, loading: Loading, included = false): Promise<Node[]> {
  const { role } = call;
  countPart(loading, positionOf(call.keywords));
  warnOfDebugger(call.keywords, loading);
  const use: RoleUse = { ...call, parent: outer.role, included };
  const enclosure = { ...enclose({ ...outer, collections: role.collections }, call.keywords), role: use };
  const before: Node[][] = [];
  for (const dependency of role.dependencies) before.push(await readRole(dependency, enclosure, loading));
  await readHandlers(role, enclosure, loading);
  const body = role.tasksFile ? await readTasksFile(role.tasksFile, undefined, enclosure, loading) : [];
  if (role.argumentSpec) {
    const subject = toDict({ name: role.name, path: role.path, type: 'role' });
    body.unshift(await specValidation(role.argumentSpec, role.entryPoint, subject, enclosure, loading));
  }
  return [...before.flat(), { kind: 'role', use, body }];
}
