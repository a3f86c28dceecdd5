import { posix } from 'node:path';
import {
  attributeChanges,
  fileArgs,
  fileKeys,
  folderSteps,
  followLink,
  inspect,
  operand,
  refusal,
  requireAccounts,
  stateOf,
  type Walk,
  walk,
} from '../../engine/module/files/index.js';
import {
  arg,
  type ArgumentsOf,
  defineModule,
  type FileStat,
  type Host,
  type Plan,
  type Step,
  type Task,
  TaskFailure,
} from '../../engine/module/index.js';
import { linkSource, planHardLink, planSymbolicLink } from './parts/file-links.js';
import { planOf, settle, type Situation, stateChange, timeChange } from './parts/file-state.js';
import { wantedTime } from './parts/file-times.js';
import { settleTree } from './parts/file-tree.js';

const TIME_FORMAT = '%Y%m%d%H%M.%S';

const args = {
  path: arg.path('The path to manage.', { required: true, aliases: ['dest', 'name'] }),
  state: arg.choice(
    ['absent', 'directory', 'file', 'hard', 'link', 'touch'],
    'What should be there. `file` never creates one. The default is what is there now.',
  ),
  src: arg.path('What a link points to.'),
  force: arg.bool('Make a link even if src is missing, or a file is in the way.', { default: false }),
  follow: arg.bool('Set attributes on what a link points to.', { default: true }),
  recurse: arg.bool('Set attributes on all that a folder holds.', { default: false }),
  modification_time: arg.str('A time, now or preserve. The default is now for touch, and otherwise preserve.'),
  modification_time_format: arg.str('How modification_time is written, for strptime.', { default: TIME_FORMAT }),
  access_time: arg.str('Like modification_time.'),
  access_time_format: arg.str('How access_time is written, for strptime.', { default: TIME_FORMAT }),
  ...fileArgs,
};
type Args = ArgumentsOf<typeof args>;

async function planAbsent(path: string, host: Host, task: Task): Promise<Plan> {
  // With a last slash, rm would empty the folder that a link points to.
  const entry = path.replace(/(?<=[^/])\/+$/, '');
  const [stat, asNamed] = await Promise.all([host.stat(entry), entry === path || host.stat(path)]);
  if (!stat || !asNamed) return { result: { path, state: 'absent' } };
  if (posix.normalize(entry) === '/') {
    throw new TaskFailure(
      'Refusing to remove the root folder.',
      { path },
      { hint: 'Is a variable in the path empty?' },
    );
  }
  const entries = task.diff && stat.type === 'directory' ? (await walk(host, entry)).entries : undefined;
  const listed = (folders: boolean): string[] | undefined =>
    entries?.filter((each) => (each.stat.type === 'directory') === folders).map((each) => each.path);
  const path_content = entries && { directories: listed(true), files: listed(false) };
  const remove: Step = {
    argv: ['rm', '-rf', operand(entry)],
    onFailure: ({ stderr }) => ({
      path,
      ...fileKeys({ stat }),
      msg: `${stat.type === 'directory' ? 'rmtree failed:' : 'Unlinking failed.'} ${stderr.trim()}`,
    }),
  };
  return {
    steps: [remove],
    diff: { before: { path, state: stateOf(stat), path_content }, after: { path, state: 'absent' } },
    result: { path, state: 'absent', ...(task.check && fileKeys({ stat })) },
  };
}

async function planDirectory(situation: Situation, tree: Walk | undefined): Promise<Plan> {
  const { target, given, task } = situation;
  const { path, stat } = target;
  if (stat && stat.type !== 'directory') throw refusal(`${path} already exists as a ${stateOf(stat)}`, target);
  if (stat) {
    const own = settle(situation, target);
    return planOf(situation, target, tree ? [...own, await settleTree(situation, tree)] : own, { path });
  }
  const make = stateChange(target, 'directory', folderSteps(target, given));
  if (task.check) return planOf(situation, target, [make], { path });
  requireAccounts(target, given);
  const { before, after } = attributeChanges(target, given, true);
  return planOf(situation, target, [make, { steps: [], before, after }, timeChange(situation, target)], { path });
}

