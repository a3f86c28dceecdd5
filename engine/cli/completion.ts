import { Argument, type Command } from 'commander';
import { COMPLETION_SCRIPTS } from '../reference/completion.js';
import { print } from '../report/print.js';
import { EXIT } from '../values/errors.js';
import { newCommand } from './options.js';

interface Loadable {
  readonly summary: string;
  load(): Promise<{ command(): Command }>;
}

function command(): Command {
  return newCommand('completion')
    .description('Print a completion script. To use it: source <(play completion bash)')
    .addArgument(new Argument('<shell>').choices(Object.keys(COMPLETION_SCRIPTS)));
}

/** The table of commands is handed in, since this command is one of its entries. */
export function completionOf(table: ReadonlyMap<string, Loadable>): {
  command(): Command;
  main(argv: string[]): Promise<number>;
} {
  return {
    command,
    async main(argv) {
      const shell = command().parse(argv, { from: 'user' }).args[0] as keyof typeof COMPLETION_SCRIPTS;
      const top = newCommand('').enablePositionalOptions();
      for (const [name, entry] of table)
        top.addCommand((await entry.load()).command().name(name).summary(entry.summary));
      print(COMPLETION_SCRIPTS[shell](top));
      return EXIT.ok;
    },
  };
}
