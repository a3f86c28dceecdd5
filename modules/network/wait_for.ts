import type { Duplex } from 'node:stream';
import { fileKeys } from '../../engine/module/files/index.js';
import { arg, type ArgumentsOf, defineModule, type Host, type Result, TaskFailure } from '../../engine/module/index.js';
import { compileByteRegex, type ByteRegex } from '../../engine/values/regex-bytes.js';
import { noCheckMode } from '../../engine/module/programs.js';
import { connectFrom, NetworkError } from '../../engine/module/http/connect.js';
import { secondsSince } from '../../engine/module/http/saving.js';
import { hasConnections, TCP_STATES } from './parts/open-connections.js';
import { pause, poll, pollingArgs } from '../../engine/module/polling.js';

const args = {
  host: arg.str('The address to connect to, as the host would.', { default: '127.0.0.1' }),
  port: arg.int('The TCP port to watch.'),
  path: arg.path('The file to watch.'),
  state: arg.choice(['started', 'present', 'stopped', 'absent', 'drained'], '`drained` waits for clients to leave.', {
    default: 'started',
  }),
  search_regex: arg.str('A pattern that the file, or what the port sends, must match.'),
  timeout: arg.int('Seconds after which to fail. With no port or path, the time to sleep.', { default: 300 }),
  ...pollingArgs,
  msg: arg.str('The message to fail with.'),
  exclude_hosts: arg.list(arg.str(''), 'Clients that `drained` does not wait for.'),
  active_connection_states: arg.list(arg.choice(TCP_STATES, ''), 'TCP states that count as a connection.', {
    default: TCP_STATES,
  }),
};
type Args = ArgumentsOf<typeof args>;

interface Condition {
  /** Completes "Timeout when waiting for". */
  readonly awaited: string;
  readonly check: (secondsLeft: number) => Promise<Result | false>;
}

function findIn(text: string, regex: ByteRegex): Result | false {
  const groups = regex.search(text)?.groups.map((group) => group ?? null);
  if (!groups) return false;
  return {
    match_groups: groups.slice(1),
    match_groupdict: new Map([...regex.names].map(([name, at]) => [name, groups[at] ?? null])),
  };
}

async function sends(stream: Duplex, regex: ByteRegex, seconds: number): Promise<boolean> {
  const timer = setTimeout(() => stream.destroy(), seconds * 1000);
  let text = '';
  try {
    for await (const chunk of stream.setEncoding('utf8') as AsyncIterable<string>)
      if (regex.search((text += chunk))) return true;
  } catch {
    // A connection that breaks is tried again.
  } finally {
    clearTimeout(timer);
  }
  return false;
}

async function answers(
  given: Args,
  port: number,
  host: Host,
  regex: ByteRegex | undefined,
  secondsLeft: number,
): Promise<boolean> {
  let stream: Duplex | undefined;
  try {
    stream = await connectFrom(host, given.host, port, Math.min(given.connect_timeout, secondsLeft));
    return !regex || (await sends(stream, regex, secondsLeft));
  } catch (error) {
    if (error instanceof NetworkError) return false;
    throw error;
  } finally {
    stream?.destroy();
  }
}

function portCondition(given: Args, port: number, host: Host, regex: ByteRegex | undefined): Condition {
  const place = `${given.host}:${port}`;
  if (given.state === 'drained') {
    const local = { address: given.host, port };
    const isBusy = (): Promise<boolean> =>
      hasConnections(host, local, given.exclude_hosts ?? [], given.active_connection_states);
    return { awaited: `${place} to drain`, check: async () => !(await isBusy()) && {} };
  }
  if (given.state === 'stopped' || given.state === 'absent') {
    return {
      awaited: `${place} to stop.`,
      check: async (left) => !(await answers(given, port, host, undefined, left)) && {},
    };
  }
  const awaited = regex ? `search string ${regex.pattern} in ${place}` : place;
  return { awaited, check: async (left) => (await answers(given, port, host, regex, left)) && {} };
}

function pathCondition({ state }: Args, path: string, host: Host, regex: ByteRegex | undefined): Condition {
  if (state === 'stopped' || state === 'drained') {
    throw new TaskFailure(`state=${state} should only be used for checking a port in the wait_for module`);
  }
  if (state === 'absent') {
    return { awaited: `${path} to be absent.`, check: async () => !(await host.stat(path, { follow: true })) && {} };
  }
  return {
    awaited: regex ? `search string ${regex.pattern} in ${path}` : `file ${path}`,
    async check() {
      const [stat, content] = await Promise.all([
        host.stat(path, { follow: true }),
        regex && host.run(['cat', '--', path]),
      ]);
      const found = stat && (regex ? findIn(content?.stdout ?? '', regex) : {});
      return !!found && { ...found, ...fileKeys({ stat }) };
    },
  };
}

function conditionOf(given: Args, host: Host): Condition | undefined {
  const { port, path, search_regex } = given;
  if (port && path) throw new TaskFailure('port and path parameter can not both be passed to wait_for', { elapsed: 0 });
  if (given.exclude_hosts && given.state !== 'drained')
    throw new TaskFailure('exclude_hosts should only be with state=drained');
  const regex = search_regex ? compileByteRegex(search_regex, { multiline: true }) : undefined;
  if (port) return portCondition(given, port, host, regex);
  return path ? pathCondition(given, path, host, regex) : undefined;
}

export default defineModule({
  name: 'ansible.builtin.wait_for',
  summary: 'Wait for a port, a file or a time.',
  notes: ["Ports are tried through the SSH connection, or by the host's bash or nc where sshd forbids forwarding."],
  args,
  examples: [{ port: 5432, timeout: 60 }],
  plan(given, host, task) {
    const { state, port = null, path = null, search_regex = null } = given;
    const condition = conditionOf(given, host);
    return {
      predicted: noCheckMode('wait_for'),
      async apply() {
        const start = performance.now();
        await pause(given.delay + (condition ? 0 : given.timeout), task);
        if (condition) task.progress(`Waiting for ${condition.awaited}`);
        const timing = { sleep: given.sleep, timeout: given.timeout - given.delay };
        const found = condition ? await poll(timing, task, condition.check) : {};
        const elapsed = secondsSince(start);
        if (!found) throw new TaskFailure(given.msg ?? `Timeout when waiting for ${condition?.awaited}`, { elapsed });
        return {
          changed: false,
          state,
          port,
          path,
          search_regex,
          match_groups: [],
          match_groupdict: {},
          elapsed,
          ...found,
        };
      },
    };
  },
});
