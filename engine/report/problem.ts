import { isAbsolute, relative } from 'node:path';
import { messageOf, PlayError } from '../values/errors.js';
import { locate, type Location, type Position } from '../values/source.js';
import type { Problem } from './events.js';
import { isSecretLine } from './kubernetes-secret.js';

const WIDEST_QUOTE = 160;

export function problemAt(message: string, position?: Position, hint?: string): Problem {
  const location = position && { ...locate(position), ...(isSecretLine(position) && { text: undefined }) };
  return { message, location, hint };
}

export function problemOf(error: unknown): Problem {
  if (error instanceof PlayError) return problemAt(error.message, error.position, error.hint);
  // System errors carry a code and say what is wrong; anything else is play's own fault.
  if (error instanceof Error && 'code' in error) return { message: error.message };
  const detail = process.env['PLAY_DEBUG'] && error instanceof Error ? error.stack : messageOf(error);
  return { message: `Unexpected failure: ${detail}`, hint: 'This is a fault in play. PLAY_DEBUG=1 shows where.' };
}

/** `file:line`, with the file named from the current folder if it lies under it. */
export function placeText({ file, line, column }: Location, options: { column?: boolean } = {}): string {
  const near = isAbsolute(file) ? relative('', file) : file;
  return `${near.startsWith('..') ? file : near}:${line}${options.column ? `:${column}` : ''}`;
}

/** The source line, and a pointer to the column under it. */
export function quotedLines({ text, line, column }: Location): string[] {
  if (text === undefined) return [];
  const start = Math.max(0, column - WIDEST_QUOTE / 2 - 1);
  const gutter = `${line} `;
  return [
    gutter + text.slice(start, start + WIDEST_QUOTE).replaceAll('\t', ' '),
    `${' '.repeat(gutter.length + column - 1 - start)}^ column ${column}`,
  ];
}

/** The cause, then the place with its source line, then the next step. */
export function formatProblem(label: 'ERROR' | 'WARNING', { message, location, hint }: Problem): string {
  const lines = [`[${label}]: ${message}`];
  if (location) lines.push(`Origin: ${location.file}:${location.line}:${location.column}`);
  if (location?.text !== undefined) lines.push('', ...quotedLines(location));
  if (hint) lines.push(...(location ? [''] : []), hint);
  return `${lines.join('\n')}\n${location ? '\n' : ''}`;
}
