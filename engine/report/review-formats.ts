import { colouredDiff } from './diff.js';
import { inert } from './print.js';
import { placeText } from './problem.js';
import { type Entry, type Review, type Section, SECTIONS } from './review.js';
import type { Screen } from './screen.js';
import { counted, hostList, indented } from './words.js';

const TITLES: Record<Section, string> = {
  deletions: 'Deletions',
  changes: 'Changes',
  unpredicted: 'Not predicted',
  failures: 'Failures',
};

function totals(review: Review): string {
  const [deletions, changes, unpredicted, failures] = SECTIONS.map((section) => review.section(section).length) as [
    number,
    number,
    number,
    number,
  ];
  const pending =
    deletions + changes === 0 ? 'No changes' : `${counted(deletions, 'deletion')}, ${counted(changes, 'change')}`;
  return `${pending}${unpredicted > 0 ? `, ${unpredicted} not predicted` : ''}${failures > 0 ? `, ${counted(failures, 'failure')}` : ''}.`;
}

function heading({ task, item }: Entry): string {
  return item === undefined ? task : `${task} (${item})`;
}

function filled(review: Review): [Section, Entry[]][] {
  return SECTIONS.map((section): [Section, Entry[]] => [section, review.section(section)]).filter(
    ([, entries]) => entries.length > 0,
  );
}

export function reviewText(review: Review, screen: Screen): string {
  const { colorError, colorChanged, colorWarn } = screen.settings;
  const colours = { deletions: colorError, changes: colorChanged, unpredicted: colorWarn, failures: colorError };
  const sections = filled(review).map(([section, entries]) => {
    const described = entries.map((entry) => {
      const lines = [
        `  ${heading(entry)}${entry.location ? `  ${placeText(entry.location)}` : ''}\n`,
        `    ${hostList(entry.hosts)}${entry.reason ? `: ${entry.reason}` : ''}\n`,
      ];
      return screen.paint(lines.join('')) + (entry.diff ? indented(colouredDiff(`${entry.diff}\n`, screen), 6) : '');
    });
    return `${screen.paint(TITLES[section], colours[section])}\n${described.join('')}\n`;
  });
  return `${sections.join('')}${totals(review)}\n`;
}

/** Text inside a run of backticks longer than any that it holds, so that a host's text cannot become markup. */
function fenced(text: string, least: number, language = ''): string {
  const fence = '`'.repeat(
    (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), least),
  );
  return least === 1
    ? `${fence} ${inert(text).replace(/\s+/g, ' ')} ${fence}`
    : `${fence}${language}\n${inert(text)}\n${fence}`;
}

export function reviewMarkdown(review: Review): string {
  const sections = filled(review).flatMap(([section, entries]) => [
    `### ${TITLES[section]}`,
    ...entries.flatMap((entry) => {
      const place = entry.location ? ` at ${fenced(placeText(entry.location), 1)}` : '';
      const line = `${fenced(heading(entry), 1)}${place} on ${fenced(hostList(entry.hosts), 1)}${entry.reason ? `: ${fenced(entry.reason, 1)}` : ''}`;
      return entry.diff ? [line, fenced(entry.diff, 3, 'diff')] : [line];
    }),
  ]);
  return `${[`## Plan: ${totals(review)}`, ...sections].join('\n\n')}\n`;
}

export function reviewJson(review: Review): string {
  const sections = Object.fromEntries(SECTIONS.map((section) => [section, review.section(section)]));
  // JSON may hold these controls as they are, and a terminal would obey them.
  const escaped = (control: string): string => `\\u00${control.charCodeAt(0).toString(16)}`;
  return `${JSON.stringify({ version: 1, ...sections }, null, 2).replace(/[\x7f-\x9f]/g, escaped)}\n`;
}
