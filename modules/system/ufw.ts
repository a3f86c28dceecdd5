import {
  arg,
  type ArgumentsOf,
  type Argv,
  defineModule,
  type Host,
  type Result,
  TaskFailure,
} from '../../engine/module/index.js';
import { commandLine, lines, rehearsed } from '../../engine/module/programs.js';
import { admin, printedBy } from './parts/admin.js';
import { flag, when } from './parts/text.js';

const args = {
  state: arg.choice(
    ['disabled', 'enabled', 'reloaded', 'reset'],
    'Turn the firewall on or off, reload it, or reset it.',
  ),
  default: arg.choice(['allow', 'deny', 'reject'], 'What happens to traffic in `direction` that no rule matches.', {
    aliases: ['policy'],
  }),
  logging: arg.choice(['on', 'off', 'low', 'medium', 'high', 'full'], 'How much to log.'),
  rule: arg.choice(['allow', 'deny', 'limit', 'reject'], 'Add a rule that does this.'),
  delete: arg.bool('Remove the rule instead.', { default: false }),
  direction: arg.choice(
    ['in', 'incoming', 'out', 'outgoing', 'routed'],
    'The traffic that the rule or default is about.',
  ),
  route: arg.bool('The rule is about forwarded traffic.', { default: false }),
  insert: arg.int('Position of the new rule.'),
  insert_relative_to: arg.choice(
    ['first-ipv4', 'first-ipv6', 'last-ipv4', 'last-ipv6', 'zero'],
    'Where `insert` counts from.',
    { default: 'zero' },
  ),
  interface: arg.str('Interface, in `direction`.', { aliases: ['if'] }),
  interface_in: arg.str('Interface on which traffic comes.', { aliases: ['if_in'] }),
  interface_out: arg.str('Interface by which traffic leaves.', { aliases: ['if_out'] }),
  from_ip: arg.str('Source address.', { default: 'any', aliases: ['from', 'src'] }),
  from_port: arg.str('Source port.'),
  to_ip: arg.str('Destination address.', { default: 'any', aliases: ['dest', 'to'] }),
  to_port: arg.str('Destination port.', { aliases: ['port'] }),
  proto: arg.choice(['any', 'tcp', 'udp', 'ipv6', 'esp', 'ah', 'gre', 'igmp', 'vrrp'], 'Protocol.', {
    aliases: ['protocol'],
  }),
  name: arg.str('An application profile, such as `OpenSSH`.', { aliases: ['app'] }),
  log: arg.bool('Log new connections that match.', { default: false }),
  comment: arg.str('A comment on the rule.'),
};

type Args = ArgumentsOf<typeof args>;

const STATUS = ['ufw', 'status', 'verbose'];
/** The stored rules, which `status` does not show while the firewall is off. */
const RULES = { script: `grep -hs '^### tuple' /etc/ufw/user*.rules /lib/ufw/user*.rules /var/lib/ufw/user*.rules; :` };

async function position(
  { insert, insert_relative_to: origin, delete: isDeleted }: Args,
  host: Host,
): Promise<number | undefined> {
  if (insert === undefined || isDeleted) return undefined;
  if (origin === 'zero') return insert;
  const rules = lines(await printedBy(host, ['ufw', 'status', 'numbered'])).filter((line) => /^\[ *\d+\]/.test(line));
  const ipv4 = rules.filter((line) => !line.includes('(v6)')).length;
  const lastIpv6 = Math.max(rules.length, ipv4 + 1);
  const at =
    insert + { 'first-ipv4': 1, 'last-ipv4': ipv4 || 1, 'first-ipv6': ipv4 + 1, 'last-ipv6': lastIpv6 }[origin];
  return at > rules.length ? undefined : at;
}

async function ruleWords(wanted: Args, rule: string, host: Host): Promise<string[]> {
  const { direction, interface_in, interface_out } = wanted;
  if (direction && direction !== 'in' && direction !== 'out') {
    throw new TaskFailure('For rules, direction must be one of "in" and "out", or direction must not be specified.');
  }
  if (interface_in && interface_out && !wanted.route)
    throw new TaskFailure('Only route rules can combine interface_in and interface_out');
  const given = (name: string, value: string | undefined): string[] => flag(name, value || undefined);
  return [
    when(wanted.route, 'route'),
    when(wanted.delete, 'delete'),
    flag('insert', await position(wanted, host)),
    [rule, ...(direction ? [direction] : []), ...given('on', wanted.interface)],
    interface_in ? ['in', 'on', interface_in] : [],
    interface_out ? ['out', 'on', interface_out] : [],
    when(wanted.log, 'log'),
    [...given('from', wanted.from_ip), ...given('port', wanted.from_port)],
    [...given('to', wanted.to_ip), ...given('port', wanted.to_port)],
    [...given('proto', wanted.proto), ...given('app', wanted.name), ...given('comment', wanted.comment)],
  ].flat();
}

