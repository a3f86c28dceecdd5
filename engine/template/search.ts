import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { expandHome, isFile } from '../values/local-files.js';
import type { TemplateContext } from './context.js';

export type Subfolder = 'files' | 'templates' | 'vars' | '';

/** The playbook's folder, in which lookups run commands and keep passwords. */
export function baseFolder({ searchPath }: TemplateContext): string {
  return searchPath.at(-1) ?? process.cwd();
}

/** The same context, in which lookups try one more folder after the others. Its `baseFolder` stays. */
export function alsoSearching(folder: string, context: TemplateContext): TemplateContext {
  return { ...context, searchPath: [...context.searchPath, folder, baseFolder(context)] };
}

/** Where Ansible looks for a file, in order: in each folder of the search path, first within `subfolder`. */
export function searchedPaths(name: string, subfolder: Subfolder, context: TemplateContext): string[] {
  const path = expandHome(name);
  if (isAbsolute(path)) return [resolve(path)];
  const inside = path.split('/')[0] === subfolder ? [''] : [subfolder, ''];
  const folders = [...context.searchPath, baseFolder(context)];
  return [...new Set(folders.flatMap((folder) => inside.map((within) => resolve(folder, within, path))))];
}

export function findFile(name: string, subfolder: Subfolder, context: TemplateContext): string | undefined {
  return name === '' ? undefined : searchedPaths(name, subfolder, context).find((path) => existsSync(path));
}

/** The file that `include`, `import` or `extends` names. As in Jinja2, it cannot lie outside the searched folders. */
export function findIncluded(name: string, context: TemplateContext, renderedFile?: string): string | undefined {
  if (name.split('/').includes('..')) return undefined;
  const folders = [...context.searchPath, baseFolder(context), ...(renderedFile ? [dirname(renderedFile)] : [])];
  return folders.flatMap((folder) => [join(folder, 'templates', name), join(folder, name)]).find(isFile);
}
