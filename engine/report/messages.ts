import type { RunEvent } from './events.js';
import { formatProblem } from './problem.js';
import type { Screen } from './screen.js';

/** Prints the events that every text format prints alike. */
export function printMessage(event: RunEvent, screen: Screen): void {
  const { colorWarn, colorError } = screen.settings;
  if (event.type === 'notice') screen.line(event.text);
  else if (event.type === 'warning') screen.line(formatProblem('WARNING', event), { colour: colorWarn, stderr: true });
  else if (event.type === 'error') screen.line(formatProblem('ERROR', event), { colour: colorError, stderr: true });
}
