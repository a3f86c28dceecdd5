import { lstatSync, type Stats, statSync } from 'node:fs';
import { PlayError } from '../../values/errors.js';
import { readLocalFile } from '../../values/local-files.js';
import type { Value } from '../../values/model.js';
import { requireText } from '../../values/python-strings.js';
import { contains } from '../../values/python.js';
import { isVault } from '../../values/vault-cipher.js';
import { isOn } from '../filters/support.js';
import { splitUrl } from '../filters/urls.js';
import { defineTest, type Test } from '../library.js';
import { named } from './comparisons.js';
import { simpleTest } from './kinds.js';

/** A path that cannot be looked at, for whatever reason, does not exist. */
function look(path: Value, stat: (path: string) => Stats = statSync): Stats | undefined {
  const text = requireText(path);
  try {
    return stat(text);
  } catch {
    return undefined;
  }
}

function fileTest(summary: string, holds: (path: Value) => boolean | undefined): Test {
  return defineTest({ summary, hasEffects: true, run: (path) => holds(path) ?? false });
}

function isMount(path: Value): boolean {
  const [own, parent] = [look(path, lstatSync), look(`${requireText(path)}/..`)];
  return !!own && !!parent && !own.isSymbolicLink() && (own.dev !== parent.dev || own.ino === parent.ino);
}

const sameFile = defineTest({
  summary: 'Is the same file on the controller as another path.',
  parameters: ['f2'],
  hasEffects: true,
  run(path, [other]) {
    const [a, b] = [look(path), look(other)];
    if (!a || !b) throw new PlayError(`No such file or directory: '${requireText(a ? other : path)}'`);
    return a.dev === b.dev && a.ino === b.ino;
  },
});

function isUri(value: Value, schemes: Value = null): boolean {
  return typeof value === 'string' && (!isOn(schemes) || contains(schemes, splitUrl(value).get('scheme')!));
}

export const PLACE_TESTS = {
  vaulted_file: fileTest('Is an encrypted file on the controller.', (path) =>
    isVault(readLocalFile(requireText(path))),
  ),
  exists: fileTest('Exists on the controller.', (path) => look(path) !== undefined),
  link_exists: fileTest(
    'Exists on the controller, if only as a broken link.',
    (path) => look(path, lstatSync) !== undefined,
  ),
  ...named(
    ['file', 'is_file'],
    fileTest('Is a file on the controller.', (path) => look(path)?.isFile()),
  ),
  ...named(
    ['directory', 'is_dir'],
    fileTest('Is a folder on the controller.', (path) => look(path)?.isDirectory()),
  ),
  ...named(
    ['link', 'is_link'],
    fileTest('Is a symbolic link on the controller.', (path) => look(path, lstatSync)?.isSymbolicLink()),
  ),
  ...named(['mount', 'is_mount'], fileTest('Is a mount point on the controller.', isMount)),
  ...named(['same_file', 'is_same_file'], sameFile),
  ...named(
    ['abs', 'is_abs'],
    simpleTest('Is an absolute path.', (path) => requireText(path).startsWith('/')),
  ),
  uri: defineTest({
    summary: 'Is a URI, with one of the schemes if any are given.',
    parameters: ['schemes?'],
    run: (value, [schemes]) => isUri(value, schemes),
  }),
  url: defineTest({
    summary: 'Is a URI that names a host or a file.',
    parameters: ['schemes?'],
    run(value, [schemes]) {
      if (!isUri(value, schemes)) return false;
      const parts = splitUrl(requireText(value));
      return parts.get('netloc') !== '' || parts.get('scheme') === 'file';
    },
  }),
  urn: simpleTest('Is a URN.', (value) => isUri(value, ['urn'])),
};
