import { extname } from 'node:path';
import { ParseError } from '../values/errors.js';
import { isFile, isFolder, readLocalFile } from '../values/local-files.js';
import { type Dict, isDict, type Value } from '../values/model.js';
import { keyPositionOf, positionOf } from '../values/positions.js';
import { toText } from '../values/python.js';
import { nameInAddress } from '../values/names.js';
import type { Position } from '../values/source.js';
import { didYouMean } from '../values/suggest.js';
import { decodeText } from '../values/text.js';
import { parseYaml } from '../values/yaml.js';

export interface RoleRequirement {
  /** The folder that it is installed as. */
  readonly name: string;
  readonly source: string;
  readonly isGit: boolean;
  readonly version: string | undefined;
  readonly position?: Position;
}

const COLLECTION_TYPES = ['galaxy', 'git', 'url', 'file', 'dir', 'subdirs'] as const;

export interface CollectionRequirement {
  readonly type: (typeof COLLECTION_TYPES)[number];
  /** A name such as `acme.tools`, an address or a path. */
  readonly source: string;
  /** A range of versions, or a git reference. */
  readonly version: string | undefined;
  readonly server?: string;
  readonly position?: Position;
}

export interface Requirements {
  readonly roles: RoleRequirement[];
  readonly collections: CollectionRequirement[];
}

export const COLLECTION_NAME = /^[A-Za-z_]\w*\.[A-Za-z_]\w*$/;

export function isUrl(source: string): boolean {
  return /^https?:\/\//.test(source);
}

export function readYamlFile(path: string, from?: Position): Value {
  return parseYaml({ path, text: decodeText(readLocalFile(path, from)) });
}

/** A field as it was written, so that the version 1.10 is not 1.1. */
export function textAt(entry: Dict, key: string): string | undefined {
  const value = entry.get(key) ?? '';
  const at = typeof value === 'string' ? undefined : positionOf(entry, key);
  return (
    ((at && /^[\w.+-]+/.exec(at.source.text.slice(at.offset, at.offset + 100))?.[0]) ?? toText(value)) || undefined
  );
}

function checkKeys(entry: Dict, known: readonly string[]): void {
  const stray = [...entry.keys()].find((key) => !known.includes(toText(key)));
  if (stray === undefined) return;
  throw new ParseError(`play does not take '${toText(stray)}' here.`, {
    position: keyPositionOf(entry, stray),
    hint: didYouMean(toText(stray), known) ?? `It takes: ${known.join(', ')}.`,
  });
}

/** Reads `source[,version[,name]]`, or a mapping. A role's dependency may hold its variables too. */
export function roleRequirement(entry: Value, position?: Position): RoleRequirement {
  const field = (key: string): string | undefined => (isDict(entry) ? textAt(entry, key) : undefined);
  const line = isDict(entry) ? (field('src') ?? field('role') ?? field('name')) : toText(entry ?? '');
  if (!line) throw new ParseError("A role needs a 'name' or a 'src'.", { position });
  const [address = '', version, named] = line.split(',').map((part) => part.trim());
  const [, prefix, source = address] = /^(git|hg)\+(.*)/.exec(address) ?? [];
  const isRepository =
    /^git@|\.git$/.test(source) || (/^https?:\/\/github\.com\//.test(source) && !/\.t(ar\.)?gz$/.test(source));
  const scm = prefix ?? field('scm') ?? (isRepository ? 'git' : undefined);
  if (scm !== undefined && scm !== 'git')
    throw new ParseError(`play does not install from ${scm}.`, { position, hint: 'Use git or an archive.' });
  const name = (field('src') && (field('name') ?? field('role'))) ?? named ?? nameInAddress(source);
  if (name.split('/').some((part) => ['', '.', '..'].includes(part)))
    throw new ParseError(`'${name}' cannot be the name of a role's folder.`, { position, hint: "Give it a 'name'." });
  return { name, source, isGit: scm === 'git', version: field('version') ?? (version || undefined), position };
}

function typeOf(source: string): CollectionRequirement['type'] {
  if (/^git[+@]/.test(source)) return 'git';
  if (isUrl(source)) return 'url';
  if (COLLECTION_NAME.test(source.split(':')[0]!) && !isFile(source)) return 'galaxy';
  return isFolder(source) ? 'dir' : 'file';
}

/** Reads `name[:versions]`, an address, a path, or a mapping. */
export function collectionRequirement(entry: Value, position?: Position): CollectionRequirement {
  if (isDict(entry)) checkKeys(entry, ['name', 'version', 'type', 'source']);
  const field = (key: string): string | undefined => (isDict(entry) ? textAt(entry, key) : undefined);
  const name = isDict(entry) ? (field('name') ?? field('source')) : toText(entry ?? '');
  if (!name) throw new ParseError("A collection needs a 'name'.", { position });
  const type = COLLECTION_TYPES.find((known) => known === (field('type') ?? typeOf(name)));
  if (!type) throw new ParseError(`A collection's type is one of: ${COLLECTION_TYPES.join(', ')}.`, { position });
  const written = type === 'galaxy' ? name : (field('source') ?? name);
  const [source = written, version] =
    type === 'galaxy' || type === 'git' ? written.split(type === 'git' ? ',' : ':') : [];
  if (type === 'galaxy' && !COLLECTION_NAME.test(source))
    throw new ParseError(`'${source}' is not a collection's name, which is 'namespace.name'.`, { position });
  const server = type === 'galaxy' ? field('source') : undefined;
  return { type, source: source.replace(/^git\+/, ''), version: field('version') ?? version, server, position };
}

export function entriesOf(list: Value | undefined, position?: Position): [Value, Position | undefined][] {
  if (Array.isArray(list)) return list.map((entry, index) => [entry, positionOf(list, index)]);
  if (list === undefined || list === null) return [];
  throw new ParseError('Requirements must be a list.', { position });
}

function rolesIn(list: Value | undefined, including: readonly string[], position?: Position): RoleRequirement[] {
  return entriesOf(list, position).flatMap(([entry, at]) => {
    if (isDict(entry)) checkKeys(entry, ['name', 'src', 'version', 'scm', 'role', 'include']);
    const included = isDict(entry) ? textAt(entry, 'include') : undefined;
    if (included === undefined) return [roleRequirement(entry, at)];
    if (including.includes(included)) throw new ParseError(`${included} includes itself.`, { position: at });
    return rolesIn(readYamlFile(included, at), [...including, included], at);
  });
}

/** Reads a list of roles, or a mapping of `roles` and `collections`. */
export function readRequirements(path: string): Requirements {
  if (!['.yml', '.yaml'].includes(extname(path))) throw new ParseError(`${path} must end in .yml or .yaml.`);
  const data = readYamlFile(path);
  if (!isDict(data)) return { roles: rolesIn(data, []), collections: [] };
  checkKeys(data, ['roles', 'collections']);
  return {
    roles: rolesIn(data.get('roles'), [], positionOf(data, 'roles')),
    collections: entriesOf(data.get('collections'), positionOf(data, 'collections')).map((entry) =>
      collectionRequirement(...entry),
    ),
  };
}