function settingCommands({ state, default: policy, direction, logging }: Args): Argv[] {
  if (policy && (direction === 'in' || direction === 'out')) {
    throw new TaskFailure(
      'For default, direction must be one of "outgoing", "incoming" and "routed", or direction must not be specified.',
    );
  }
  return [
    state && ['ufw', '-f', { enabled: 'enable', disabled: 'disable', reloaded: 'reload', reset: 'reset' }[state]],
    policy && ['ufw', 'default', policy, ...(direction ? [direction] : [])],
    logging && ['ufw', 'logging', logging],
  ].filter((command) => command !== undefined);
}

function changesLogging({ logging }: Args, status: string): boolean {
  const [, onOrOff, level] = /^Logging: (on|off)(?: \((\w+)\))?/m.exec(status) ?? [];
  return logging !== undefined && logging !== onOrOff && logging !== level;
}

function changesSettings(wanted: Args, status: string): boolean {
  const { state, default: policy, direction = 'incoming' } = wanted;
  const current = status.includes('Status: active') ? 'enabled' : 'disabled';
  const hasPolicy = [policy, 'disabled'].some((word) => status.includes(`${word} (${direction})`));
  return (
    (state !== undefined && state !== current) || (policy !== undefined && !hasPolicy) || changesLogging(wanted, status)
  );
}

/** A dry run prints the rules as they would be, but only for the address families that it would rewrite. */
function changesRules(stored: string, trial: string): boolean {
  const rules = (text: string): string[] => lines(text).filter((line) => line.startsWith('### tuple'));
  // The seventh word is the destination address.
  const isRewritten = (rule: string): boolean => trial.includes(rule.split(' ')[6]?.includes(':') ? ':ufw6-' : ':ufw-');
  return rules(stored).filter(isRewritten).sort().join() !== rules(trial).sort().join();
}

async function predict(wanted: Args, rule: Argv | undefined, host: Host): Promise<Result> {
  const [status, stored, trial] = await Promise.all([
    printedBy(host, STATUS),
    host.run(RULES),
    rule ? printedBy(host, ['ufw', '--dry-run', ...rule]) : '',
  ]);
  return { changed: changesRules(stored.stdout, trial) || changesSettings(wanted, status) };
}

/** ufw itself skips what is already so. What changed shows in its state before and after. */
async function run(wanted: Args, commands: readonly Argv[], host: Host): Promise<Result> {
  // A rule shows among the stored ones, which saves starting ufw once.
  const before = settingCommands(wanted).length > 0 ? [admin(STATUS), RULES] : [RULES];
  const outputs = await host.runUntilFailure([
    ...before,
    ...commands.map((command) => admin(command)),
    admin(STATUS),
    RULES,
  ]);
  const printed = outputs.map(({ stdout }) => stdout);
  const { rc, stdout, stderr } = outputs.at(-1)!;
  if (rc !== 0) throw new TaskFailure(stderr || stdout);
  const changed =
    printed.slice(0, before.length).join() !== printed.slice(-before.length).join() ||
    changesLogging(wanted, printed[0]!);
  return { changed, msg: printed.at(-2)!.trimEnd() };
}

export default defineModule({
  name: 'community.general.ufw',
  summary: 'Manage the Uncomplicated Firewall: its state, defaults, logging and rules.',
  notes: ['`commands` in the result lists only the commands that may change something.'],
  args,
  exclusive: [
    ['name', 'proto', 'logging'],
    ['direction', 'interface_in'],
    ['direction', 'interface_out'],
  ],
  requiredOneOf: [['state', 'default', 'rule', 'logging']],
  requiredBy: { interface: ['direction'] },
  examples: [
    { rule: 'allow', port: '22', proto: 'tcp' },
    { state: 'enabled', policy: 'deny' },
  ],
  lock: () => 'ufw',
  async plan(wanted, host, task) {
    const rule = wanted.rule && (await ruleWords(wanted, wanted.rule, host));
    const commands = [...settingCommands(wanted), ...(rule ? [['ufw', ...rule]] : [])];
    const plan = await rehearsed(task, () => (task.check ? predict(wanted, rule, host) : run(wanted, commands, host)));
    return { ...plan, result: { commands: commands.map(commandLine) } };
  },
});
