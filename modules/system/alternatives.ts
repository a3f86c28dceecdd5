import { arg, type ArgumentsOf, defineModule, type Diff, TaskFailure } from '../../engine/module/index.js';
import { lines, plainWord } from '../../engine/module/programs.js';
import { admin, query } from './parts/admin.js';
import { flag } from './parts/text.js';

const DEFAULT_PRIORITY = 50;

const args = {
  name: arg.str('Name of the group of alternatives, such as `editor`.', { required: true }),
  path: arg.path('The real program.'),
  family: arg.str('On the Red Hat family, the family that the alternative belongs to.'),
  link: arg.path('The link that points to the chosen program. Needed for a new group.'),
  priority: arg.int(`Its priority in automatic mode. A new one gets ${DEFAULT_PRIORITY}.`),
  state: arg.choice(
    ['present', 'selected', 'auto', 'absent'],
    '`selected` also chooses it; `auto` also lets priorities choose.',
    { default: 'selected' },
  ),
  subcommands: arg.list(
    arg.options(
      {
        name: arg.str('Name of the link.', { required: true }),
        path: arg.path('What it points to.', { required: true }),
        link: arg.path('Where it is.', { required: true }),
      },
      '',
    ),
    'Other links that follow the choice, such as a manual page.',
    { aliases: ['slaves'] },
  ),
};

type Args = ArgumentsOf<typeof args>;
type Subcommand = { name: string; path: string; link: string };

interface Group {
  readonly isManual: boolean;
  readonly chosen: string | undefined;
  readonly link: string | undefined;
  readonly members: Map<string, { priority: number; family: string | undefined; subcommands: Subcommand[] }>;
}

/** Reads `--display`, which both Debian's and Red Hat's tools have. Only Debian's says where the links are. */
function parseGroup(display: string, wanted: Args): Group {
  const links = new Map(
    [...display.matchAll(/^\s*(?:link|slave) (\S+) is (\/.*)$/gm)].map(([, name, link]) => [name, link]),
  );
  const members: Group['members'] = new Map();
  let subcommands: Subcommand[] = [];
  for (const line of lines(display)) {
    const [, member, family, priority] = /^(\/.*) - (?:family (\S+) )?priority (-?\d+)/.exec(line) ?? [];
    if (member) members.set(member, { priority: Number(priority), family, subcommands: (subcommands = []) });
    const [, name, path = ''] = /^\s+(?:slave|follower) (\S+): (\/.*)$/.exec(line) ?? [];
    const link = links.get(name) ?? wanted.subcommands?.find((given) => given.name === name)?.link;
    if (name && link) subcommands.push({ name, path, link });
  }
  const chosen = /link currently points to (.*)/.exec(display)?.[1];
  return { isManual: /manual mode|status is manual/.test(display), chosen, link: links.get(wanted.name), members };
}

function subcommandWords(subcommands: readonly Subcommand[]): string[] {
  return subcommands
    .toSorted((a, b) => a.name.localeCompare(b.name))
    .flatMap(({ link, name, path }) => ['--slave', link, name, path]);
}

type Change = readonly [message: string, ...words: string[]];

function installation(
  { name, link, family, priority, subcommands }: Args,
  path: string,
  group: Group,
  exists: boolean,
): Change[] {
  const old = group.members.get(path);
  const followers = subcommandWords(subcommands ?? old?.subcommands ?? []);
  const rank = priority ?? old?.priority ?? DEFAULT_PRIORITY;
  if (old?.priority === rank && followers.join() === subcommandWords(old.subcommands).join()) return [];
  if (!exists) throw new TaskFailure(`Specified path ${path} does not exist`);
  const place = link ?? group.link;
  if (!place)
    throw new TaskFailure('Needed to install the alternative, but unable to do so as we are missing the link');
  return [
    [
      `Install alternative '${path}' for '${name}'.`,
      '--install',
      place,
      name,
      path,
      `${rank}`,
      ...flag('--family', family),
      ...followers,
    ],
  ];
}

function changes(wanted: Args, group: Group, exists: boolean): Change[] {
  const { name, path, family, state } = wanted;
  if (state === 'absent') {
    return path && group.members.has(path)
      ? [[`Remove alternative '${path}' from '${name}'.`, '--remove', name, path]]
      : [];
  }
  const all = path ? installation(wanted, path, group, exists) : [];
  const choice = path ?? family!;
  const isChosen =
    group.chosen === path || (family !== undefined && group.members.get(group.chosen ?? '')?.family === family);
  if (state === 'selected' && !isChosen)
    all.push([`Set alternative '${choice}' for '${name}'.`, '--set', name, choice]);
  if (state === 'auto' && group.isManual) all.push([`Set alternative to auto for '${name}'.`, '--auto', name]);
  return all;
}

function difference(wanted: Args, group: Group, needed: readonly Change[]): Diff {
  const { path, family = null, priority, link = group.link } = wanted;
  const old = group.members.get(path ?? '');
  const does = (action: string): boolean => needed.some((change) => change[1] === action);
  const installed = { state: 'present', path, family, priority: priority ?? old?.priority ?? DEFAULT_PRIORITY, link };
  const unlisted = group.members.size > 0 ? { state: 'absent' } : {};
  return {
    before: old ? { state: 'present', path, priority: old.priority, link: group.link } : unlisted,
    after: {
      ...(does('--install') && installed),
      ...(does('--auto') && { state: 'present' }),
      ...(does('--set') && { state: 'selected' }),
      ...(does('--remove') && { state: 'absent' }),
    },
  };
}

export default defineModule({
  name: 'community.general.alternatives',
  summary: 'Register a program with update-alternatives, and choose it.',
  notes: ["Red Hat's variant of the tool, and so `family`, has not been tested on a real machine."],
  args,
  requiredOneOf: [['path', 'family']],
  examples: [{ name: 'editor', path: '/usr/bin/vim.basic' }],
  lock: ({ name }) => `/etc/alternatives/${name}`,
  async plan(wanted, host) {
    const [display, program] = await Promise.all([
      query(host, ['update-alternatives', '--display', plainWord(wanted.name, 'name')]),
      wanted.path && host.stat(wanted.path, { follow: true }),
    ]);
    const group = parseGroup(display.stdout, wanted);
    const needed = changes(wanted, group, Boolean(program));
    return {
      diff: difference(wanted, group, needed),
      result: { msg: needed.map(([message]) => message).join(' ') },
      steps: needed.map(([, ...words]) => admin(['update-alternatives', ...words])),
    };
  },
});
