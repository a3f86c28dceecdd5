import { builtinName } from '../module/catalog.js';
import { spelledContainer, toBoolean, toNumber } from '../values/coerce.js';
import { checkVariableName } from '../values/names.js';
import { written } from '../playbook/keywords.js';
import type { Loop } from '../playbook/tree.js';
import type { TemplateContext } from '../template/context.js';
import { loopItems, resolve } from '../template/index.js';
import { toDict } from '../values/convert.js';
import { PlayError } from '../values/errors.js';
import { type Dict, isDict, TemplateText, typeName, type Value } from '../values/model.js';
import { evaluated } from './keywords.js';

/** A loop with its items and controls evaluated. */
export interface Passes {
  readonly length: number;
  /** Seconds between items. */
  readonly pause: number;
  readonly loopVar: string;
  /** `item` and its companions, for one pass. */
  variables(index: number): Dict;
}

/** Where `with_first_found` and its kin look for a module's files. */
function subfolderFor(action: string): 'templates' | 'vars' | 'files' {
  const name = builtinName(action);
  return name.includes('template') ? 'templates' : name.includes('var') ? 'vars' : 'files';
}

async function itemsOf({ lookup, items }: Loop, action: string, context: TemplateContext): Promise<readonly Value[]> {
  try {
    if (lookup !== undefined) return await loopItems(lookup, items.value, context, subfolderFor(action));
    const value = await resolve(items.value, context);
    const list = typeof value === 'string' && items.value instanceof TemplateText ? spelledContainer(value) : value;
    if (Array.isArray(list)) return list;
    throw new PlayError(`The \`loop\` value must resolve to a 'list', not '${typeName(value)}'.`, {
      hint: isDict(value)
        ? 'To loop over a mapping, add `| dict2items`.'
        : 'Provide a list of items, or a template that gives one.',
    });
  } catch (error) {
    if (error instanceof PlayError) error.position ??= items.position;
    throw error;
  }
}

function progress(items: readonly Value[], index: number, all: readonly Value[] | undefined): Dict {
  const { length } = items;
  const counters = { index: index + 1, index0: index, first: index === 0, last: index === length - 1, length };
  const loop = toDict({ ...counters, revindex: length - index, revindex0: length - index - 1 });
  if (all) loop.set('allitems', all as Value[]);
  if (index + 1 < length) loop.set('nextitem', items[index + 1]!);
  if (index > 0) loop.set('previtem', items[index - 1]!);
  return loop;
}

export async function passesOf(loop: Loop, action: string, context: TemplateContext): Promise<Passes> {
  const items = await itemsOf(loop, action, context);
  const control = <T>(name: string, convert: (value: Value) => T): Promise<T | undefined> =>
    evaluated(name, written(loop.control, name), convert, context);
  const loopVar = (await control('loop_var', checkVariableName)) ?? 'item';
  const indexVar = await control('index_var', checkVariableName);
  const extended = await control('extended', toBoolean);
  const withAll = (await control('extended_allitems', toBoolean)) ?? true;
  // Every item's result holds it, and a frozen list is masked only once.
  const all = extended && withAll ? Object.freeze([...items]) : undefined;
  return {
    length: items.length,
    pause: (await control('pause', toNumber)) ?? 0,
    loopVar,
    variables(index) {
      const variables: Dict = new Map([
        [loopVar, items[index]!],
        ['ansible_loop_var', loopVar],
      ]);
      if (indexVar) variables.set(indexVar, index).set('ansible_index_var', indexVar);
      if (extended) variables.set('ansible_loop', progress(items, index, all));
      return variables;
    },
  };
}
