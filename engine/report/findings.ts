import type { Finding } from '../analysis/findings.js';
import { counted } from './words.js';
import { placeText, quotedLines } from './problem.js';
import type { Screen } from './screen.js';

/** Prints findings as compilers do, so that editors and CI systems can link them. */
export function printFindings(findings: readonly Finding[], screen: Screen): void {
  const { colorError, colorWarn, colorChanged, colorOk } = screen.settings;
  const colours = { error: colorError, unsupported: colorChanged, warning: colorWarn, note: undefined };
  for (const { severity, message, location, hint } of findings) {
    screen.line(`${location ? `${placeText(location, { column: true })}: ` : ''}${severity}: ${message}`, {
      colour: colours[severity],
    });
    screen.line(
      [...(location ? quotedLines(location) : []), ...(hint ? [hint] : [])].map((line) => `  ${line}\n`).join('') +
        '\n',
    );
  }
  const count = (wanted: Finding['severity']): number => findings.filter(({ severity }) => severity === wanted).length;
  if (findings.length === count('note')) return screen.line('No problems found.', { colour: colorOk });
  screen.line(
    `${counted(count('error'), 'error')}, ${count('unsupported')} that play cannot run, ${counted(count('warning'), 'warning')}.`,
  );
}
