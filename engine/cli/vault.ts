import { type Command, Option } from 'commander';
import { userPath } from '../config/kinds.js';
import { loadSettings } from '../config/settings.js';
import { printWarning } from '../report/print.js';
import { EXIT } from '../values/errors.js';
import * as actions from '../vault/actions.js';
import { VaultSession } from '../vault/session.js';
import { collect, newCommand, type VaultFlags, vaultOptionsOf, withVaultOptions, withVerbosity } from './options.js';

function addAction(
  vault: Command,
  usage: string,
  summary: string,
  act: (request: actions.Request) => Promise<void>,
): Command {
  const action = withVerbosity(withVaultOptions(vault.command(usage).description(summary)));
  return action.action(async () => {
    const flags = action.opts<VaultFlags & actions.ActionFlags>();
    if (flags.output && flags.output !== '-') flags.output = userPath(flags.output);
    const settings = loadSettings({ warn: printWarning });
    const { encryptVaultId } = flags;
    const session = new VaultSession({ ...vaultOptionsOf(flags), encryptVaultId, settings, warn: printWarning });
    await act({ operands: action.args, flags, session, settings });
  });
}

export function command(): Command {
  const vault = newCommand('vault').description('Encrypt and decrypt files and values.').enablePositionalOptions();
  const output = new Option('--output <file>', 'write here, not in place; - is stdout');
  const chosenId = new Option('--encrypt-vault-id <label>', 'which of several passwords to encrypt with');
  addAction(withVerbosity(vault), 'create [file...]', 'Write a new encrypted file in your editor.', actions.create)
    .addOption(chosenId)
    .option('--skip-tty-check', 'open the editor even with no terminal');
  addAction(vault, 'edit <file...>', 'Change an encrypted file in your editor.', actions.edit).addOption(chosenId);
  addAction(vault, 'view <file...>', 'Show an encrypted file.', actions.view);
  addAction(vault, 'encrypt [file...]', 'Encrypt files, or stdin.', actions.encrypt)
    .addOption(chosenId)
    .addOption(output);
  addAction(vault, 'decrypt [file...]', 'Decrypt files, or stdin.', actions.decrypt).addOption(output);
  addAction(vault, 'encrypt_string [text...]', 'Encrypt a value to paste into YAML.', actions.encryptString)
    .addOption(chosenId)
    .option('--output <file>', 'write here, not to stdout')
    .option('-n, --name <name>', "the variable's name; one for each text", collect)
    .option('--stdin-name <name>', 'read the value of this variable from stdin')
    .option('-p, --prompt', 'ask for the value')
    .option('--show-input', 'show the value as it is typed');
  addAction(vault, 'rekey <file...>', 'Change the password of encrypted files.', actions.rekey)
    .addOption(chosenId)
    .option('--new-vault-id <[label@]source>', 'the new password, as for --vault-id')
    .addOption(
      new Option('--new-vault-password-file <file>', 'a file that gives the new password').conflicts('newVaultId'),
    );
  return vault;
}

export async function main(argv: string[]): Promise<number> {
  await command().parseAsync(argv, { from: 'user' });
  return EXIT.ok;
}
