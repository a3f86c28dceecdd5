import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { builtinName } from '../module/catalog.js';
import type { Listener } from '../report/events.js';
import { inert, print } from '../report/print.js';
import { shownResult } from '../report/results.js';
import { adhoc, adhocHosts, type AdhocOptions, withSession } from '../run.js';
import { EXIT, PlayError } from '../values/errors.js';
import { dumpJson, parseJson } from '../values/json.js';
import { isDict } from '../values/model.js';
import { newCommand } from './options.js';
import { integer } from './numbers.js';
import { reporting, type SessionFlags, withSessionOptions } from './session-options.js';

interface AdhocFlags extends SessionFlags {
  moduleName?: string;
  args?: string;
  background?: number;
  poll?: number;
  oneLine?: boolean;
  tree?: string;
  taskTimeout?: number;
}

export function command(): Command {
  return withSessionOptions(
    newCommand('adhoc').description('Run one module on the hosts that match a pattern.').argument('<pattern>'),
    { playbookDir: true },
  )
    .option('-m, --module-name <module>', 'the module to run (default: command)')
    .option('-a, --args <args>', "the module's arguments, as key=value words or JSON")
    .option('-B, --background <seconds>', 'run asynchronously, for at most this long', integer)
    .option('-P, --poll <seconds>', 'how often to look at a background job; 0 does not wait', integer)
    .option('--task-timeout <seconds>', 'fail the task after this long', integer)
    .option('-o, --one-line', 'print one line for each host')
    .option('-t, --tree <folder>', "also write each host's result to a file in this folder");
}

function argumentsOf(text: string): AdhocOptions['args'] {
  if (!/^\s*\{\s*["}]/.test(text)) return text;
  const parsed = parseJson({ path: "<CLI option '-a'>", text }, { trusted: true });
  return isDict(parsed) ? parsed : text;
}

function savingResults(folder: string, listen: Listener | undefined): Listener {
  mkdirSync(folder, { recursive: true });
  return (event) => {
    listen?.(event);
    if (event.type !== 'host-result') return;
    writeFileSync(
      join(folder, event.host.replaceAll('/', '%2F')),
      dumpJson(shownResult(event, 0), { sortKeys: true, ensureAscii: false }),
    );
  };
}

export function main(argv: string[]): Promise<number> {
  const parsed = command().parse(argv, { from: 'user' });
  const flags = parsed.opts<AdhocFlags>();
  const pattern = parsed.args[0]!;
  return reporting(flags, { adhoc: true, oneLine: flags.oneLine }, (options) => {
    if (flags.listHosts) {
      return withSession(options, async ({ project }) => {
        const hosts = adhocHosts(project, { ...options, pattern });
        print(inert([`  hosts (${hosts.length}):`, ...hosts.map((host) => `    ${host}`), ''].join('\n')));
        return EXIT.ok;
      });
    }
    const [module, text] = [
      flags.moduleName ?? options.settings.moduleName,
      flags.args ?? options.settings.moduleArgs ?? '',
    ];
    if (text === '' && /^(command|shell|raw|script)$/.test(builtinName(module))) {
      const hint = /\.ya?ml$/.test(pattern) ? `To run a playbook: play run ${pattern}` : 'Give it one with -a.';
      throw new PlayError(`No argument passed to ${module} module`, { hint, exitCode: EXIT.badOptions });
    }
    const keywords = { async: flags.background, poll: flags.background && flags.poll, timeout: flags.taskTimeout };
    const onEvent = flags.tree ? savingResults(flags.tree, options.onEvent) : options.onEvent;
    return adhoc({ ...options, pattern, module, args: argumentsOf(text), keywords, onEvent });
  });
}
