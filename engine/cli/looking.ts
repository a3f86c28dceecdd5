import { loadSettings, type Settings } from '../config/settings.js';
import type { Problem, RunEvent } from '../report/events.js';
import { printMessage } from '../report/messages.js';
import { printWarning } from '../report/print.js';
import { Screen } from '../report/screen.js';
import { withSession } from '../run.js';
import type { Session, SessionOptions } from '../session.js';
import { type ProjectFlags, projectOptionsOf, requireSources } from './options.js';

/** Warnings about which hosts there are, which do not matter to a command that reaches none. */
const ABOUT_HOSTS = /^(No inventory was parsed|provided hosts list is empty|Could not match supplied host pattern)/;

interface LookingOptions extends SessionOptions {
  readonly overrides?: Partial<Settings>;
  /** Takes the warnings that have a place, which are then not printed. */
  readonly warnings?: Problem[];
}

/** Opens a session for a command that reads a project and runs nothing. */
export async function looking(
  flags: ProjectFlags,
  use: (session: Session, screen: Screen) => Promise<number>,
  { overrides, warnings, ...more }: LookingOptions = {},
): Promise<number> {
  requireSources(flags);
  const settings = { ...loadSettings({ warn: printWarning }), ...overrides };
  const screen = new Screen(settings);
  const onEvent = (event: RunEvent): void => {
    more.onEvent?.(event);
    if (warnings && event.type === 'warning' && event.location)
      warnings.push({ message: event.message, location: event.location, hint: event.hint });
    else if (event.type !== 'warning' || !ABOUT_HOSTS.test(event.message)) printMessage(event, screen);
  };
  return (
    await withSession({ ...projectOptionsOf(flags), ...more, settings, onEvent }, (session) => use(session, screen))
  ).exitCode;
}
