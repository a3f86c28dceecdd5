import { operand } from '../../engine/module/files/index.js';
import { arg, type ArgumentsOf, defineModule, type Result, TaskFailure } from '../../engine/module/index.js';
import { commandFailure, flags, lines, mustRun, requireProgram } from '../../engine/module/programs.js';

const KINDS = ['group', 'mask', 'other', 'user'] as const;

const args = {
  path: arg.path('The file or folder.', { required: true, aliases: ['name'] }),
  state: arg.choice(['absent', 'present', 'query'], 'Whether the entry should be there; query only reads.', {
    default: 'query',
  }),
  etype: arg.choice(KINDS, 'The kind of entry.'),
  entity: arg.str('The user or group that the entry is for.', { default: '' }),
  permissions: arg.str('The rights, from r, w, x and X.'),
  entry: arg.str('etype, entity and permissions in one, such as user:app:rw.'),
  default: arg.bool('The entry is one that new files in the folder inherit.', { default: false }),
  recursive: arg.bool('Apply it to all that the folder holds.', { default: false, aliases: ['recurse'] }),
  follow: arg.bool('Follow a link at path.', { default: true }),
  recalculate_mask: arg.choice(['default', 'mask', 'no_mask'], 'Whether setfacl works out the mask again.', {
    default: 'default',
  }),
  use_nfsv4_acls: arg.refused('play sets POSIX ACLs only; run nfs4_setfacl with command.', { default: false }),
};
type Args = ArgumentsOf<typeof args>;

function mistakeIn({
  state,
  entry,
  etype,
  entity,
  permissions,
  recalculate_mask,
  recursive,
}: Args): string | undefined {
  if (state === 'query' && recursive) return "'recursive' MUST NOT be set when 'state=query'.";
  if (state === 'query' && recalculate_mask !== 'default') {
    return "'recalculate_mask' MUST NOT be set to 'mask' or 'no_mask' when 'state=query'.";
  }
  if (!entry) {
    if (state === 'absent' && permissions) return "'permissions' MUST NOT be set when 'state=absent'.";
    if (state === 'absent' && !entity) return "'entity' MUST be set when 'state=absent'.";
    return state !== 'query' && !etype ? `'etype' MUST be set when 'state=${state}'.` : undefined;
  }
  if (etype || entity || permissions) return "'entry' MUST NOT be set when 'entity', 'etype' or 'permissions' are set.";
  if (state === 'query') return "'entry' MUST NOT be set when 'state=query'.";
  const least = state === 'present' ? 3 : 2;
  if ([least, least + 1].includes(entry.split(':').length)) return undefined;
  return `'entry' MUST have ${least} or ${least + 1} sections divided by ':' when 'state=${state}'.`;
}

function entryOf(given: Args): { text: string; inherited: boolean } {
  const parts = given.entry?.split(':') ?? [given.etype, given.entity, given.permissions];
  const marked = /^d/i.test(parts[0] ?? '');
  const [kind = '', entity, permissions] = parts.slice(marked ? 1 : 0);
  const etype = KINDS.find((name) => name[0] === kind[0]) ?? kind;
  const text = [etype, entity, ...(permissions && given.state === 'present' ? [permissions] : [])].join(':');
  return { text, inherited: marked || given.default };
}

export default defineModule({
  name: 'ansible.posix.acl',
  summary: "Read or set an entry of a file's access control list.",
  notes: ['The host needs getfacl and setfacl, as Linux has them.'],
  args,
  examples: [{ path: '/srv/app', etype: 'group', entity: 'ops', permissions: 'rX', recursive: true, state: 'present' }],
  lock: ({ path }) => path,
  async plan(given, host, task) {
    const { path, state, recalculate_mask: mask } = given;
    const mistake = mistakeIn(given);
    if (mistake) throw new TaskFailure(mistake);
    const { text, inherited } = entryOf(given);
    const scope = flags({ '-d': inherited, '--recursive': given.recursive, '--physical': !given.follow });
    const masking = flags({ '--mask': mask === 'mask', '--no-mask': mask === 'no_mask' });
    const change = [...scope, ...masking, state === 'present' ? '-m' : '-x', text, operand(path)];
    const read = async (): Promise<Result> => {
      const { stdout } = await mustRun(host, ['getfacl', '--absolute-names', '--omit-header', ...scope, operand(path)]);
      return { acl: stdout.trim() ? stdout.trim().split('\n') : [] };
    };
    const reading = read();
    const [stat, , trial] = await Promise.all([
      host.stat(path, { follow: true }),
      requireProgram(host, 'getfacl'),
      state === 'query' ? undefined : host.run(['setfacl', '--test', ...change]),
      reading.catch(() => undefined),
    ]);
    if (!stat) throw new TaskFailure('Path not found or not accessible.');
    if (trial?.rc) throw commandFailure(['setfacl', '--test', ...change], trial);
    const before = await reading;
    // `--test` prints `*,*` for a file whose two lists would stay as they are.
    const differs = lines(trial?.stdout ?? '').some((line) => !line.endsWith('*,*'));
    return {
      steps: differs ? [['setfacl', ...change]] : [],
      diff: differs && task.diff ? { prepared: trial?.stdout } : undefined,
      result: { ...before, msg: trial ? `${text} is ${state}` : 'current acl' },
      observe: read,
    };
  },
});
