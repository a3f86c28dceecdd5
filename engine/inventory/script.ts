import { spawn } from 'node:child_process';
import { buffer } from 'node:stream/consumers';
import { PlayError } from '../values/errors.js';
import { parseJson } from '../values/json.js';
import { reasonOf } from '../values/local-files.js';
import type { Dict } from '../values/model.js';
import { decodeText } from '../values/text.js';
import { mapping, readListing } from './list-format.js';
import type { Reading } from './reader.js';

/** How many `--host` calls run at once. */
const CALLS_AT_ONCE = 8;

async function call(path: string, args: string[], { warn }: Reading): Promise<Dict> {
  const child = spawn(path, args, { stdio: ['inherit', 'pipe', 'pipe'] });
  const [stdout, stderr, code] = await Promise.all([
    buffer(child.stdout),
    buffer(child.stderr),
    new Promise<number | null>((done, fail) => child.on('error', fail).on('close', done)),
  ]).catch((error: unknown) => {
    throw new PlayError(`Could not run the inventory script: ${reasonOf(error)}.`, { hint: 'Check its #! line.' });
  });
  const said = stderr.toString().trim();
  if (code !== 0) throw new PlayError(`Inventory script returned non-zero exit code ${code}. ${said}`.trim());
  if (said) warn(`${path}: ${said}`);
  // The output often holds credentials, so an error gives its place but does not quote it.
  const source = { path: `<output of ${path} ${args.join(' ')}>`, text: decodeText(stdout), secret: true };
  if (args[0] === '--host' && source.text.trim() === '') return new Map();
  return mapping(parseJson(source, { trusted: true }), 'Its output');
}

/** Runs an inventory script with `--list`, and with `--host` for each host unless it gave `_meta.hostvars`. */
export async function readScript(path: string, reading: Reading): Promise<void> {
  const queue = readListing(await call(path, ['--list'], reading), reading).values();
  const work = async (): Promise<void> => {
    for (const host of queue) host.variables.push(await call(path, ['--host', host.name], reading));
  };
  await Promise.all(Array.from({ length: CALLS_AT_ONCE }, work));
}
