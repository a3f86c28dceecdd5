import { isIP } from 'node:net';
import { arg, type ArgumentsOf, TaskFailure } from '../../../engine/module/index.js';

export const firewalldArgs = {
  state: arg.choice(
    ['absent', 'disabled', 'enabled', 'present'],
    '`enabled` or `disabled` for a setting; `present` or `absent` for a zone or its target.',
    { required: true },
  ),
  zone: arg.str("The zone. By default, the host's default zone."),
  permanent: arg.bool('Change the stored settings.', { default: false }),
  immediate: arg.bool('Change the running firewall. This is the default unless `permanent` is set.', {
    default: false,
  }),
  offline: arg.bool('If firewalld is not running, change only the stored settings.', { default: false }),
  timeout: arg.int('Seconds until a change to the running firewall is undone.', { default: 0 }),
  service: arg.str('A service, such as `https`.'),
  port: arg.str('A port or range with its protocol, such as `8000-8010/tcp`.'),
  protocol: arg.str('A protocol.'),
  port_forward: arg.list(
    arg.options(
      {
        port: arg.str('The port that traffic comes to.', { required: true }),
        proto: arg.choice(['udp', 'tcp'], 'Its protocol.', { required: true }),
        toport: arg.str('The port to send it to.', { required: true }),
        toaddr: arg.str('The address to send it to.'),
      },
      '',
    ),
    'One port to forward.',
  ),
  rich_rule: arg.str("A rule in firewalld's rich language."),
  source: arg.str('A source network to bind to the zone.'),
  interface: arg.str('An interface to bind to the zone.'),
  icmp_block: arg.str('An ICMP type to block.'),
  icmp_block_inversion: arg.bool('Block the ICMP types that are not listed.'),
  masquerade: arg.bool('Hide forwarded traffic behind the address of the host.'),
  forward: arg.bool('Forward traffic between the interfaces of the zone.'),
  target: arg.choice(['default', 'ACCEPT', 'DROP', '%%REJECT%%'], 'What happens to traffic that nothing matches.'),
};

export type FirewalldArgs = ArgumentsOf<typeof firewalldArgs>;

export const SETTING_NAMES = [
  'icmp_block',
  'icmp_block_inversion',
  'service',
  'protocol',
  'port',
  'port_forward',
  'rich_rule',
  'interface',
  'forward',
  'masquerade',
  'source',
  'target',
] as const;

/** One thing that a zone has or lacks. */
export interface Setting {
  /** What follows `--query-`, `--add-` and `--remove-`. */
  readonly option: string;
  readonly isWanted: boolean;
  /** How the daemon's methods name it, such as `Port` in `queryPort`, and their arguments. */
  readonly call: { readonly noun: string; readonly values: readonly string[] } | undefined;
  /** What the result says if it changes. */
  message(zone: string): string;
}

type SettingName = (typeof SETTING_NAMES)[number];

function forwardedPort({ port_forward = [] }: FirewalldArgs): string[] {
  if (port_forward.length > 1) throw new TaskFailure('Only one port forward supported at a time');
  const { port = '', proto = '', toport = '', toaddr = '' } = port_forward[0] ?? {};
  return [port, proto, toport, toaddr];
}

function isPlainPort(text = ''): boolean {
  return /^\d+(-\d+)?$/.test(text) && text.split('-').every((number) => Number(number) < 2 ** 16);
}

/** Nothing for `forward`, which has no method of its own, nor for values that firewall-cmd would check by itself. */
function callOf(name: SettingName, kind: string, wanted: FirewalldArgs): Setting['call'] {
  const noun = kind.replace(/(?:^|-)(.)/g, (_, letter: string) => letter.toUpperCase());
  const value = wanted[name];
  if (name === 'port_forward') {
    const values = forwardedPort(wanted);
    return isPlainPort(values[0]) && isPlainPort(values[2]) && (!values[3] || isIP(values[3]))
      ? { noun, values }
      : undefined;
  }
  if (typeof value !== 'string') return name === 'forward' ? undefined : { noun, values: [] };
  if (name !== 'port') return value ? { noun, values: [value] } : undefined;
  const [, port = '', protocol = ''] = /^(.*)\/(tcp|udp|sctp|dccp)$/.exec(value) ?? [];
  return isPlainPort(port) ? { noun, values: [port, protocol] } : undefined;
}

function valueOf(name: SettingName, wanted: FirewalldArgs): string | boolean | undefined {
  if (name !== 'port_forward') return wanted[name];
  const [port, proto, toport, toaddr] = forwardedPort(wanted);
  return port && `port=${port}:proto=${proto}:toport=${toport}:toaddr=${toaddr}`;
}

export function settingOf(wanted: FirewalldArgs): Setting | undefined {
  const name = SETTING_NAMES.find((candidate) => candidate !== 'target' && wanted[candidate] !== undefined);
  if (name === undefined) return undefined;
  const { state, port } = wanted;
  if (state === 'present' || state === 'absent')
    throw new TaskFailure('absent and present state can only be used in zone level operations');
  if (port !== undefined && !port.includes('/')) throw new TaskFailure('improper port format (missing protocol?)');
  const value = valueOf(name, wanted);
  const kind = name === 'port_forward' ? 'forward-port' : name.replaceAll('_', '-');
  const isWanted = (state === 'enabled') === (value !== false);
  const message = (zone: string): string => {
    const moved = (what: string): string =>
      isWanted ? `Added ${what} to zone ${zone}` : `Removed ${what} from zone ${zone}`;
    if (typeof value === 'boolean') return moved(kind);
    if (name === 'interface' && isWanted) return `Changed ${value} to zone ${zone}`;
    if (name === 'source' || name === 'interface') return moved(`${value}`);
    return `Changed ${name === 'icmp_block' ? kind : name} ${value} to ${state}`;
  };
  const option = typeof value === 'boolean' ? kind : `${kind}=${value}`;
  return { option, isWanted, call: callOf(name, kind, wanted), message };
}
