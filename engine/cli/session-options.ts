import { type Command, Option } from 'commander';
import { readPassword } from '../config/passwords.js';
import { loadSettings, type Settings } from '../config/settings.js';
import type { ConnectionFlags } from '../host/connections.js';
import { chooseReporter, OUTPUT_FORMATS, type OutputChoice } from '../report/choose.js';
import type { Reporter } from '../report/events.js';
import { printWarning } from '../report/print.js';
import { askPassword, askTerminal } from '../report/prompt.js';
import type { SessionOptions } from '../session.js';
import { EXIT } from '../values/errors.js';
import { integer } from './numbers.js';
import { collect, type ProjectFlags, projectOptionsOf, withProjectOptions, withVerbosity } from './options.js';

export interface SessionFlags extends ProjectFlags, Omit<ConnectionFlags, 'password' | 'becomePassword'> {
  verbose?: number;
  output?: OutputChoice['output'];
  junit?: string;
  check?: boolean;
  diff?: boolean;
  forks?: number;
  flushCache?: boolean;
  listHosts?: boolean;
  modulePath?: string[];
  askPass?: boolean;
  askBecomePass?: boolean;
  connectionPasswordFile?: string;
  becomePasswordFile?: string;
}

/** Adds the flags that `play run` and `play adhoc` share. */
export function withSessionOptions(command: Command, options: { playbookDir?: boolean } = {}): Command {
  return withHostOptions(command, options)
    .option('-C, --check', 'change nothing, and predict what would change')
    .option('-D, --diff', 'show the differences that changes make')
    .addOption(
      new Option('--output <format>', 'the default is live on a terminal, and otherwise text').choices(OUTPUT_FORMATS),
    )
    .option('--junit <file>', 'also write a JUnit report')
    .option('--list-hosts', 'list the hosts that match, and run nothing');
}

/** Adds the flags of every command that reaches hosts. */
export function withHostOptions(command: Command, { playbookDir = false } = {}): Command {
  return withVerbosity(withProjectOptions(command, { playbookDir }))
    .option('-f, --forks <count>', 'how many hosts work at once (default: 100)', integer)
    .option('-M, --module-path <folders>', 'more folders of modules; repeatable', collect)
    .option('--flush-cache', "forget every host's cached facts")
    .option('-u, --user <name>', 'the user to log in as')
    .option('-c, --connection <type>', 'how to reach hosts: ssh (the default), local or kubectl')
    .option('-T, --timeout <seconds>', 'how long to wait for a connection', integer)
    .option('--private-key <file>', 'the SSH key to log in with')
    .option('--ssh-common-args <args>', 'options for SSH, such as -o ProxyJump=bastion')
    .option('--ssh-extra-args <args>', 'more options for SSH')
    .addOption(new Option('--sftp-extra-args <args>').hideHelp())
    .addOption(new Option('--scp-extra-args <args>').hideHelp())
    .addOption(new Option('-k, --ask-pass', 'ask for the login password').conflicts('connectionPasswordFile'))
    .option('--connection-password-file <file>', 'a file or script that gives the login password')
    .option('-b, --become', 'run tasks as another user')
    .option('--become-user <name>', 'the user to become (default: root)')
    .option('--become-method <method>', 'sudo (the default), su or doas')
    .addOption(new Option('-K, --ask-become-pass', 'ask for the become password').conflicts('becomePasswordFile'))
    .option('--become-password-file <file>', 'a file or script that gives the become password');
}

async function connectionFlagsOf(flags: SessionFlags, settings: Settings): Promise<ConnectionFlags> {
  const fromFile = (path: string | undefined): string | undefined =>
    path === undefined ? undefined : readPassword(path).toString();
  const asksLogin = flags.askPass ?? settings.askPass;
  const password = asksLogin
    ? await askPassword('SSH password: ')
    : fromFile(flags.connectionPasswordFile ?? settings.connectionPasswordFile);
  const becomePassword =
    (flags.askBecomePass ?? settings.becomeAskPass)
      ? (await askPassword(`BECOME password${asksLogin ? '[defaults to SSH password]' : ''}: `)) ||
        (asksLogin ? password : undefined)
      : fromFile(flags.becomePasswordFile ?? settings.becomePasswordFile);
  return { ...flags, password, becomePassword };
}

/** The first Ctrl-C stops the run and its commands in good order; the second leaves at once. */
function stoppedBySignals(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(name, () => (controller.signal.aborted ? process.exit(EXIT.interrupted) : controller.abort()));
  }
  // A reader such as `head` that has gone away must not leave hosts half configured.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  return controller.signal;
}

/** Gives `use` the options that the flags stand for, with events going to the terminal. */
export async function reporting(
  flags: SessionFlags,
  output: Omit<OutputChoice, 'verbosity'> | Reporter,
  use: (options: SessionOptions & { settings: Settings }) => Promise<{ exitCode: number }>,
): Promise<number> {
  const settings = loadSettings({ warn: printWarning });
  const verbosity = flags.verbose ?? settings.verbosity;
  const connection = await connectionFlagsOf(flags, settings);
  const reporter =
    'listen' in output
      ? output
      : await chooseReporter(settings, {
          ...output,
          verbosity,
          output: flags.output,
          junit: flags.junit,
        });
  const signal = stoppedBySignals();
  const { check, diff, forks, flushCache, modulePath } = flags;
  const ask: SessionOptions['ask'] = (question, how) => {
    const asking = (): Promise<string | undefined> =>
      askTerminal(question, { ...how, signal }).catch((error: unknown) => {
        // The terminal is raw while it is asked, so Ctrl-C arrives as a key.
        process.emit('SIGINT');
        throw error;
      });
    return reporter.suspend ? reporter.suspend(asking) : asking();
  };
  try {
    const options = {
      ...projectOptionsOf(flags),
      settings,
      verbosity,
      connection,
      check,
      diff,
      forks,
      flushCache,
      modulePath,
    };
    return (await use({ ...options, signal, ask, onEvent: reporter.listen })).exitCode;
  } finally {
    await reporter.close?.();
  }
}
