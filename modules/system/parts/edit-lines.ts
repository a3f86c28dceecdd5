import { type FilePlan, type FileRequest, planTextEdit } from '../../../engine/module/files/index.js';
import type { Host, Task } from '../../../engine/module/index.js';

/** Every line, blank ones too, without its ending. */
export function allLines(text: string): string[] {
  return text ? text.replace(/\n$/, '').split('\n') : [];
}

export function joinLines(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}

export interface LinesPlan extends FilePlan {
  readonly before: string;
  readonly after: string;
}

/** Edits a file by its lines. Giving back the same lines leaves the file alone, or missing. */
export async function planLines(
  host: Host,
  task: Task,
  request: FileRequest,
  edit: (lines: readonly string[]) => readonly string[],
): Promise<LinesPlan> {
  let [before, after] = ['', ''];
  const plan = await planTextEdit(host, task, {
    ...request,
    edit(old = '') {
      const lines = allLines(old);
      [before, after] = [joinLines(lines), joinLines(edit(lines))];
      return after === before ? undefined : after;
    },
  });
  return { ...plan, before, after };
}

/** A plan's change as one diff, for modules whose result holds it. */
export function linesDiff({ before, after }: LinesPlan, header?: string): Record<string, string | undefined> {
  return { before_header: header, after_header: header, before, after };
}

/** Replaces the lines that match with `line`, or adds it at the end. */
export function withLine(lines: readonly string[], pattern: RegExp, line: string): string[] {
  return lines.some((old) => pattern.test(old))
    ? lines.map((old) => (pattern.test(old) ? line : old))
    : [...lines, line];
}
