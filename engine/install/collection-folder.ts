import { hash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseData } from '../values/data.js';
import { toDict } from '../values/convert.js';
import { PlayError } from '../values/errors.js';
import { dumpJson } from '../values/json.js';
import { isFile, isFolder, readLocalFile, statOf } from '../values/local-files.js';
import { type Dict, isDict, type Value } from '../values/model.js';
import { toText } from '../values/python.js';
import { decodeText } from '../values/text.js';
import { compileWildcard } from '../values/wildcard.js';
import { copyFolder } from './copy.js';
import { COLLECTION_NAME, textAt } from './requirements.js';

const NEVER_BUILT = ['MANIFEST.json', 'FILES.json', 'galaxy.yml', '*.pyc', '*.retry', 'tests/output'];
const TOOL_FOLDERS = new Set(['.git', '.hg', '.svn', '.bzr', '.tox', 'CVS', '__pycache__']);

/** A collection on disk: built, with a MANIFEST.json, or as its source, with a galaxy.yml. */
export interface CollectionFolder {
  readonly folder: string;
  readonly name: string;
  readonly version: string;
  readonly dependencies: readonly (readonly [name: string, range: string])[];
  readonly info: Dict;
  readonly isBuilt: boolean;
}

export function readCollection(folder: string): CollectionFolder | undefined {
  const path = ['MANIFEST.json', 'galaxy.yml'].map((name) => join(folder, name)).find((file) => statOf(file));
  if (!path) return undefined;
  const isBuilt = path.endsWith('.json');
  const data = parseData({ path, text: decodeText(readLocalFile(path)) });
  const info = isBuilt && isDict(data) ? data.get('collection_info') : data;
  const name = isDict(info) ? `${textAt(info, 'namespace') ?? ''}.${textAt(info, 'name') ?? ''}` : '';
  if (!isDict(info) || !COLLECTION_NAME.test(name))
    throw new PlayError(`Its ${basename(path)} needs a namespace and a name, of letters, digits and underscores.`);
  const needed = info.get('dependencies');
  const dependencies = isDict(needed)
    ? [...needed].map(([key, range]) => [toText(key), toText(range ?? '*')] as const)
    : [];
  return { folder, name, version: textAt(info, 'version') ?? '*', dependencies, info, isBuilt };
}

/** The collection in a folder, or else those in the folders just below it. */
export function collectionsIn(folder: string): CollectionFolder[] {
  const own = readCollection(folder);
  if (own || !isFolder(folder)) return own ? [own] : [];
  return readdirSync(folder).flatMap((name) => readCollection(join(folder, name)) ?? []);
}

function fileEntry(folder: string, name: string): Value {
  const hasContent = isFile(join(folder, name));
  const checksum = hasContent ? hash('sha256', readFileSync(join(folder, name))) : null;
  return toDict({
    name,
    ftype: hasContent ? 'file' : 'dir',
    chksum_type: hasContent ? 'sha256' : null,
    chksum_sha256: checksum,
    format: 1,
  });
}

/** Copies a collection into a new folder. A source is built on the way, as ansible-galaxy expects to find it. */
export function writeCollection({ folder, name, info, isBuilt }: CollectionFolder, destination: string): void {
  if (isBuilt) return void copyFolder(folder, destination, (path) => path === '.git');
  if (info.get('manifest'))
    throw new PlayError(`play does not build ${name}, whose galaxy.yml has a 'manifest'.`, {
      hint: 'Install its built archive.',
    });
  const ignored = [info.get('build_ignore') ?? []].flat().map(toText);
  const patterns = [...NEVER_BUILT, `${name.replace('.', '-')}-*.tar.gz`, ...ignored].map((pattern) =>
    compileWildcard(pattern),
  );
  const copied = copyFolder(
    folder,
    destination,
    (path) => TOOL_FOLDERS.has(basename(path)) || patterns.some((matches) => matches(path)),
  );
  const write = (file: string, content: Dict): void =>
    writeFileSync(join(destination, file), dumpJson(content, { indent: 1 }));
  write('FILES.json', toDict({ files: ['.', ...copied].map((path) => fileEntry(destination, path)), format: 1 }));
  const described: Dict = new Map([...info, ['dependencies', info.get('dependencies') ?? new Map()]]);
  described.delete('build_ignore');
  write(
    'MANIFEST.json',
    toDict({ collection_info: described, file_manifest_file: fileEntry(destination, 'FILES.json'), format: 1 }),
  );
}
