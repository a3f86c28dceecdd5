import type { Written } from '../playbook/tree.js';
import type { TemplateContext } from '../template/context.js';
import { findFile, resolve } from '../template/index.js';
import { ParseError, PlayError, UndefinedError } from '../values/errors.js';
import type { Layer } from '../values/layer.js';
import { isDict, TemplateText, typeName } from '../values/model.js';
import { toText } from '../values/python.js';

/** Entries whose names are not templates are the same for every host and task. */
const fixed = new WeakMap<readonly Written[], Layer>();

async function readEntry(names: readonly Written[], context: TemplateContext): Promise<Layer | string[]> {
  const tried: string[] = [];
  for (const { value, position } of names) {
    const resolved = await resolve(value, context);
    for (const name of (Array.isArray(resolved) ? resolved : [resolved]).map(toText)) {
      tried.push(name);
      const path = findFile(name, 'vars', context);
      if (!path) continue;
      const variables = context.services.files.load(path, position) ?? new Map();
      if (isDict(variables)) return { label: 'vars_files', variables };
      if (Array.isArray(variables) && variables.every(isDict))
        return { label: 'vars_files', variables: new Map(variables.flatMap((part) => [...part])) };
      throw new ParseError(`${path} must contain a dictionary of variables, not a ${typeName(variables)}.`, {
        position,
      });
    }
  }
  return tried;
}

/**
 * Reads a play's `vars_files`. A name may use the variables of the files before it, which `contextWith` adds. Until
 * `strict`, a name that needs an undefined variable is passed over, since facts may yet define it.
 */
export async function readVarsFiles(
  entries: readonly (readonly Written[])[],
  contextWith: (files: readonly Layer[]) => TemplateContext,
  strict: boolean,
): Promise<Layer[]> {
  const layers: Layer[] = [];
  for (const names of entries) {
    const isFixed = !names.some(({ value }) => value instanceof TemplateText);
    let read: Layer | string[] | undefined = fixed.get(names);
    try {
      read ??= await readEntry(names, contextWith(layers));
    } catch (error) {
      if (error instanceof UndefinedError && !strict) continue;
      throw error;
    }
    if (!Array.isArray(read)) {
      if (isFixed) fixed.set(names, read);
      layers.push(read);
    } else if (strict) {
      throw new PlayError(`Could not find or access the vars file '${read.join("', '")}'.`, {
        position: names[0]?.position,
      });
    }
  }
  return layers;
}
