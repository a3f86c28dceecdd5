import type { Command } from 'commander';
import { print } from '../report/print.js';
import { EXIT, PlayError } from '../values/errors.js';
import { didYouMean } from '../values/suggest.js';
import { VERSION } from '../version.js';

interface Entry {
  readonly summary: string;
  /** The command's file, loaded only if it is the one asked for. Its `main` gives the exit code. */
  load(): Promise<{ command(): Command; main(argv: string[]): Promise<number> }>;
}

const COMMANDS: ReadonlyMap<string, Entry> = new Map<string, Entry>([
  ['run', { summary: 'Run playbooks.', load: () => import('./run.js') }],
  ['adhoc', { summary: 'Run one module on the hosts that match a pattern.', load: () => import('./adhoc.js') }],
  [
    'inventory',
    { summary: 'Show the hosts, groups and variables of an inventory.', load: () => import('./inventory.js') },
  ],
  [
    'validate',
    { summary: 'Find mistakes in playbooks, with no host or cluster.', load: () => import('./validate.js') },
  ],
  [
    'render',
    { summary: 'Print the Kubernetes objects that playbooks would apply.', load: () => import('./render.js') },
  ],
  ['plan', { summary: 'Show what a run would change, for review.', load: () => import('./plan.js') }],
  ['test', { summary: 'Run playbooks twice on throwaway copies of this machine.', load: () => import('./test.js') }],
  ['explain', { summary: "Show a variable's value and every place that sets it.", load: () => import('./explain.js') }],
  ['job', { summary: 'Print a Kubernetes Job that runs a playbook in slices.', load: () => import('./job.js') }],
  ['controller', { summary: "Keep a cluster's Templates and Vars applied.", load: () => import('./controller.js') }],
  ['install', { summary: 'Install roles and collections.', load: () => import('./install.js') }],
  ['vault', { summary: 'Encrypt and decrypt files and values.', load: () => import('./vault.js') }],
  ['lab', { summary: 'Run a command against disposable servers.', load: () => import('./lab.js') }],
  [
    'release',
    { summary: 'List, compare, roll back, remove or adopt Kubernetes releases.', load: () => import('./release.js') },
  ],
  ['init', { summary: 'Write a small working project.', load: () => import('./init.js') }],
  ['doc', { summary: 'Describe a module, filter, test or lookup.', load: () => import('./doc.js') }],
  ['schema', { summary: 'Print a JSON Schema of playbooks, for editors.', load: () => import('./schema.js') }],
  [
    'completion',
    {
      summary: 'Print a completion script for bash or zsh.',
      load: async () => (await import('./completion.js')).completionOf(COMMANDS),
    },
  ],
]);

function usage(): string {
  const rows = [...COMMANDS].map(([name, { summary }]) => `  ${name.padEnd(12)}${summary}`);
  return [
    'Usage: play COMMAND [options]',
    '',
    ...rows,
    '',
    "Run 'play COMMAND --help' for a command's options.\n",
  ].join('\n');
}

export async function dispatch([name, ...argv]: string[]): Promise<number> {
  if (name === 'help' && argv[0] !== undefined) return dispatch([...argv, '--help']);
  if (name === undefined || ['-h', '--help', 'help', '--version'].includes(name)) {
    print(name === '--version' ? `play ${VERSION}\n` : usage());
    return name === undefined ? EXIT.badOptions : EXIT.ok;
  }
  const entry = COMMANDS.get(name);
  if (entry) return (await entry.load()).main(argv);
  const guess = /\.ya?ml$/.test(name) ? `To run a playbook: play run ${name}` : didYouMean(name, COMMANDS.keys());
  throw new PlayError(`'${name}' is not a play command.`, {
    hint: guess ?? "Run 'play --help' for the list.",
    exitCode: EXIT.badOptions,
  });
}
