import { readdirSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { toBoolean } from '../values/coerce.js';
import { ParseError, PlayError } from '../values/errors.js';
import type { Layer } from '../values/layer.js';
import { expandHome, isFolder, similarFile } from '../values/local-files.js';
import { variableFilesUnder } from '../values/local-glob.js';
import { type Dict, isDict, sourceText, TemplateText, typeName, type Value, Vaulted } from '../values/model.js';
import { positionOf, recordLayout } from '../values/positions.js';
import { isTruthy, toText } from '../values/python.js';
import type { Position } from '../values/source.js';
import { didYouMean } from '../values/suggest.js';
import { nameInAddress } from '../values/names.js';
import { varsOf } from './enclosure.js';
import { checkKeywords, type Keywords, ROLE_KEYWORDS, written, writtenList } from './keywords.js';
import { countPart, opensAsFile, type Loading } from './loader.js';
import type { Enclosure, Role, RoleCall, Written } from './tree.js';

const EXTENSIONS = ['.yml', '.yaml', '.json'];
const META_KEYWORDS: Keywords = {
  ...ROLE_KEYWORDS,
  allow_duplicates: 'bool',
  argument_specs: 'mapping',
  dependencies: 'list',
  galaxy_info: 'any',
};

/** Which files of a role to read, where not `main`. */
type EntryPoints = Partial<Record<'tasks' | 'vars' | 'defaults' | 'handlers', string>>;

export interface RoleRequest {
  readonly name: string;
  readonly position: Position | undefined;
  readonly from?: EntryPoints;
  /** The paths of the roles that depend on it, outermost first. */
  readonly dependants?: readonly string[];
}

function locateRole(
  { name, position, dependants = [] }: RoleRequest,
  enclosure: Enclosure,
  loading: Loading,
): Pick<Role, 'name' | 'collection' | 'path'> {
  const [, named, bare = name] = /^(\w+\.\w+)\.([\w.]+)$/.exec(name) ?? [];
  const { collections } = loading.catalog.extensions;
  const isOwn = isFolder(join(loading.folder, 'roles', name));
  for (const collection of named ? [named] : enclosure.collections) {
    const root = isOwn ? collections.findOnPath(collection) : collections.find(collection);
    const path = root && join(root, 'roles', bare.replaceAll('.', '/'));
    if (path && isFolder(path)) return { name: bare, collection, path };
  }
  const sibling = dependants.slice(-1).map((path) => dirname(path));
  const folders = [join(loading.folder, 'roles'), ...loading.services.settings.rolesPath, ...sibling, loading.folder];
  const expanded = expandHome(name);
  const path = folders.map((folder) => resolve(folder, expanded)).find(isFolder);
  if (path) return { name, collection: undefined, path };
  if (isFolder(expanded)) return { name: basename(name), collection: undefined, path: resolve(expanded) };
  const known = folders
    .slice(0, -1)
    .filter(isFolder)
    .flatMap((folder) => readdirSync(folder));
  throw new PlayError(`the role '${name}' was not found in ${folders.join(':')}`, {
    position,
    hint: didYouMean(name, known),
  });
}

/** The files of one part of a role, such as `defaults/main.yml` or all those in `defaults/main/`. */
function partFiles(path: string, part: keyof EntryPoints | 'meta', request: RoleRequest, stem = 'main'): string[] {
  const chosen = part === 'meta' ? undefined : request.from?.[part];
  const base = resolve(path, part, chosen ?? stem);
  if (chosen && relative(path, base).startsWith('..')) {
    throw new ParseError(
      `Failed loading '${base}' for role (${request.name}) as it is not inside the expected role path: '${path}'`,
      request,
    );
  }
  for (const extension of chosen ? ['', ...EXTENSIONS] : [...EXTENSIONS, '']) {
    if (opensAsFile(base + extension)) return [base + extension];
    if (extension === '' && (part === 'vars' || part === 'defaults') && isFolder(base))
      return variableFilesUnder(base, EXTENSIONS);
  }
  if (chosen && chosen !== 'main')
    throw new ParseError(`Could not find specified file in role: ${part}/${chosen}`, {
      position: request.position,
      hint: similarFile([`${base}.yml`]),
    });
  return [];
}

function loadMapping(file: string | undefined, { position }: RoleRequest, loading: Loading): Dict {
  const loaded = file === undefined ? null : loading.services.files.load(file, position);
  if (isDict(loaded)) return loaded;
  if (!isTruthy(loaded)) return new Map();
  throw new ParseError(`${file} must contain a dictionary, not a ${typeName(loaded)}.`, {
    position: (Array.isArray(loaded) ? positionOf(loaded) : undefined) ?? position,
  });
}

function readArgumentSpec(
  path: string,
  meta: Dict,
  entryPoint: string,
  request: RoleRequest,
  loading: Loading,
): Dict | undefined {
  const [file] = partFiles(path, 'meta', request, 'argument_specs');
  const specs = (file ? loadMapping(file, request, loading) : meta).get('argument_specs');
  const spec = isDict(specs) ? specs.get(entryPoint) : undefined;
  return isDict(spec) && spec.size > 0 ? spec : undefined;
}

export async function loadRole(request: RoleRequest, enclosure: Enclosure, loading: Loading): Promise<Role> {
  countPart(loading, request.position);
  const located = locateRole(request, enclosure, loading);
  const { path, collection } = located;
  const key = JSON.stringify([located, request.from]);
  if (loading.roles.has(key)) return loading.roles.get(key)!;
  const chain = [...(request.dependants ?? []), path];
  if (request.dependants?.includes(path)) {
    throw new PlayError(
      `A recursion loop was detected with the roles specified: ${chain.map((role) => basename(role)).join(' -> ')}`,
      request,
    );
  }
  if (!collection) await loading.catalog.addBeside(path, 'role');

  const meta = loadMapping(partFiles(path, 'meta', request)[0], request, loading);
  checkKeywords(meta, META_KEYWORDS, 'RoleMetadata');
  const collections = [
    ...(collection ? [collection] : []),
    ...writtenList(meta, 'collections').map(({ value }) => toText(value)),
  ];
  const dependencies: RoleCall[] = [];
  const entries = writtenList(meta, 'dependencies');
  for (const entry of entries)
    dependencies.push(await readRoleCall(entry, { ...enclosure, collections }, loading, chain));
  const layers = (part: 'vars' | 'defaults'): Layer[] =>
    partFiles(path, part, request).map((file) => ({
      label: `role ${part}`,
      variables: loadMapping(file, request, loading),
    }));
  const entryPoint = request.from?.tasks ?? 'main';
  const role: Role = {
    ...located,
    defaults: layers('defaults'),
    vars: layers('vars'),
    tasksFile: partFiles(path, 'tasks', request)[0],
    handlersFile: partFiles(path, 'handlers', request)[0],
    entryPoint,
    argumentSpec: readArgumentSpec(path, meta, entryPoint, request, loading),
    allowDuplicates: toBoolean(meta.get('allow_duplicates') ?? false),
    collections,
    dependencies,
  };
  // A dependency named by a template may be another role in another play.
  if (!entries.some((entry) => roleName(entry)?.value instanceof TemplateText)) loading.roles.set(key, role);
  return role;
}

function fingerprint(value: Value | undefined): string {
  if (isDict(value)) return `{${[...value].map(fingerprint).sort().join()}}`;
  if (Array.isArray(value)) return `[${value.map(fingerprint).join()}]`;
  const text = value instanceof Vaulted ? value.ciphertext : sourceText(value);
  return text === undefined ? toText(value ?? null) : JSON.stringify(text);
}

/** Two calls of a role are the same if these are. */
export function roleIdentity(role: Role, source: Dict, params: Dict): string {
  return fingerprint([
    role.name,
    role.path,
    role.tasksFile ?? null,
    params,
    ...['when', 'tags'].map((key) => writtenList(source, key).map(({ value }) => value)),
    source.get('vars') ?? new Map(),
  ]);
}

function roleName(entry: Written): Written | undefined {
  if (!isDict(entry.value)) return entry;
  // A dependency may be written as a Galaxy requirement, with `src` alone.
  const source = written(entry.value, 'src');
  const isAddress = typeof source?.value === 'string' && /:\/\/|@/.test(source.value);
  const fromSource = isAddress ? { ...source, value: nameInAddress(source.value as string) } : source;
  return written(entry.value, 'role') ?? written(entry.value, 'name') ?? fromSource;
}

/** The entries of `source` that `keep` accepts, still knowing where they were written. */
function entriesOf(source: Dict, keep: (key: Value) => boolean): Dict {
  const kept: Dict = new Map([...source].filter(([key]) => keep(key)));
  const start = positionOf(source);
  const offsets = [...kept.keys()].flatMap((key) => Array<number>(2).fill(positionOf(source, key)?.offset ?? 0));
  if (start) recordLayout(kept, { ...start, offsets });
  return kept;
}

/** Reads one entry of `roles` or `dependencies`. */
export async function readRoleCall(
  entry: Written,
  enclosure: Enclosure,
  loading: Loading,
  dependants?: readonly string[],
): Promise<RoleCall> {
  const named = roleName(entry);
  if (!named || named.value === null || Array.isArray(named.value))
    throw new ParseError('role definitions must contain a role name', entry);
  const source: Dict = isDict(entry.value) ? entry.value : new Map();
  checkKeywords(source, ROLE_KEYWORDS, 'RoleInclude', () => true);
  const isKeyword = (key: Value): boolean => typeof key === 'string' && Object.hasOwn(ROLE_KEYWORDS, key);
  const params = entriesOf(source, (key) => key !== 'role' && !isKeyword(key));
  const name = toText(await loading.evaluate(named.value, enclosure));
  const role = await loadRole({ name, position: named.position, dependants }, enclosure, loading);
  return {
    role,
    keywords: entriesOf(source, isKeyword),
    params: params.size > 0 ? { label: 'role params', variables: params } : undefined,
    vars: varsOf(source, 'vars beside the role')[0],
    identity: roleIdentity(role, source, params),
    allowDuplicates: role.allowDuplicates,
  };
}
