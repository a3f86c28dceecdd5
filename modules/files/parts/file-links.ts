import { posix } from 'node:path';
import {
  attributeSteps,
  inspect,
  operand,
  refusal,
  stateOf,
  type Target,
  within,
} from '../../../engine/module/files/index.js';
import { type FileStat, type Plan, type Step, TaskFailure } from '../../../engine/module/index.js';
import { type Change, planOf, settle, type Situation, stateChange } from './file-state.js';

/** Where a link's `src` lies, as seen from the working folder. */
export function linkSource(path: string, src: string): string {
  return src.startsWith('/') || !path.includes('/') ? src : within(posix.dirname(path), src);
}

function linking(flags: string, src: string, path: string): Step {
  return {
    argv: ['ln', flags, '--', src, path],
    onFailure: ({ stderr }) => ({ path, msg: `Error while linking: ${stderr.trim()}` }),
  };
}

async function replaceWithLink({ host, given, target, link }: Situation, src: string): Promise<Change> {
  const { path, stat } = target;
  const step = linking('-sfn', src, path);
  if (link) return link.text === src ? { steps: [] } : { steps: [step], before: { src: link.text }, after: { src } };
  if (stat && !given.force) throw refusal(`refusing to convert from ${stateOf(stat)} to symlink for ${path}`, target);
  if (stat?.type !== 'directory') return stateChange(target, 'link', [step]);
  if ((await host.run(['ls', '-A', operand(path)])).stdout) {
    throw refusal(`the directory ${path} is not empty, refusing to convert it`, target);
  }
  return stateChange(target, 'link', [['rmdir', operand(path)], step]);
}

/** `pointee` is what the link will point to. */
export async function planSymbolicLink(situation: Situation, pointee: Target): Promise<Plan> {
  const { given, target, link, task } = situation;
  const { path, follow, force } = given;
  const src = given.src ?? (follow && pointee.stat ? link?.text : undefined);
  if (src === undefined && !link) throw new TaskFailure('src is required for creating new symlinks');
  if (src !== undefined && !pointee.stat && !force) {
    const msg = `src file does not exist, use 'force=yes' if you really want to create the link: ${pointee.path}`;
    throw refusal(msg, target, { path, src });
  }
  const relink = src === undefined ? { steps: [] } : await replaceWithLink(situation, src);
  const result = { dest: path, src: src ?? null };
  if (task.check && !target.stat) return planOf(situation, target, [relink], result);
  if (follow && !pointee.stat && (given.mode ?? given.owner ?? given.group) !== undefined) {
    task.warn(`${path} points to nothing, so no attributes were set. With follow: false they go on the link itself.`);
  }
  const { uid, gid } = target.identity;
  const fresh = relink.steps.length > 0 ? ({ uid, gid, type: 'link', mode: 0o777, links: 1 } as FileStat) : target.stat;
  const subject = follow ? pointee : { ...target, stat: fresh };
  const changes = [relink, ...(subject.stat ? settle(situation, { ...subject, path }) : [])];
  // In a setgid folder, a new link does not start with its maker's group.
  if (!follow && fresh !== target.stat && target.gid === gid) changes.push({ steps: attributeSteps([path], { gid }) });
  // Ansible does not describe a link that leads nowhere. A check describes the file that is still there.
  if (!pointee.stat && (link || !task.check))
    return { ...planOf(situation, { ...target, stat: undefined }, changes, result), observe: undefined };
  return planOf(situation, target, changes, result);
}

/** `source` is what is at `src`. */
export async function planHardLink(situation: Situation, source: Target): Promise<Plan> {
  const { host, given } = situation;
  const { src, force } = given;
  let { target, link } = situation;
  const end = link ? await host.stat(target.path, { follow: true }) : target.stat;
  if (src !== undefined && end?.type === 'directory') {
    link = undefined;
    target = await inspect(host, target.identity, within(target.path, posix.basename(src)), {
      ...given,
      follow: false,
    });
  }
  const { path, stat } = target;
  const result = { dest: path, src: src ?? null };
  if (src === undefined && stateOf(stat) !== 'hard')
    throw new TaskFailure('src is required for creating new hardlinks');
  if (src !== undefined && !source.stat) throw refusal('src does not exist', target, result);
  if (src === undefined || (stat?.inode === source.stat?.inode && stat?.device === source.stat?.device)) {
    return planOf(situation, target, settle(situation, target), result);
  }
  if (stat && !link && !force) {
    throw refusal(
      `Cannot link, ${stat.links > 1 ? 'different hard link' : 'file'} exists at destination`,
      target,
      result,
    );
  }
  const changes = [stateChange(target, 'hard', [linking('-fn', src, path)])];
  if (link) changes.push({ steps: [], before: { src: link.text }, after: { src } });
  if (stat || !situation.task.check) changes.push(...settle(situation, { ...source, path }));
  return planOf(situation, target, changes, result);
}
