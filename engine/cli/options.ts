import { Command, Option, type ParseOptionsResult } from 'commander';
import { userPath } from '../config/kinds.js';
import type { VaultOptions } from '../config/passwords.js';
import { isHostList } from '../inventory/sources.js';
import type { ProjectOptions } from '../project.js';
import { print, printWarning } from '../report/print.js';
import { askPassword } from '../report/prompt.js';
import { EXIT, PlayError } from '../values/errors.js';
import { statOf } from '../values/local-files.js';
import { VERSION } from '../version.js';

/** The exit code of Ansible's commands for flags that cannot be parsed. */
export const USAGE_EXIT = 2;

/** Other spellings of flags, which the help does not list. */
const SPELLINGS = new Map([
  ['--inventory-file', '--inventory'],
  ['--vault-pass-file', '--vault-password-file'],
  ['--conn-pass-file', '--connection-password-file'],
  ['--become-pass-file', '--become-password-file'],
  ['--key-file', '--private-key'],
]);

class PlayCommand extends Command {
  override createCommand(name?: string): Command {
    return new PlayCommand(name);
  }

  /** As with Ansible, any start of a long flag will do if no other flag starts so. */
  private optionNamed(written: string): Option | undefined {
    const exact = this.options.find(({ short, long }) => written === short || written === long);
    if (exact || !/^--./.test(written)) return exact;
    const [only, another] = this.options.filter(({ long }) => long?.startsWith(SPELLINGS.get(written) ?? written));
    return another ? undefined : only;
  }

  /** With `-e $UNSET --check`, taking the next flag for a value would turn a check into a real run. */
  private refuseFlagAsValue({ long, flags }: Option, value: string): void {
    const written = /^--[\w-]+(?==|$)|^-[a-z](?=[a-z]*$)/i.exec(value)?.[0];
    if (written === undefined || !this.optionNamed(written)) return;
    this.error(
      `option '${flags}' has no value, since ${written} is a flag. To pass it as text, write ${long}=${written}`,
    );
  }

  /** Spells each flag out, so that `--lim=web` and `-l=web` are both `--limit=web`. */
  override parseOptions(argv: string[]): ParseOptionsResult {
    const end = argv.includes('--') ? argv.indexOf('--') : argv.length;
    let awaiting: Option | undefined;
    const spell = (word: string): string => {
      if (awaiting) this.refuseFlagAsValue(awaiting, word);
      const [, written = '', value = ''] = /^(-[\w-]+)(=.*)?$/s.exec(word) ?? [];
      const option = awaiting ? undefined : this.optionNamed(written);
      awaiting = option?.required && !value ? option : undefined;
      return option?.long && (value || written.startsWith('--')) ? option.long + value : word;
    };
    return super.parseOptions([...argv.slice(0, end).map(spell), ...argv.slice(end)]);
  }
}

/** A command whose usage errors are thrown as a `PlayError`. Parse with `.parse(argv, { from: 'user' })`. */
export function newCommand(name: string): Command {
  return new PlayCommand(`play ${name}`)
    .version(`play ${VERSION}`, '--version', 'print the version')
    .helpOption('-h, --help', 'print this help')
    .configureOutput({ writeOut: print, outputError: () => {} })
    .exitOverride(({ code, exitCode, message }) => {
      if (exitCode === 0) return;
      const hint = `Run 'play ${name} --help' for its options.`;
      const cause = code === 'commander.help' ? 'Name one of the commands above.' : message.replace(/^error: /, '');
      throw new PlayError(cause, { hint, exitCode: USAGE_EXIT });
    });
}

/** The `main` of a command whose subcommands' actions do all the work. */
export async function runSubcommand(command: Command, argv: string[]): Promise<number> {
  await command.parseAsync(argv.length > 0 ? argv : ['--help'], { from: 'user' });
  return EXIT.ok;
}

/** For a flag that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export interface VaultFlags {
  vaultId?: string[];
  vaultPasswordFile?: string[];
  askVaultPassword?: boolean;
}

export interface ProjectFlags extends VaultFlags {
  inventory?: string[];
  limit?: string;
  extraVars?: string[];
  playbookDir?: string;
}

/** Adds `-v`, whose count is the flag `verbose`. */
export function withVerbosity(command: Command): Command {
  return command.option('-v, --verbose', 'say more; repeat for more still', (_, count?: number) => (count ?? 0) + 1);
}

export function withVaultOptions(command: Command): Command {
  return command
    .option('--vault-id <[label@]source>', "a vault password: a file, a script or 'prompt'; repeatable", collect)
    .option('--vault-password-file <file>', 'a file or script that gives a vault password; repeatable', collect)
    .addOption(new Option('-J, --ask-vault-password', 'ask for the vault password').conflicts('vaultPasswordFile'));
}

/** Adds `-i`, `-l`, `-e` and the vault flags, and `--playbook-dir` for a command that has no playbook. */
export function withProjectOptions(command: Command, { playbookDir = false } = {}): Command {
  command
    .option('-i, --inventory <source>', 'a file, folder, script or comma-separated list of hosts; repeatable', collect)
    .option('-l, --limit <pattern>', 'only hosts that also match this pattern, or are listed in @file')
    .option('-e, --extra-vars <vars>', 'variables as key=value, YAML, JSON or @file; repeatable', collect);
  if (playbookDir) command.option('--playbook-dir <folder>', 'where to look for group_vars, roles and files');
  return withVaultOptions(command);
}

export function vaultOptionsOf(flags: VaultFlags): VaultOptions {
  const { vaultId: vaultIds, vaultPasswordFile: vaultPasswordFiles, askVaultPassword: askVaultPass } = flags;
  return { vaultIds, vaultPasswordFiles, askVaultPass, prompt: askPassword };
}

/** A run only warns of a source that is not there, as Ansible does. A check of no hosts would pass, so checks stop. */
export function requireSources({ inventory = [] }: ProjectFlags): void {
  const missing = inventory.find((source) => !statOf(userPath(source)) && !isHostList(source));
  if (missing === undefined) return;
  const hint = `Give -i a file or a folder. For a host of that name, end it with a comma: -i ${missing},`;
  throw new PlayError(`There is no inventory at ${missing}.`, { hint, exitCode: EXIT.badOptions });
}

/** The options of `openProject` that the flags stand for. Warnings go to stderr. */
export function projectOptionsOf(flags: ProjectFlags): ProjectOptions {
  const { inventory, limit, extraVars, playbookDir } = flags;
  return { inventory, limit, extraVars, playbookDir, ...vaultOptionsOf(flags), warn: printWarning };
}
