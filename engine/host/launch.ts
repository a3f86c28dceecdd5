import { PlayError } from '../values/errors.js';
import { type Attempt, type Become, firstAttempt, incorrectPassword, missingPassword, refusal } from './become.js';
import { SH } from './commands.js';
import { type Argv, Unreachable } from './host.js';
import { MarkedStream, newMarker } from './markers.js';
import type { Channel, Transport } from './transport.js';

export interface Login {
  readonly transport: Transport;
  readonly become: Become | undefined;
  /** The connection's time limit, in seconds. */
  readonly timeout: number;
}

/** PAM, rc files and a busy host all take their time, so a shell gets several times the connection's limit to start. */
const PATIENCE = 3;
const KEPT_CHARACTERS = 4096;

/**
 * Announces itself, then reads commands from stdin. Programs can open /dev/stdout only if it is a pipe of their own
 * user's, so where it is not, two `cat`s stand between. With `skipToReady`, input is dropped until the marker comes
 * back, so that a password sent for a false prompt is never run. `sudo -i` would expand a `$` without its braces.
 */
function shellProgram(ready: string, { skipToReady }: { skipToReady: boolean }): Argv {
  const steps = [
    `echo ${ready}; echo ${ready} >&2`,
    ...(skipToReady ? [`while read -r line && [ "\${line}" != ${ready} ]; do :; done`] : []),
    `[ -p /dev/fd/1 ] && [ -w /dev/fd/1 ] && exec ${SH}`,
    `{ ${SH} 2>&1 >&3 3>&- | cat >&2 3>&-; } 3>&1 | cat`,
  ];
  return [SH, '-c', steps.join('; ')];
}

/** Starts `sh` on the host, as the become user if there is one. What rc files and prompts print is left behind. */
export async function launch(login: Login): Promise<Channel> {
  const { transport, become } = login;
  const ready = newMarker();
  const skipToReady = become?.password !== undefined;
  const program = shellProgram(ready, { skipToReady });
  let attempt: Attempt = become ? firstAttempt(become, program) : { argv: program };
  for (;;) {
    const channel = await transport.open(attempt.argv);
    const failure = await awaitShell(channel, ready, attempt, login).catch((error: unknown) => {
      channel.close();
      throw error;
    });
    if (!failure) {
      if (skipToReady) channel.stdin.write(`${ready}\n`);
      return channel;
    }
    channel.close();
    const { printed, passwordSent } = failure;
    if (!become) throw new Unreachable(`Could not start ${SH} on the host: ${printed || 'it gave no reason.'}`);
    const next = passwordSent ? undefined : attempt.withTerminal?.(printed);
    if (!next) throw refusal(become, printed, passwordSent);
    attempt = next;
  }
}

interface Failure {
  readonly printed: string;
  readonly passwordSent: boolean;
}

function awaitShell(channel: Channel, ready: string, { prompt }: Attempt, login: Login): Promise<Failure | undefined> {
  const { become } = login;
  const printed = { stdout: '', stderr: '' };
  let passwordSent = false;
  const seconds = login.timeout * PATIENCE;
  let timer: NodeJS.Timeout;

  return new Promise<Failure | undefined>((resolve, reject) => {
    const answerPrompt = (): void => {
      if (!become || !prompt?.test(printed.stderr)) return;
      if (become.password === undefined) return reject(missingPassword(become));
      if (passwordSent) return reject(incorrectPassword(become));

      channel.stdin.write(`${become.password}\n`);
      passwordSent = true;
      printed.stderr = '';
    };
    let waiting = 2;
    for (const name of ['stdout', 'stderr'] as const) {
      const stream = new MarkedStream();
      const listener = (chunk: Buffer): void => {
        stream.push(chunk);
        if (name === 'stderr' && waiting === 2) answerPrompt();
      };
      stream.expect({
        marker: ready,
        onData: (chunk) => (printed[name] = (printed[name] + chunk.toString()).slice(-KEPT_CHARACTERS)),
        onEnd: () => {
          channel[name].off('data', listener);
          if (--waiting === 0) resolve(undefined);
        },
      });
      channel[name].on('data', listener);
    }
    void channel.ended.then((error) =>
      error ? reject(error) : resolve({ printed: (printed.stderr.trim() || printed.stdout).trim(), passwordSent }),
    );
    timer = setTimeout(() => reject(tooSlow(become, seconds, printed.stderr.trim())), seconds * 1000);
  }).finally(() => clearTimeout(timer));
}

function tooSlow(become: Become | undefined, seconds: number, stderr: string): PlayError {
  return become
    ? new Unreachable(`Timeout (${seconds}s) waiting for privilege escalation prompt: ${stderr}`)
    : new Unreachable(`Timeout (${seconds}s) waiting for a shell on the host: ${stderr}`);
}
