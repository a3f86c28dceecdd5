import type { Settings } from '../config/settings.js';
import { shortName } from '../module/catalog.js';
import { AdhocReporter } from './adhoc.js';
import type { Reporter } from './events.js';
import { printWarning } from './print.js';
import { Screen } from './screen.js';
import { TextReporter } from './text.js';

/** Callbacks that only time tasks, or lay out Ansible's default text a little differently. */
const COSMETIC = new Set(['default', 'yaml', 'debug', 'skippy', 'profile_tasks', 'profile_roles', 'timer']);

export interface OutputChoice {
  readonly verbosity: number;
  readonly adhoc?: boolean;
  readonly oneLine?: boolean;
}

/** The reporter for a command, by its flags, the settings and where its output goes. */
export async function chooseReporter(
  settings: Settings,
  { verbosity, adhoc, oneLine }: OutputChoice,
): Promise<Reporter> {
  const screen = new Screen(settings);
  const format = adhoc ? 'minimal' : shortName(settings.stdoutCallback);
  const isBrief = format === 'minimal' || format === 'oneline';
  for (const callback of adhoc ? [] : [...settings.callbacksEnabled, ...(isBrief ? [] : [settings.stdoutCallback])]) {
    if (!COSMETIC.has(shortName(callback))) printWarning(`play does not run the callback plugin '${callback}'.`);
  }
  if (verbosity > 0) {
    const config = settings.configFile
      ? `Using ${settings.configFile} as config file`
      : 'No config file found; using defaults';
    screen.line(config, { colour: settings.colorVerbose });
  }
  return isBrief
    ? new AdhocReporter(screen, verbosity, oneLine === true || format === 'oneline')
    : new TextReporter(screen, verbosity);
}
