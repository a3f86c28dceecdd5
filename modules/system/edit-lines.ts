import { type EditRequest, type FilePlan, planEdit } from '../../engine/module/files/index.js';
import type { Host, Task } from '../../engine/module/index.js';

/** Text as `planLines` sees it: one character for each byte, so that lines in any encoding keep their bytes. */
export function asBytes(text: string): string {
  return Buffer.from(text).toString('latin1');
}

export function asText(bytes: string): string {
  return Buffer.from(bytes, 'latin1').toString();
}

export function splitLines(bytes: Buffer | undefined): string[] {
  return bytes?.length ? bytes.toString('latin1').replace(/\n$/, '').split('\n') : [];
}

export function joinLines(lines: readonly string[]): Buffer {
  return Buffer.from(lines.map((line) => `${line}\n`).join(''), 'latin1');
}

export interface LinesPlan extends FilePlan {
  readonly before: Buffer | undefined;
  readonly after: Buffer | undefined;
}

/** Edits a file by its lines, which are `asBytes`. Giving back the same lines leaves the file alone, or missing. */
export async function planLines(
  host: Host,
  task: Task,
  request: Omit<EditRequest, 'edit'>,
  edit: (lines: readonly string[]) => readonly string[],
): Promise<LinesPlan> {
  let before: Buffer | undefined;
  let after: Buffer | undefined;
  const plan = await planEdit(host, task, {
    ...request,
    edit(old) {
      const lines = splitLines(old);
      const next = joinLines(edit(lines));
      before = old;
      after = next.equals(joinLines(lines)) ? old : next;
      return after;
    },
  });
  return { ...plan, before, after };
}

/** A plan's change as one diff, for modules whose result holds it. */
export function linesDiff({ before, after }: LinesPlan, header?: string): Record<string, string | undefined> {
  return {
    before_header: header,
    after_header: header,
    before: before?.toString() ?? '',
    after: after?.toString() ?? '',
  };
}

/** Replaces the lines that match with `line`, or adds it at the end. */
export function withLine(lines: readonly string[], pattern: RegExp, line: string): string[] {
  return lines.some((old) => pattern.test(old))
    ? lines.map((old) => (pattern.test(old) ? line : old))
    : [...lines, line];
}
