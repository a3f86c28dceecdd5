import { builtinName, shortName } from '../module/catalog.js';
import { checkArguments, type Checked, namesOf } from '../module/check.js';
import { spelledContainer } from '../values/coerce.js';
import type { ModuleDefinition } from '../module/define.js';
import { TaskFailure, Unstartable } from '../module/plan.js';
import type { Call, Written } from '../playbook/tree.js';
import { requireProjectCode } from '../template/conditions.js';
import type { TemplateContext } from '../template/context.js';
import { resolve } from '../template/index.js';
import { PlayError } from '../values/errors.js';
import { type Dict, isDict, OMIT, sourceText, TemplateText, typeName, type Value } from '../values/model.js';
import { keyPositionOf } from '../values/positions.js';
import { toText } from '../values/python.js';

function appliesTo(key: string, module: ModuleDefinition, calledAs: string): boolean {
  if (key.startsWith('group/')) return module.groups?.includes(shortName(key.slice('group/'.length))) ?? false;
  const names = [module.name, calledAs, ...(builtinName(calledAs) === 'gather_facts' ? ['setup'] : [])];
  return names.some((name) => builtinName(key) === builtinName(name) || key === shortName(name));
}

async function mappingOf({ value, position }: Written, what: string, context: TemplateContext): Promise<Dict> {
  if (isDict(value)) return value;
  const resolved = await resolve(value, context);
  const mapping = typeof resolved === 'string' && value instanceof TemplateText ? spelledContainer(resolved) : resolved;
  if (isDict(mapping)) return mapping;
  if (resolved === OMIT || resolved === null) return new Map();
  throw new PlayError(`${what} must be a mapping, not a ${typeName(resolved)}.`, { position });
}

/** The `module_defaults` for a module, weakest first: those of its groups, then its own. */
export async function defaultsFor(
  module: ModuleDefinition,
  calledAs: string,
  all: readonly Written[],
  context: TemplateContext,
): Promise<Dict[]> {
  const found = new Map<string, Written>();
  for (const entry of all) {
    for (const [key, value] of await mappingOf(entry, 'module_defaults', context)) {
      const name = sourceText(key) ?? toText(key);
      // An inner entry replaces an outer one whole.
      if (appliesTo(name, module, calledAs))
        found.set(name.startsWith('group/') ? 'group' : 'own', { value, position: entry.position });
    }
  }
  const chosen = [found.get('group'), found.get('own')].filter((entry) => entry !== undefined);
  return Promise.all(chosen.map((entry) => mappingOf(entry, 'module_defaults', context)));
}

async function finalized(key: Value, value: Value, module: ModuleDefinition, context: TemplateContext): Promise<Value> {
  if (typeof value !== 'object' || value === null) return value;
  const name = namesOf(module.args).get(key);
  if (name !== undefined && module.args[name]!.unevaluated) return value;
  try {
    return await resolve(value, context);
  } catch (error) {
    if (!(error instanceof PlayError) || error instanceof TaskFailure) throw error;
    const shown = sourceText(key) ?? toText(key);
    error.message = `Finalization of task args for '${module.name}' failed: Error while resolving value for '${shown}': ${error.message}`;
    throw error;
  }
}

/** Evaluates mappings of arguments, weakest first. Omitting an argument omits its weaker values too. */
export async function evaluateArguments(
  module: ModuleDefinition,
  mappings: readonly Dict[],
  context: TemplateContext,
): Promise<Dict> {
  const args: Dict = new Map();
  const names = namesOf(module.args);
  for (const mapping of mappings.toReversed()) {
    const stronger = new Set([...args.keys()].map((key) => names.get(key) ?? key));
    for (const [written, value] of mapping) {
      const key = written instanceof TemplateText ? await resolve(written, context) : written;
      if (stronger.has(names.get(key) ?? key)) continue;
      if (mapping !== mappings.at(-1) && module.args[names.get(key) ?? '']?.unevaluated) requireProjectCode(value);
      args.set(key, await finalized(key, value, module, context));
    }
  }
  for (const [key, value] of args) if (value === OMIT) args.delete(key);
  return args;
}

/** The mappings that a task's own text, `args` and arguments give, weakest first. */
export async function writtenMappings({ name, args, argumentMaps }: Call, context: TemplateContext): Promise<Dict[]> {
  const mappings: Dict[] = [];
  for (const entry of argumentMaps) {
    if (!(entry.value instanceof TemplateText)) {
      throw new PlayError(`Action '${name}' does not support raw params.`, {
        position: entry.position,
        hint: "Write its arguments as 'key: value' lines under the module's name.",
      });
    }
    mappings.push(await mappingOf(entry, `The arguments of '${name}'`, context));
  }
  return [...mappings, args];
}

/** Checks evaluated arguments against the module's declaration. `written` gives the places of errors. */
export function acceptArguments(
  module: ModuleDefinition,
  calledAs: string,
  args: Dict,
  written: Dict,
  context: TemplateContext,
): Checked & { refusal?: TaskFailure } {
  const checked = checkArguments(module, args, calledAs);
  for (const secret of checked.secrets) context.services.secrets.add(secret);
  const [problem] = checked.problems;
  if (!problem) return checked;
  const position =
    problem.key === undefined || !written.has(problem.key) ? undefined : keyPositionOf(written, problem.key);
  const Refusal = module.controllerOnly ? Unstartable : TaskFailure;
  return { ...checked, refusal: new Refusal(problem.message, {}, { position, hint: problem.hint }) };
}
