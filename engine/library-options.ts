import type { ConnectionFlags } from './host/connections.js';
import type { AdhocOptions, RunOptions } from './run.js';
import { EXIT, PlayError } from './values/errors.js';
import { didYouMean } from './values/suggest.js';

type Shape = 'list' | 'string' | 'number' | 'boolean' | 'object' | 'function' | 'any';

const OPTIONS: Record<keyof RunOptions | keyof AdhocOptions, Shape> = {
  args: 'any',
  ask: 'function',
  askVaultPass: 'boolean',
  check: 'boolean',
  connection: 'object',
  diff: 'boolean',
  extraVars: 'object',
  flushCache: 'boolean',
  forceHandlers: 'boolean',
  forks: 'number',
  inventory: 'list',
  keywords: 'object',
  limit: 'string',
  module: 'string',
  modulePath: 'list',
  modules: 'list',
  onEvent: 'function',
  pattern: 'string',
  playbookDir: 'string',
  playbooks: 'list',
  prompt: 'function',
  settings: 'object',
  signal: 'object',
  skipTags: 'list',
  slice: 'object',
  standIns: 'object',
  startAtTask: 'string',
  step: 'boolean',
  tags: 'list',
  vaultIds: 'list',
  vaultPasswordFiles: 'list',
  verbosity: 'number',
};

const CONNECTION: Record<keyof ConnectionFlags, Shape> = {
  become: 'boolean',
  becomeMethod: 'string',
  becomePassword: 'string',
  becomeUser: 'string',
  connection: 'string',
  password: 'string',
  privateKey: 'string',
  sshCommonArgs: 'string',
  sshExtraArgs: 'string',
  timeout: 'number',
  user: 'string',
};

function refuse(message: string, hint?: string): never {
  throw new PlayError(message, { hint, exitCode: EXIT.badOptions });
}

function checkShapes(given: object, shapes: Record<string, Shape>, prefix = ''): void {
  for (const [name, value] of Object.entries(given) as [string, unknown][]) {
    const shape = Object.hasOwn(shapes, name)
      ? shapes[name]!
      : refuse(
          `There is no option '${prefix}${name}'.`,
          didYouMean(name, Object.keys(shapes)) ?? 'docs/library.md lists them.',
        );
    const fits = shape === 'any' || (shape === 'list' ? Array.isArray(value) : typeof value === shape);
    if (!fits && value !== undefined && value !== null)
      refuse(`The option '${prefix}${name}' must be ${shape === 'object' ? 'an' : 'a'} ${shape}.`);
  }
}

/** JavaScript callers have no compiler, and a misspelt `check` or `limit` that was ignored would change real hosts. */
export function checkOptions(options: RunOptions | AdhocOptions, required: readonly (keyof typeof OPTIONS)[]): void {
  checkShapes(options, OPTIONS);
  checkShapes(options.connection ?? {}, CONNECTION, 'connection.');
  const missing = required.find((name) => (options as Partial<RunOptions & AdhocOptions>)[name] === undefined);
  if (missing) refuse(`The option '${missing}' is required.`);
  const { index = 1, count = 1 } = options.slice ?? {};
  if (!(Number.isInteger(index) && Number.isInteger(count) && index >= 0 && index <= count && count >= 1))
    refuse("The option 'slice' needs whole numbers, with index at most count.");
}
