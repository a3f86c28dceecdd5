import { arg, type ArgumentsOf, TaskFailure } from '../../../engine/module/index.js';
import { when } from '../parts/text.js';

const LOG_LEVELS = [
  '0',
  '1',
  '2',
  '3',
  '4',
  '5',
  '6',
  '7',
  'emerg',
  'alert',
  'crit',
  'error',
  'warning',
  'notice',
  'info',
  'debug',
] as const;

export const ruleArgs = {
  protocol: arg.str('Protocol to match. Here and in the other matches, a leading `!` inverts.'),
  source: arg.str('Source address or network.'),
  destination: arg.str('Destination address or network.'),
  source_port: arg.str('Source port, or range such as `80:90`.'),
  destination_port: arg.str('Destination port or range.'),
  destination_ports: arg.list(arg.str(''), 'Several destination ports or ranges.', { default: [] }),
  src_range: arg.str('Range of source addresses.'),
  dst_range: arg.str('Range of destination addresses.'),
  in_interface: arg.str('Interface on which the packet came.'),
  out_interface: arg.str('Interface by which it will leave.'),
  match: arg.list(arg.str(''), 'Match extensions to load.', { default: [] }),
  match_set: arg.str('An ipset to match.'),
  match_set_flags: arg.choice(
    ['src', 'dst', 'src,dst', 'dst,src', 'dst,dst', 'src,src'],
    'What to look up in that set.',
  ),
  tcp_flags: arg.options(
    { flags: arg.list(arg.str(''), 'Flags to look at.'), flags_set: arg.list(arg.str(''), 'Those that must be set.') },
    'TCP flags to match.',
  ),
  syn: arg.choice(['ignore', 'match', 'negate'], 'Match packets that open a connection, or all others.', {
    default: 'ignore',
  }),
  ctstate: arg.list(arg.str(''), 'Connection states, such as `ESTABLISHED`.', { default: [] }),
  icmp_type: arg.str('ICMP type.'),
  fragment: arg.str('Match only later fragments of a packet.'),
  limit: arg.str('Most matches, such as `5/minute`.'),
  limit_burst: arg.str('Matches allowed before that limit applies.'),
  uid_owner: arg.str('User whose process sent the packet.'),
  gid_owner: arg.str('Group whose process sent the packet.'),
  jump: arg.str('The target, such as `ACCEPT`, or a chain.'),
  goto: arg.str('A chain to continue in, without returning.'),
  gateway: arg.str('Where `TEE` sends its copy.'),
  log_prefix: arg.str('Text that starts each line of `LOG`.'),
  log_level: arg.choice(LOG_LEVELS, 'Level of those lines.'),
  to_destination: arg.str('New destination, for `DNAT`.'),
  to_source: arg.str('New source, for `SNAT`.'),
  to_ports: arg.str('New port or range, as for `REDIRECT`.'),
  reject_with: arg.str('The error that `REJECT` answers with.'),
  set_dscp_mark: arg.str('DSCP value to set.'),
  set_dscp_mark_class: arg.str('DSCP class to set.'),
  set_counters: arg.str('Starting packet and byte counts.'),
  comment: arg.str('A comment, which is part of the rule.'),
};

type Rule = ArgumentsOf<typeof ruleArgs>;

function option(flag: string, value: string | undefined): string[] {
  if (!value) return [];
  return value.startsWith('!') ? ['!', flag, value.slice(1)] : [flag, value];
}

/** Options of a match extension, which is loaded unless the rule already names it. */
function extension(rule: Rule, name: string, ...options: string[]): string[] {
  return options.length === 0 ? [] : [...when(!rule.match.includes(name), '-m', name), ...options];
}

function targetOf({ jump, log_prefix, log_level }: Rule): string | undefined {
  if (!log_prefix && !log_level) return jump;
  if (jump && jump !== 'LOG') throw new TaskFailure('Logging options can only be used with the LOG jump target.');
  return 'LOG';
}

function basicWords(rule: Rule): string[] {
  const { flags, flags_set } = rule.tcp_flags ?? {};
  const jump = targetOf(rule);
  const dscp = [...option('--set-dscp', rule.set_dscp_mark), ...option('--set-dscp-class', rule.set_dscp_mark_class)];
  return [
    option('-p', rule.protocol),
    option('-s', rule.source),
    option('-d', rule.destination),
    rule.match.flatMap((name) => option('-m', name)),
    flags && flags_set ? ['--tcp-flags', flags.join(), flags_set.join()] : [],
    option('-j', jump),
    option('--gateway', jump?.toUpperCase() === 'TEE' ? rule.gateway : undefined),
    option('--log-prefix', rule.log_prefix),
    option('--log-level', rule.log_level),
    option('--to-destination', rule.to_destination),
    extension(rule, 'multiport', ...option('--dports', rule.destination_ports.join())),
    option('--to-source', rule.to_source),
    option('-g', rule.goto),
    option('-i', rule.in_interface),
    option('-o', rule.out_interface),
    rule.fragment ? [...when(rule.fragment.startsWith('!'), '!'), '-f'] : [],
    option('-c', rule.set_counters),
    option('--source-port', rule.source_port),
    option('--destination-port', rule.destination_port),
    option('--to-ports', rule.to_ports),
    when(dscp.length > 0 && !jump, '-j', 'DSCP'),
    dscp,
  ].flat();
}

function extensionWords(rule: Rule, isIpv6: boolean): string[] {
  const tracker = rule.match.includes('state') && !rule.match.includes('conntrack') ? 'state' : 'conntrack';
  return [
    { ignore: [], match: ['--syn'], negate: ['!', '--syn'] }[rule.syn],
    extension(rule, tracker, ...option(tracker === 'state' ? '--state' : '--ctstate', rule.ctstate.join())),
    extension(rule, 'iprange', ...option('--src-range', rule.src_range), ...option('--dst-range', rule.dst_range)),
    extension(
      rule,
      'set',
      ...option('--match-set', rule.match_set),
      ...(rule.match_set_flags ? [rule.match_set_flags] : []),
    ),
    extension(rule, 'limit', ...option('--limit', rule.limit), ...option('--limit-burst', rule.limit_burst)),
    extension(rule, 'owner', ...option('--uid-owner', rule.uid_owner)),
    extension(rule, 'owner', ...option('--gid-owner', rule.gid_owner)),
    when(Boolean(rule.reject_with) && !rule.jump, '-j', 'REJECT'),
    option('--reject-with', rule.reject_with),
    option(isIpv6 ? '--icmpv6-type' : '--icmp-type', rule.icmp_type),
    extension(rule, 'comment', ...option('--comment', rule.comment)),
  ].flat();
}

/** The order of matches is part of a rule, so it is Ansible's: either tool finds the rules that the other added. */
export function ruleWords(rule: Rule, isIpv6: boolean): string[] {
  return [...basicWords(rule), ...extensionWords(rule, isIpv6)];
}
