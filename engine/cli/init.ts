import { lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { STARTER } from '../reference/starter.js';
import { inert, print } from '../report/print.js';
import { EXIT, PlayError } from '../values/errors.js';
import { statOf } from '../values/local-files.js';
import { quoteWord } from '../values/words.js';
import { newCommand } from './options.js';

const NAME_A_FOLDER = "Name a new folder: 'play init FOLDER'.";
const NEXT = ['validate site.yml', 'plan site.yml', 'run site.yml'];

export function command(): Command {
  return newCommand('init')
    .description('Write a small working project.')
    .argument('[folder]', 'where to write it', '.');
}

export function main(argv: string[]): Promise<number> {
  const [folder] = command().parse(argv, { from: 'user' }).processedArgs as [string];
  if (statOf(folder)?.isDirectory() === false) throw new PlayError(`${folder} is a file.`, { hint: NAME_A_FOLDER });
  const files = Object.entries(STARTER).map(([name, text]) => ({ path: join(folder, name), text }));
  const taken = files.map(({ path }) => path).filter((path) => lstatSync(path, { throwIfNoEntry: false }));
  if (taken.length > 0) {
    throw new PlayError(`Nothing was written, because these exist: ${taken.join(', ')}.`, {
      hint: NAME_A_FOLDER,
    });
  }
  for (const { path, text } of files) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { flag: 'wx' });
  }
  const steps = [...(folder === '.' ? [] : [`cd ${quoteWord(folder)}`]), ...NEXT.map((step) => `play ${step}`)];
  print(
    inert(
      [...files.map(({ path }) => `Wrote ${path}`), '', 'Next:', ...steps.map((step) => `  ${step}`), ''].join('\n'),
    ),
  );
  return Promise.resolve(EXIT.ok);
}
