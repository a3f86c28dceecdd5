import { codecOf, type Entry, inBatches, MANY_PATHS, operand, splitLines } from '../../../engine/module/files/index.js';
import { type Host, messageOf, type Task, Unreachable } from '../../../engine/module/index.js';
import { ENGLISH, lines } from '../../../engine/module/programs.js';
import { compileRegex } from '../../../engine/values/regex.js';

interface Options {
  readonly encoding?: string;
  readonly read_whole_file: boolean;
}

/** How much content is asked for at once. */
const WINDOW = 16 << 20;
/** Less than this is quicker to transfer than to ask about first. */
const LITTLE = 1 << 20;
const PLAIN_WORDS = /^\^?(?:\.\*)?([\w =:/,@-]+)(?:\.\*)?\$?$/;

/** Leaves out the files in which the host's grep does not find the words that any match must hold. */
async function candidates(entries: Entry[], pattern: string, { encoding }: Options, host: Host): Promise<Entry[]> {
  const words = encoding === undefined ? PLAIN_WORDS.exec(pattern)?.[1] : undefined;
  const isLittle = entries.length <= MANY_PATHS && entries.reduce((sum, { stat }) => sum + stat.size, 0) < LITTLE;
  if (words === undefined || isLittle) return entries;
  const paths = entries.map(({ path }) => operand(path)).filter((path) => !path.includes('\n'));
  const outputs = await Promise.all(
    inBatches(paths, 400).map((batch) => host.run({ argv: ['grep', '-aLF', '-e', words, ...batch], env: ENGLISH })),
  );
  // After an error, a file may be listed that was never read.
  const lacking = new Set(outputs.flatMap(({ stdout, stderr }) => (stderr ? [] : lines(stdout))));
  return entries.filter(({ path }) => !lacking.has(operand(path)));
}

export async function withContent(
  entries: Entry[],
  pattern: string,
  given: Options,
  host: Host,
  task: Task,
): Promise<Entry[]> {
  const codec = await codecOf(given.encoding);
  const regex = compileRegex(pattern);
  const matches = async (entry: Entry): Promise<Entry[]> => {
    const bytes = await host.readFile(entry.path).catch((error: unknown) => {
      if (error instanceof Unreachable) throw error;
      task.warn(messageOf(error));
    });
    const text = bytes ? codec.decode(bytes).replaceAll('\r\n', '\n') : '';
    return (given.read_whole_file ? regex.search(text) : splitLines(text).some((line) => regex.match(line)))
      ? [entry]
      : [];
  };
  const found: Promise<Entry[]>[] = [];
  let held = 0;
  for (const entry of await candidates(entries, pattern, given, host)) {
    found.push(matches(entry));
    held += entry.stat.size;
    if (held > WINDOW) held = await Promise.all(found).then(() => 0);
  }
  return (await Promise.all(found)).flat();
}
