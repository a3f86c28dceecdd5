import { arg, type ArgumentsOf, defineModule, TaskFailure } from '../../engine/module/index.js';
import { linesDiff, planLines } from './parts/edit-lines.js';
import { checkOneLine, words } from './parts/text.js';

const ITEMS = [
  'core',
  'data',
  'fsize',
  'memlock',
  'nofile',
  'rss',
  'stack',
  'cpu',
  'nproc',
  'as',
  'maxlogins',
  'maxsyslogins',
  'priority',
  'locks',
  'sigpending',
  'msgqueue',
  'nice',
  'rtprio',
  'chroot',
] as const;

const args = {
  domain: arg.str('Whom it applies to: a user, `@group`, `*` or a range of ids.', { required: true }),
  limit_type: arg.choice(['hard', 'soft', '-'], 'Which limit; `-` is both.', { required: true }),
  limit_item: arg.choice(ITEMS, 'What is limited.', { required: true }),
  value: arg.str('A number, or `unlimited`.', { required: true }),
  use_min: arg.bool('Keep a lower value that is already there.', { default: false }),
  use_max: arg.bool('Keep a higher value that is already there.', { default: false }),
  dest: arg.str('The file.', { default: '/etc/security/limits.conf' }),
  comment: arg.str('A comment for the line.', { default: '' }),
  backup: arg.bool('Keep the old file under a dated name.', { default: false }),
};

type Args = ArgumentsOf<typeof args>;

const UNLIMITED = ['unlimited', 'infinity', '-1'];

function isPriority({ limit_item }: Args): boolean {
  return limit_item === 'nice' || limit_item === 'priority';
}

function checkArguments(wanted: Args): void {
  const { value, limit_item, domain, comment } = wanted;
  checkOneLine({ domain, comment, value });
  if (wanted.use_min && wanted.use_max) throw new TaskFailure('Cannot use use_min and use_max at the same time.');
  const isValid = isPriority(wanted)
    ? /^-?\d+$/.test(value) && Number(value) >= -20 && Number(value) <= 19
    : /^\d+$/.test(value) || UNLIMITED.includes(value) || limit_item === 'chroot';
  const allowed = isPriority(wanted) ? 'a number from -20 to 19' : `a whole number or one of ${UNLIMITED.join(', ')}`;
  if (!isValid)
    throw new TaskFailure(`Value of '${value}' for item '${limit_item}' is invalid. It must be ${allowed}.`);
}

function keeps(wanted: Args, current: string): boolean {
  const size = (value: string): number => (UNLIMITED.includes(value) && !isPriority(wanted) ? Infinity : Number(value));
  if (wanted.use_max) return size(current) >= size(wanted.value);
  return wanted.use_min ? size(current) <= size(wanted.value) : current === wanted.value;
}

export default defineModule({
  name: 'community.general.pam_limits',
  summary: 'Keep a resource limit in limits.conf.',
  notes: ['A changed line keeps only its own comment, and an unchanged file is not written again.'],
  args,
  examples: [{ domain: 'postgres', limit_type: 'soft', limit_item: 'nofile', value: '65536' }],
  lock: ({ dest }) => dest,
  async plan(wanted, host, task) {
    checkArguments(wanted);
    const subject = [wanted.domain, wanted.limit_type, wanted.limit_item].join('\t');
    const lineWith = (comment: string): string => `${subject}\t${wanted.value}${comment && `\t#${comment}`}`;
    let final: string | undefined;
    const plan = await planLines(host, task, { path: wanted.dest, backup: wanted.backup }, (old) => {
      const edited = old.map((line) => {
        const [setting, ...comment] = line.split('#');
        const fields = words(setting);
        if (fields.length !== 4 || fields.slice(0, 3).join('\t') !== subject) return line;
        return (final = keeps(wanted, fields[3]!) ? line : lineWith(wanted.comment || comment.join('#')));
      });
      return final === undefined ? [...edited, (final = lineWith(wanted.comment))] : edited;
    });
    const diff = linesDiff(plan);
    return { steps: plan.steps, diff, result: { msg: `${final ?? ''}\n`, diff, backup_file: plan.backupFile } };
  },
});
