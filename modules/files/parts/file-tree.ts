import {
  attributeStepsForAll,
  type Entry,
  followLink,
  inBatches,
  targetsOf,
  type Walk,
  walk,
} from '../../../engine/module/files/index.js';
import { TaskFailure } from '../../../engine/module/index.js';
import type { Change, Situation } from './file-state.js';
import { timesDiffer, timeSteps } from './file-times.js';

type Found = Pick<Entry, 'path' | 'stat'>;

/** What is under a folder and, with `follow`, at the end of its links; each once. */
async function everythingUnder(
  situation: Situation,
  folder: string,
  found: Map<string, Found>,
  walked?: Walk,
): Promise<void> {
  const { host, given } = situation;
  const add = (entry: Found): boolean => {
    const key = `${entry.stat.device}:${entry.stat.inode}`;
    return !found.has(key) && Boolean(found.set(key, entry));
  };
  const { entries, errors } = walked ?? (await walk(host, folder));
  if (errors[0]) throw new TaskFailure(`Could not read all of ${folder}: ${errors[0]}`, { path: given.path });
  const links = entries.filter(add).filter(({ stat }) => given.follow && stat.type === 'link');
  const ends = await Promise.all(
    links.map(({ path }) => Promise.all([followLink(host, path), host.stat(path, { follow: true })])),
  );
  for (const [link, stat] of ends) {
    if (!link || !stat || !add({ path: link.real, stat })) continue;
    if (stat.type === 'directory') await everythingUnder(situation, link.real, found);
  }
}

/** Gives all that is under the target folder the wanted owner, mode and times. */
export async function settleTree(situation: Situation, walked: Walk): Promise<Change> {
  const { host, given, target, times } = situation;
  const found = new Map<string, Found>();
  await everythingUnder(situation, target.path, found, walked);
  const entries = [...found.values()];
  const stale = entries.filter(({ stat }) => stat.type !== 'link' && timesDiffer(stat, times)).map(({ path }) => path);
  return {
    steps: [
      ...attributeStepsForAll(await targetsOf(host, entries, target, given), given),
      ...inBatches(stale).flatMap((paths) => timeSteps(paths, times)),
    ],
  };
}
