import ipaddr from 'ipaddr.js';
import { type Host, TaskFailure } from '../../../engine/module/index.js';
import { lines } from '../../../engine/module/programs.js';

/** In the order of the kernel's numbers, from 1. */
export const TCP_STATES = ['ESTABLISHED', 'SYN_SENT', 'SYN_RECV', 'FIN_WAIT1', 'FIN_WAIT2', 'TIME_WAIT'] as const;

/** `/proc/net/tcp` writes an address as 32-bit words in the machine's order, taken here to be little-endian. */
function endpoint(text = ''): { address: string; port: number } {
  const [hex = '', port = ''] = text.split(':');
  const address = ipaddr.fromByteArray([...Buffer.from(hex, 'hex').swap32()]);
  return { address: ipaddr.process(address.toString()).toString(), port: parseInt(port, 16) };
}

async function addressesOf(host: Host, name: string): Promise<string[]> {
  const found = ipaddr.isValid(name)
    ? [name]
    : (await host.run(['getent', 'ahosts', '--', name])).stdout.match(/^\S+/gm);
  if (!found) throw new TaskFailure(`The host cannot resolve '${name}'.`);
  return found.map((address) => ipaddr.process(address).toString());
}

/** Whether any client, bar the `excluded`, has a connection to a local port in one of `states`. */
export async function hasConnections(
  host: Host,
  local: { readonly address: string; readonly port: number },
  excluded: readonly string[],
  states: readonly string[],
): Promise<boolean> {
  const [{ stdout }, own = [], ...ignored] = await Promise.all([
    host.run(['cat', '/proc/net/tcp', '/proc/net/tcp6']),
    ...[local.address, ...excluded].map((name) => addressesOf(host, name)),
  ]);
  if (!stdout) throw new TaskFailure('state=drained needs /proc/net/tcp, which only Linux has.');
  const isAnyAddress = own.includes('0.0.0.0') || own.includes('::');
  return lines(stdout).some((line) => {
    const [, near, far, state = ''] = /^\s*\d+: (\S+) (\S+) (\S+)/.exec(line) ?? [];
    if (!states.includes(TCP_STATES[parseInt(state, 16) - 1] ?? '')) return false;
    const { address, port } = endpoint(near);
    return (
      port === local.port && (isAnyAddress || own.includes(address)) && !ignored.flat().includes(endpoint(far).address)
    );
  });
}
