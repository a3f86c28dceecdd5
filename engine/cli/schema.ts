import type { Command } from 'commander';
import { moduleEntries, nearbyCatalog } from '../reference/entries.js';
import { playbookSchema } from '../reference/schema.js';
import { print } from '../report/print.js';
import { EXIT } from '../values/errors.js';
import { newCommand } from './options.js';

export function command(): Command {
  return newCommand('schema').description('Print a JSON Schema of playbooks and task files, for yaml-language-server.');
}

export async function main(argv: string[]): Promise<number> {
  command().parse(argv, { from: 'user' });
  print(`${JSON.stringify(playbookSchema(await moduleEntries(await nearbyCatalog())))}\n`);
  return EXIT.ok;
}
