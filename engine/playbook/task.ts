import { builtinName } from '../module/catalog.js';
import { hasLookup, lookupNames } from '../template/index.js';
import { ParseError, PlayError } from '../values/errors.js';
import { type Dict, isDict, sourceText, TemplateText } from '../values/model.js';
import { checkVariableName } from '../values/names.js';
import { keyPositionOf, positionOf } from '../values/positions.js';
import { toText } from '../values/python.js';
import { didYouMean } from '../values/suggest.js';
import { readArguments, readCall } from './action.js';
import { enclose, varsOf } from './enclosure.js';
import { checkIncludeArgs } from './includes.js';
import {
  checkKeywords,
  HANDLER_KEYWORDS,
  INCLUDE_KEYWORDS,
  LOOP_CONTROL_KEYWORDS,
  written,
  writtenList,
} from './keywords.js';
import type { Loading } from './loader.js';
import {
  type Action,
  type Enclosure,
  type IncludeTask,
  type Loop,
  META_ACTIONS,
  type MetaAction,
  type MetaTask,
  type ModuleTask,
  type Retry,
  type TaskNode,
  type Written,
} from './tree.js';

export function readLoop(source: Dict, { services }: Loading): Loop | undefined {
  const keys = [...source.keys()].filter((key): key is string => typeof key === 'string' && /^(loop$|with_)/.test(key));
  const [key, second] = keys.filter((candidate) => candidate !== 'loop' || source.get('loop') !== null);
  if (second) throw new ParseError(`duplicate loop in task: ${second}`, { position: keyPositionOf(source, second) });
  const control = source.get('loop_control');
  if (isDict(control)) checkKeywords(control, LOOP_CONTROL_KEYWORDS, 'LoopControl');
  if (!key) return undefined;
  const lookup = key === 'loop' ? undefined : key.slice('with_'.length);
  const position = keyPositionOf(source, key);
  if (lookup !== undefined && !lookup.includes('.') && !hasLookup(lookup, services.plugins)) {
    const hint = didYouMean(
      key,
      [...lookupNames(services.plugins)].map((name) => `with_${name}`),
    );
    if (hint) throw new ParseError(`'${key}' is not a valid attribute for a Task`, { position, hint });
  }
  const items = written(source, key);
  if (!items) throw new ParseError(`you must specify a value when using ${key}`, { position });
  return { lookup, items, control: isDict(control) ? control : new Map() };
}

export function readRetry(source: Dict): Retry | undefined {
  const [until, retries] = [writtenList(source, 'until'), written(source, 'retries')];
  return until.length > 0 || retries ? { until, retries, delay: written(source, 'delay') } : undefined;
}

function readLeaf(source: Dict, action: Action, outer: Enclosure, loading: Loading): Omit<MetaTask, 'kind' | 'meta'> {
  const register = written(source, 'register');
  const local = source.has('local_action') ? enclose(outer, new Map([['delegate_to', 'localhost']])) : outer;
  return {
    name: written(source, 'name'),
    position: positionOf(source),
    enclosure: enclose(local, source, 'task vars'),
    action,
    loop: readLoop(source, loading),
    register: register && checkVariableName(register.value, register.position),
    listen: writtenList(source, 'listen'),
  };
}

/** The arguments of an include, import or `meta`, which take no mapping from a template. */
export function fixedArguments(action: Action, freeForm: string): Dict {
  const { args, argumentMaps } = readArguments(action, { freeForm });
  if (argumentMaps[0])
    throw new ParseError(`The 'args' of ${toText(action.name.value)} must be a mapping.`, argumentMaps[0]);
  return args;
}

function readInclude(
  kind: IncludeTask['kind'],
  source: Dict,
  action: Action,
  outer: Enclosure,
  loading: Loading,
): IncludeTask {
  const { services } = loading;
  for (const key of source.keys()) {
    if (typeof key !== 'string' || !Object.hasOwn(HANDLER_KEYWORDS, key) || INCLUDE_KEYWORDS.has(key)) continue;
    const message = `'${key}' is not a valid attribute for a ${kind === 'include_role' ? 'IncludeRole' : 'TaskInclude'}`;
    const position = keyPositionOf(source, key);
    if (!services.settings.invalidTaskAttributeFailed) services.warn(`Ignoring invalid attribute: ${key}`, position);
    else throw new ParseError(message, { position, hint: `To give it to the included tasks, put it under 'apply'.` });
  }
  const args = fixedArguments(action, kind === 'include_role' ? 'name' : 'file');
  checkIncludeArgs(kind, args, action.name.position);
  const params = [...outer.params, ...varsOf(source, 'include params')];
  return { ...readLeaf(source, action, outer, loading), kind, args, inner: { ...outer, params } };
}

export function checkMeta({ value, position }: Written): MetaAction {
  const known = META_ACTIONS.find((name) => name === value);
  if (known) return known;
  throw new PlayError(`invalid meta action requested: ${toText(value)}`, {
    position,
    hint: didYouMean(toText(value), META_ACTIONS),
  });
}

function readMeta(source: Dict, action: Action, outer: Enclosure, loading: Loading): MetaTask {
  const { asHandlers } = loading;
  const meta = {
    value: fixedArguments(action, 'action').get('action') ?? null,
    position: action.text?.position ?? action.name.position,
  };
  if (!(meta.value instanceof TemplateText)) checkMeta(meta);
  if (meta.value === 'end_role' && (asHandlers || !outer.role)) {
    throw new ParseError(`Cannot execute 'end_role' from ${asHandlers ? 'a handler' : 'outside of a role'}`, meta);
  }
  if (meta.value === 'flush_handlers' && asHandlers)
    throw new PlayError('flush_handlers cannot be used as a handler', meta);
  return { ...readLeaf(source, action, outer, loading), kind: 'meta', meta };
}

export async function readModuleTask(
  source: Dict,
  action: Action,
  outer: Enclosure,
  loading: Loading,
): Promise<ModuleTask> {
  const leaf = readLeaf(source, action, outer, loading);
  const name = action.name.value;
  const call = typeof name === 'string' ? await readCall(name, action, leaf.enclosure, loading.catalog) : undefined;
  if (call && 'missing' in call.module && !call.module.inCollection) {
    throw new ParseError(call.module.message, { position: action.name.position, hint: call.module.hint });
  }
  return {
    ...leaf,
    kind: 'module',
    call,
    changedWhen: writtenList(source, 'changed_when'),
    failedWhen: writtenList(source, 'failed_when'),
    retry: readRetry(source),
    async: written(source, 'async'),
    poll: written(source, 'poll'),
  };
}

/** Reads any task but an import. */
export async function readTask(source: Dict, action: Action, outer: Enclosure, loading: Loading): Promise<TaskNode> {
  const name = builtinName(sourceText(action.name.value)!);
  if (name === 'include_tasks' || name === 'include_role') return readInclude(name, source, action, outer, loading);
  if (name === 'meta') return readMeta(source, action, outer, loading);
  if (name === 'import_playbook')
    throw new ParseError("import_playbook belongs among a playbook's plays, not its tasks.", action.name);
  if (name === 'include') {
    throw new PlayError(
      "The 'ansible.builtin.include' action plugin has been removed. Use include_tasks or import_tasks instead.",
      action.name,
    );
  }
  return readModuleTask(source, action, outer, loading);
}
