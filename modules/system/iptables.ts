import { arg, type ArgumentsOf, defineModule, type Host, type Step } from '../../engine/module/index.js';
import { ruleArgs, ruleWords } from './firewalls/iptables-rule.js';
import { admin, printedBy, query } from './parts/admin.js';
import { flag, when } from './parts/text.js';

const args = {
  table: arg.choice(['filter', 'nat', 'mangle', 'raw', 'security'], 'The table.', { default: 'filter' }),
  chain: arg.str('The chain.'),
  state: arg.choice(['absent', 'present'], 'Whether the rule should be there.', { default: 'present' }),
  action: arg.choice(['append', 'insert'], 'Put a new rule last, or first or at `rule_num`.', { default: 'append' }),
  rule_num: arg.str('Position at which to insert.'),
  ip_version: arg.choice(['ipv4', 'ipv6', 'both'], 'Which firewall to change.', { default: 'ipv4' }),
  policy: arg.choice(['ACCEPT', 'DROP', 'QUEUE', 'RETURN'], "Set a built-in chain's policy, in place of a rule."),
  flush: arg.bool('Remove every rule of the chain or, with none named, of the table.', { default: false }),
  chain_management: arg.bool('Create a missing chain; with `absent` and no rule, delete it.', { default: false }),
  wait: arg.str('Seconds to wait for the lock on the tables.'),
  numeric: arg.bool('Has no effect: names are never looked up.', { default: false }),
  ...ruleArgs,
};

type Args = ArgumentsOf<typeof args>;

async function stepsFor(program: string, wanted: Args, host: Host): Promise<Step[]> {
  const { chain = '', policy, chain_management } = wanted;
  const command = (...words: string[]): string[] => [
    program,
    ...flag('-w', wanted.wait || undefined),
    '-t',
    wanted.table,
    ...words,
  ];
  const change = (...words: string[]): Step[] => [admin(command(...words))];
  const succeeds = async (...words: string[]): Promise<boolean> => (await query(host, command(...words))).rc === 0;
  if (wanted.flush) return change('-F', ...when(chain !== '', chain));
  if (policy) {
    const listing = await printedBy(host, command('-S', chain));
    return listing.startsWith(`-P ${chain} ${policy}\n`) ? [] : change('-P', chain, policy);
  }
  const rule = ruleWords(wanted, program === 'ip6tables');
  const isKept = wanted.state === 'present';
  if (rule.length === 0) {
    const isRight = (await succeeds('-S', chain)) === isKept;
    return isRight || !chain_management ? [] : change(isKept ? '-N' : '-X', chain);
  }
  const [hasRule, hasChain] = await Promise.all([
    succeeds('-C', chain, ...rule),
    !chain_management || succeeds('-S', chain),
  ]);
  if (hasRule === isKept) return [];
  if (!isKept) return change('-D', chain, ...rule);
  const place =
    wanted.action === 'insert' ? ['-I', chain, ...(wanted.rule_num ? [wanted.rule_num] : [])] : ['-A', chain];
  return [...(hasChain ? [] : change('-N', chain)), ...change(...place, ...rule)];
}

export default defineModule({
  name: 'ansible.builtin.iptables',
  summary: 'Keep a rule, chain or policy in the running Linux firewall. Nothing is saved for the next boot.',
  args,
  exclusive: [['set_dscp_mark', 'set_dscp_mark_class']],
  requiredTogether: [['match_set', 'match_set_flags']],
  requiredIf: [
    ['jump', 'TEE', ['gateway']],
    ['flush', false, ['chain']],
  ],
  examples: [{ chain: 'INPUT', protocol: 'tcp', destination_port: '22', jump: 'ACCEPT' }],
  lock: () => 'iptables',
  async plan(wanted, host) {
    const { ip_version, table, chain = null, flush, state, chain_management, wait = null } = wanted;
    const rule = ruleWords(wanted, ip_version === 'ipv6').join(' ');
    const programs = [...when(ip_version !== 'ipv6', 'iptables'), ...when(ip_version !== 'ipv4', 'ip6tables')];
    const steps = await Promise.all(programs.map((program) => stepsFor(program, wanted, host)));
    return { result: { ip_version, table, chain, flush, rule, state, chain_management, wait }, steps: steps.flat() };
  },
});