function planRegularFile(situation: Situation): Plan {
  const { target } = situation;
  const { path } = target;
  const state = stateOf(target.stat);
  if (state === 'file' || state === 'hard') return planOf(situation, target, settle(situation, target), { path });
  throw refusal(`file (${path}) is ${state}, cannot continue`, target, { path, state });
}

function planTouch(situation: Situation, own: FileStat | undefined): Plan {
  const { target } = situation;
  const { path } = target;
  const create: Step = {
    script: 'true >>"$1"',
    args: [path],
    onFailure: ({ stderr }) => ({ path, msg: `Error, could not touch target: ${stderr.split(': ').at(-1)?.trim()}` }),
  };
  const changes = [stateChange(target, 'touch', target.stat ? [] : [create]), ...settle(situation, target)];
  return planOf(situation, { ...target, stat: own }, changes, { dest: path });
}

/** Reads all that the wanted state needs to know, in one round trip. */
async function look(given: Args, host: Host, task: Task): Promise<[Situation, pointee: Situation['target']]> {
  const { path, state, src } = given;
  const linking = state === 'link' || state === 'hard';
  const identity = await host.identity();
  const usual = state === 'touch' ? 'now' : 'preserve';
  const pointeePath = src === undefined ? path : state === 'link' ? linkSource(path, src) : src;
  const [target, pointee, link, atime, mtime] = await Promise.all([
    inspect(host, identity, path, { ...given, follow: given.follow && !linking }),
    linking ? inspect(host, identity, pointeePath, { ...given, follow: true }) : undefined,
    followLink(host, path),
    wantedTime(host, given.access_time ?? usual, given.access_time_format),
    wantedTime(host, given.modification_time ?? usual, given.modification_time_format),
  ]);
  return [{ host, task, given, target, link, times: { atime, mtime } }, pointee ?? target];
}

async function plan(given: Args, host: Host, task: Task): Promise<Plan> {
  const { path, src, recurse, follow } = given;
  if (given.state === 'absent' && !recurse) return planAbsent(path, host, task);
  const [[situation, pointee], tree, own] = await Promise.all([
    look(given, host, task),
    recurse ? walk(host, path) : undefined,
    given.state === 'touch' ? host.identity().then(() => host.stat(path)) : undefined,
  ]);
  const { target, link } = situation;
  if (!given.state && link) return plan({ ...given, state: 'link' }, host, task);
  const state = given.state ?? (target.stat ? stateOf(target.stat) : recurse ? 'directory' : 'file');
  if (recurse && state !== 'directory') throw refusal("recurse option requires state to be 'directory'", target);
  if (state === 'link') return planSymbolicLink(situation, pointee);
  if (state === 'hard') return planHardLink(situation, pointee);
  if (src) throw refusal("src option requires state to be 'link' or 'hard'", target);
  if (state === 'touch') return planTouch(situation, own);
  const resolved = link && follow ? { ...situation, target: { ...target, path: link.real } } : situation;
  return state === 'directory' ? planDirectory(resolved, tree) : planRegularFile(resolved);
}

export default defineModule({
  name: 'ansible.builtin.file',
  summary: 'Make or remove folders and links, and set the owner, mode and times of a path.',
  notes: [
    'SELinux labels are set with chcon, and were not tested on a host that enforces them.',
    'The file modules were tested with GNU and BusyBox utilities, not with those of BSD or macOS.',
    '`touch` creates what a dangling link points to, and `directory` fails on a file named with a last slash. Ansible fails the first and passes the second.',
    'Results describe a link that leads nowhere, and a check shows the attributes that a new link or file would get. Ansible leaves these out.',
    'In a folder with a default ACL, the symbolic mode of a new folder starts from the umask, not from the ACL.',
    'A path in a folder that may not be read is a failure. Ansible takes it as absent.',
    'With attributes such as +i, a task is changed only if a flag changes; Ansible reports a change every time.',
  ],
  args,
  examples: [
    { path: '/srv/app', state: 'directory', owner: 'app', mode: '0750' },
    { path: '/etc/nginx/sites-enabled/app', src: '../sites-available/app', state: 'link' },
  ],
  lock: ({ path }) => path,
  plan,
});
