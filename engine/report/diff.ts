import { structuredPatch } from 'diff';
import type { Diff } from '../module/plan.js';
import { hunkLines } from '../support/hunks.js';
import { type Data, toValue } from '../values/convert.js';
import { dumpJson } from '../values/json.js';
import type { Screen } from './screen.js';

/** Past this many edits a shortest diff takes too long to find, and is no help to read. */
const MOST_EDITS = 4000;

function sideText(side: Data): string {
  if (side === undefined || side === null) return '';
  return typeof side === 'string'
    ? side
    : `${dumpJson(toValue(side), { indent: 4, sortKeys: true, ensureAscii: false })}\n`;
}

/** A diff in the unified format, as Ansible prints it. Empty if the sides are equal. */
export function diffText(diff: Diff, context: number): string {
  const [before, after] = [sideText(diff.before), sideText(diff.after)];
  const prepared = diff.prepared ? diff.prepared.replace(/\n?$/, '\n') : '';
  if (before === after) return prepared;
  const patch = structuredPatch('', '', before, after, '', '', { context, maxEditLength: MOST_EDITS });
  const heading = (side: string, name: string | undefined): string => (name === undefined ? side : `${side}: ${name}`);
  const lines = [`--- ${heading('before', diff.before_header)}`, `+++ ${heading('after', diff.after_header)}`];
  if (!patch) lines.push(`diff skipped: more than ${MOST_EDITS} lines differ`);
  for (const hunk of patch?.hunks ?? []) lines.push(hunkLines(hunk).join('\n'));
  return `${lines.join('\n')}\n\n${prepared}`;
}

export function colouredDiff(text: string, screen: Screen): string {
  const { colorDiffAdd, colorDiffRemove, colorDiffLines } = screen.settings;
  const colours: Record<string, string> = { '+': colorDiffAdd, '-': colorDiffRemove, '@': colorDiffLines };
  return text.replace(/[^\n]*\n/g, (line) => screen.paint(line, colours[line[0]!]));
}

export function paintedDiff(diff: Diff, screen: Screen): string {
  return colouredDiff(diffText(diff, screen.settings.diffContext), screen);
}
