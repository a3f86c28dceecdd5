import { PlayError } from '../values/errors.js';
import type { Command, Program, Script } from './host.js';
import { asOperand, quote, quoteAll, quoteBytes } from './quoting.js';

export type Environment = Readonly<Record<string, string>>;

export const SH = '/bin/sh';

export function withOptions(command: Command): Program | Script {
  return 'argv' in command || 'script' in command ? command : { argv: command };
}

/** A task's `PATH` may lack `/bin`, so the modules' own programs are also looked for where the login looks. */
function widenedPath(path: string): string {
  return `export PLAY_PATH=${quote(path)}; export PATH="$PLAY_PATH:$PATH"`;
}

/** Shell text that undoes this, for a command of the project's own. */
export const USE_TASK_PATH = 'PATH=${PLAY_PATH-$PATH}; unset PLAY_PATH';

/** A subshell that runs the command on the stdin that it is given. Cut short, it is a syntax error and does nothing. */
export function subshell(command: Program | Script, environment: Environment): string {
  const lines = ['exec 2>&9 9>&-'];
  if (command.cwd) lines.push(`cd -P ${quote(asOperand(command.cwd))} || exit 1`);
  for (const [name, value] of Object.entries({ ...environment, ...command.env })) {
    if (!isVariableName(name)) {
      const hint = 'Use letters, digits and underscores, and do not start with a digit.';
      throw new PlayError(`${JSON.stringify(name)} cannot be the name of an environment variable.`, { hint });
    }
    lines.push(name === 'PATH' ? widenedPath(value) : `export ${name}=${quote(value)}`);
  }
  return `(${[...lines, invocation(command)].join('; ')})`;
}

/** The same, with all of its stdin in the text. */
export function subshellWithInput(command: Program | Script, environment: Environment, stdin?: Buffer): string {
  const text = subshell(command, environment);
  return stdin?.length ? `_play_put ${quoteBytes(stdin)} | ${text}` : `${text} </dev/null`;
}

export function isVariableName(name: string): boolean {
  return /^[A-Za-z_]\w*$/.test(name);
}

function invocation(command: Program | Script): string {
  if ('argv' in command) {
    // bash's `exec` would take a leading dash for an option, and dash's does not know `--`.
    return `exec ${command.argv[0]?.startsWith('-') ? 'env -- ' : ''}${quoteAll(command.argv)}`;
  }
  const { script, args = [], withSystem } = command;
  const words = `${withSystem ? '"$_play_system" $_play_userland ' : ''}${quoteAll(args)}`;
  // The subshell saves starting another sh, but there `$$` would name the shell that all requests share.
  if (script.includes('$$')) return `exec ${quoteAll([SH, '-c', script, 'sh'])} ${words}`;
  return `set -- ${words}; eval ${quote(script)}`;
}
