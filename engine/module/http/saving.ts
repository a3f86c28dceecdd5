import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { carryOut } from '../carry-out.js';
import { type Attributes, planAttributes, planMove } from '../files/index.js';
import { type FileStat, type Host, type Result, type Task } from '../index.js';
import type { Response } from './client.js';
import { header } from './exchange.js';

export function lastSegment(url: string): string {
  return posix.basename(unescape(URL.parse(url)?.pathname ?? ''));
}

/** The path in a folder for a reply. Only the last part of a name is used, so a server cannot lead out of the folder. */
export function pathIn(folder: string, response: Response): string {
  const [, quoted, bare] =
    /\bfilename=(?:"([^"]*)"|([^;\s]+))/i.exec(header(response, 'content-disposition') ?? '') ?? [];
  const name = [posix.basename(quoted ?? bare ?? ''), lastSegment(response.url)].find(
    (text) => !/^\.{0,2}$/.test(text),
  );
  return posix.join(folder, name ?? 'index.html');
}

/** Headers that ask for a fresh copy, or for nothing if the file at hand is as new. */
export function freshness(existing: FileStat | undefined, force: boolean): Record<string, string> {
  if (force) return { 'Cache-Control': 'no-cache' };
  return existing?.type === 'file' ? { 'If-Modified-Since': new Date(existing.mtime * 1000).toUTCString() } : {};
}

/** Puts a download in place, unless the same content is there already. Gives `changed` and the file's keys. */
export async function putInPlace(
  host: Host,
  task: Task,
  { from, path, isSame }: { from: string; path: string; isSame: boolean },
  wanted: Attributes & { backup?: boolean },
): Promise<Result> {
  const plan = await (isSame
    ? planAttributes(host, task, { ...wanted, path })
    : planMove(host, task, { ...wanted, from, path }));
  return { changed: false, ...(await carryOut(plan, host, false)), path: undefined, dest: undefined };
}

export function secondsSince(start: number): number {
  return Math.floor((performance.now() - start) / 1000);
}
