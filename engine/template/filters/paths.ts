import { realpathSync } from 'node:fs';
import { posix } from 'node:path';
import { PlayError } from '../../values/errors.js';
import { expandHome } from '../../values/local-files.js';
import { globLocal } from '../../values/local-glob.js';
import { tuple } from '../../values/model.js';
import { requireText } from '../../values/python-strings.js';
import { iterate } from '../../values/python.js';
import { defineFilter, type Filter } from '../library.js';
import { requireList } from './support.js';

function pathFilter(summary: string, change: (path: string) => string | string[]): Filter {
  return defineFilter({
    summary,
    run(value) {
      const changed = change(requireText(value));
      return Array.isArray(changed) ? tuple(changed) : changed;
    },
  });
}

function machineFilter(summary: string, change: (path: string) => string): Filter {
  return { ...pathFilter(summary, change), readsMachine: true };
}

/** Splits at the last separator. Unlike Node's functions, Python's take a trailing one to end the folder. */
function splitPath(path: string, separators = '/'): [folder: string, name: string] {
  const cut = Math.max(...Array.from(separators, (separator) => path.lastIndexOf(separator))) + 1;
  let end = cut;
  while (end > 0 && separators.includes(path[end - 1]!)) end--;
  return [path.slice(0, end || cut), path.slice(cut)];
}

function splitDrive(path: string): [drive: string, rest: string] {
  const drive = /^(?:[\\/]{2}(?:\?[\\/]UNC[\\/])?[^\\/]*(?:[\\/][^\\/]*)?|[^\\/]:)/i.exec(path)?.[0] ?? '';
  return [drive, path.slice(drive.length)];
}

function normalize(path: string): string {
  const normal = posix.normalize(path).replace(/(?<=.)\/$/, '');
  return /^\/\/(?!\/)/.test(path) ? `/${normal}` : normal;
}

/** Resolves links as far as the path exists. */
function realPath(path: string): string {
  try {
    return realpathSync.native(path || '.');
  } catch {
    const folder = posix.dirname(path);
    return folder === path ? path : posix.join(realPath(folder), posix.basename(path));
  }
}

function commonPath(paths: string[]): string {
  const [first] = paths;
  if (first === undefined) throw new PlayError('the list of paths is empty');
  const root = first.startsWith('/') ? '/' : '';
  if (paths.some((path) => path.startsWith('/') !== Boolean(root)))
    throw new PlayError('absolute and relative paths are mixed');
  const split = paths.map((path) => path.split('/').filter((part) => part !== '' && part !== '.'));
  const shared = split[0]!.findIndex((part, index) => split.some((parts) => parts[index] !== part));
  return root + split[0]!.slice(0, shared < 0 ? undefined : shared).join('/');
}

export const PATH_FILTERS = {
  basename: pathFilter('The last part of a path.', (path) => splitPath(path)[1]),
  dirname: pathFilter('A path without its last part.', (path) => splitPath(path)[0]),
  normpath: pathFilter('A path without `.`, `..` and doubled slashes.', normalize),
  realpath: machineFilter('The absolute path on the controller, with links resolved.', realPath),
  splitext: pathFilter('A path without its extension, and the extension.', (path) => {
    const name = splitPath(path)[1].replace(/^\.+/, '');
    const stem = path.length - (name.includes('.') ? name.length - name.lastIndexOf('.') : 0);
    return [path.slice(0, stem), path.slice(stem)];
  }),
  expanduser: machineFilter('Replaces a leading `~` or `~user` with a home folder on the controller.', expandHome),
  expandvars: machineFilter("Replaces `$NAME` with the controller's environment variable.", (path) =>
    path.replace(/\$(?:(\w+)|\{([^}]*)\})/g, (whole, bare?: string, braced?: string) => {
      const name = bare ?? braced!;
      return Object.hasOwn(process.env, name) ? process.env[name]! : whole;
    }),
  ),
  win_basename: pathFilter('The last part of a Windows path.', (path) => splitPath(splitDrive(path)[1], '/\\')[1]),
  win_dirname: pathFilter('A Windows path without its last part.', (path) => {
    const [drive, rest] = splitDrive(path);
    return drive + splitPath(rest, '/\\')[0];
  }),
  win_splitdrive: pathFilter('The drive of a Windows path, and the rest.', splitDrive),
  fileglob: defineFilter({
    summary: 'The files on the controller that match a pattern.',
    hasEffects: true,
    run: (value) => globLocal(requireText(value)),
  }),
  relpath: defineFilter({
    summary: 'The way to a path from another, or from the current folder.',
    parameters: ['start?'],
    readsMachine: true,
    run: (value, [start]) => posix.relative(requireText(start ?? '.'), requireText(value)) || '.',
  }),
  path_join: defineFilter({
    summary: 'Joins a list of parts into a path. An absolute part starts afresh.',
    run: (value) =>
      (typeof value === 'string' ? [value] : requireList(value))
        .map(requireText)
        .reduce((path, part) => (part.startsWith('/') ? part : path + (/[^/]$/.test(path) ? '/' : '') + part), ''),
  }),
  commonpath: defineFilter({
    summary: 'The longest path that a list of paths all start with.',
    run: (value) => commonPath(iterate(requireList(value)).map(requireText)),
  }),
};
