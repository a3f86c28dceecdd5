import type { Settings } from '../config/settings.js';
import { shortName } from '../module/catalog.js';
import { reasonOf } from '../values/local-files.js';
import { AdhocReporter } from './adhoc.js';
import type { Reporter } from './events.js';
import { printWarning } from './print.js';
import { logFile, Screen } from './screen.js';
import { TextReporter } from './text.js';

/** Callbacks that only time tasks, or lay out Ansible's default text a little differently. */
const COSMETIC = new Set(['default', 'yaml', 'debug', 'skippy', 'profile_tasks', 'profile_roles', 'timer']);

export const OUTPUT_FORMATS = ['live', 'text', 'json'] as const;

export interface OutputChoice {
  readonly verbosity: number;
  readonly output?: (typeof OUTPUT_FORMATS)[number];
  readonly junit?: string;
  readonly adhoc?: boolean;
  readonly oneLine?: boolean;
}

function textReporter(screen: Screen, { verbosity, adhoc, oneLine }: OutputChoice): Reporter {
  const { settings } = screen;
  const format = adhoc ? 'minimal' : shortName(settings.stdoutCallback);
  if (verbosity > 0) {
    const config = settings.configFile
      ? `Using ${settings.configFile} as config file`
      : 'No config file found; using defaults';
    screen.line(config, { colour: settings.colorVerbose });
  }
  if (format !== 'minimal' && format !== 'oneline') return new TextReporter(screen, verbosity);
  return new AdhocReporter(screen, verbosity, oneLine === true || format === 'oneline');
}

/** A shared ansible.cfg often names a log that only root can write, which is no reason to stop. */
function logReporter(path: string, settings: Settings, choice: OutputChoice): Reporter[] {
  try {
    return [textReporter(new Screen(settings, logFile(path), false), choice)];
  } catch (error) {
    printWarning(`The log file at '${path}' is not writeable (${reasonOf(error)}), so nothing is logged.`);
    return [];
  }
}

async function mainReporter(settings: Settings, choice: OutputChoice): Promise<Reporter> {
  const isWatched = process.stdout.isTTY && process.env['TERM'] !== 'dumb';
  const isPlain = choice.adhoc || choice.verbosity > 0 || /(minimal|oneline)$/.test(settings.stdoutCallback);
  const output = choice.output ?? (isWatched && !isPlain ? 'live' : 'text');
  if (output === 'json') return (await import('./json.js')).jsonReporter;
  if (output === 'live') return new (await import('./live/live.js')).LiveReporter(settings);
  return textReporter(new Screen(settings), choice);
}

/** The reporter for a command, by its flags, the settings and where its output goes. */
export async function chooseReporter(settings: Settings, choice: OutputChoice): Promise<Reporter> {
  for (const callback of choice.adhoc ? [] : [...settings.callbacksEnabled, settings.stdoutCallback]) {
    const isKnown = COSMETIC.has(shortName(callback)) || /(minimal|oneline)$/.test(callback);
    if (!isKnown)
      printWarning(
        `play does not run the callback plugin '${callback}'. For programs, it has --output json and --junit.`,
      );
  }
  const main = await mainReporter(settings, choice);
  const all = [main];
  if (settings.logPath) all.push(...logReporter(settings.logPath, settings, choice));
  if (choice.junit) all.push(new (await import('./junit.js')).JunitReporter(choice.junit));
  return {
    listen(event) {
      for (const { listen } of all) listen(event);
    },
    suspend: main.suspend?.bind(main),
    async close() {
      for (const reporter of all) await reporter.close?.();
    },
  };
}
