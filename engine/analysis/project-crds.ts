import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseManifests } from '../kube/manifest.js';
import type { KubeObject } from '../kube/objects.js';
import { decodeText } from '../values/text.js';

/** A playbook may lie in a home folder, or in /. */
const MOST_FOLDERS = 5000;

/** Whatever cannot be read is not a CRD that a task could apply as it is. */
function orNothing<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch {
    return [];
  }
}

function objectsIfCrd(path: string): KubeObject[] {
  const bytes = readFileSync(path);
  return bytes.includes('CustomResourceDefinition')
    ? parseManifests({ path, text: decodeText(bytes) }).map(({ object }) => object)
    : [];
}

/** The objects of every YAML or JSON file under `roots` that holds a CRD, nearest first. */
export function projectCrds(roots: Iterable<string>): KubeObject[] {
  const folders = new Set(roots);
  const found: KubeObject[][] = [];
  for (const folder of folders) {
    for (const entry of orNothing(() => readdirSync(folder, { withFileTypes: true }))) {
      const path = join(folder, entry.name);
      if (/^\.|^node_modules$/.test(entry.name)) continue;
      if (entry.isDirectory() && folders.size < MOST_FOLDERS) folders.add(path);
      else if (entry.isFile() && /\.(ya?ml|json)$/.test(path)) found.push(orNothing(() => objectsIfCrd(path)));
    }
  }
  return found.flat();
}
