import { basename, dirname, join } from 'node:path';
import { fromBytes } from '../../values/bytes.js';
import { PlayError } from '../../values/errors.js';
import { isFolder } from '../../values/local-files.js';
import { globLocal } from '../../values/local-glob.js';
import { isDict, OMIT, typeName, type Value } from '../../values/model.js';
import { defined, type Keywords, Undefined } from '../../values/python-objects.js';
import { callStringMethod, requireText } from '../../values/python-strings.js';
import type { TemplateContext } from '../context.js';
import type { Evaluation, Family, Lookup, RenderOptions } from '../library.js';
import { Missing } from '../places.js';
import { findFile, searchedPaths, type Subfolder } from '../search.js';
import { flag, type Options, text } from './options.js';

export function needFile(name: string, subfolder: Subfolder, context: TemplateContext): string {
  const path = findFile(name, subfolder, context);
  if (path !== undefined) return path;
  throw new PlayError(`Unable to access the file '${name}': File not found`, {
    hint: `Looked for: ${searchedPaths(name, subfolder, context).join(', ')}`,
  });
}

function readText(term: Value, context: TemplateContext): string {
  return fromBytes(context.services.files.readBytes(needFile(requireText(term), 'files', context)), 'utf8');
}

function fileText(term: Value, options: Keywords, context: TemplateContext): Value {
  const whole = readText(term, context);
  const trimmed = flag(options, 'lstrip', false) ? callStringMethod(whole, 'lstrip') : whole;
  return flag(options, 'rstrip', true) ? callStringMethod(requireText(trimmed), 'rstrip') : trimmed;
}

/** Only the last part of the pattern may have wildcards. Of the searched folders, the first with a match wins. */
function glob(pattern: string, context: TemplateContext): string[] {
  const folders = searchedPaths(dirname(pattern), 'files', context).filter(isFolder);
  for (const folder of pattern.includes('/') ? folders.slice(0, 1) : folders) {
    const paths = globLocal(join(folder.replace(/[*?[]/g, '[$&]'), basename(pattern)));
    if (paths.length > 0) return paths;
  }
  return [];
}

/** Names in a list or between separators. A name built from an undefined variable is passed over. */
function namesIn(value: Value | undefined, separators: RegExp): string[] {
  if (value === undefined || value === null || value === OMIT || value instanceof Missing) return [];
  return Array.isArray(value)
    ? value.flatMap((item) => namesIn(item, separators))
    : requireText(value).split(separators);
}

function candidatesOf(files: Value | undefined, paths: Value | undefined): string[] {
  const [names, folders] = [namesIn(files, /[,;]/), namesIn(paths, /[,:;]/)];
  const within = (folder: string, name: string): string => (name.startsWith('/') ? name : join(folder, name));
  return folders.length > 0 ? folders.flatMap((folder) => names.map((name) => within(folder, name))) : names;
}

function firstFound(terms: readonly Value[], options: Keywords, { context }: Evaluation): Value[] {
  let skips = flag(options, 'skip', false);
  const search = (term: Value): string[] => {
    if (Array.isArray(term)) return term.flatMap(search);
    if (typeof term === 'string' || term === OMIT || term instanceof Undefined)
      return candidatesOf(term, options.get('paths'));
    if (!isDict(term)) throw new PlayError(`a term must be a string, dict or list, not ${typeName(term)}`);
    skips = flag(term, 'skip', skips);
    return candidatesOf(term.get('files') ?? options.get('files'), term.get('paths') ?? options.get('paths'));
  };
  const candidates = search(terms.length > 0 ? [...terms] : (options.get('files') ?? []));
  // Only `with_first_found` names a subfolder. The lookup tries `files` before it fails, for playbooks older than Ansible 2.19.
  const subfolders =
    options.has('subfolder') || skips ? [text(options, 'subfolder', '') as Subfolder] : (['', 'files'] as const);
  for (const subfolder of subfolders) {
    for (const name of candidates) {
      const path = findFile(name, subfolder, context);
      if (path !== undefined) return [path];
    }
  }
  if (skips) return [];
  throw new PlayError('No file was found when using first_found', {
    hint: `Looked for: ${candidates.join(', ')}. With skip=true, finding none is no error.`,
  });
}

const DELIMITERS = ['variable_start_string', 'variable_end_string', 'comment_start_string', 'comment_end_string'];

function renderOptions(options: Options): RenderOptions {
  const variables = defined(options.get('template_vars') ?? new Map<Value, Value>());
  if (!isDict(variables)) throw new PlayError(`template_vars must be a dict, not ${typeName(variables)}`);
  const delimiters = DELIMITERS.map((name) => [name, text(options, name, undefined)] as const);
  return { ...Object.fromEntries(delimiters), trim_blocks: flag(options, 'trim_blocks', true), variables };
}

export const FILE_LOOKUPS: Family<Lookup> = {
  file: {
    summary: 'The text of files on the controller.',
    options: ['lstrip', 'rstrip'],
    run: (terms, options, { context }) => terms.map((term) => fileText(term, options, context)),
  },
  fileglob: {
    summary: 'The paths of the files in one folder that match a pattern.',
    run: (terms, _, { context }) => terms.flatMap((term) => glob(requireText(term), context)),
  },
  first_found: {
    summary: 'The path of the first file that exists.',
    options: ['files', 'paths', 'skip', 'subfolder'],
    acceptsUndefined: true,
    run: firstFound,
  },
  template: {
    summary: 'Template files, rendered.',
    // As in Ansible 2.20, convert_data and jinja2_native no longer change anything.
    options: [...DELIMITERS, 'trim_blocks', 'template_vars', 'convert_data', 'jinja2_native'],
    acceptsUndefined: true,
    run: (terms, options, evaluation) =>
      terms.map(requireText).map((name) => {
        const path = needFile(name, 'templates', evaluation.context);
        return evaluation.renderFile(path, { ...renderOptions(options), name });
      }),
  },
  unvault: {
    summary: 'The text of files, decrypted if they are vaulted.',
    run: (terms, _, { context }) => terms.map((term) => readText(term, context)),
  },
};
