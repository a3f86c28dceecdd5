import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import type { FileStat } from '../index.js';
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

export function secondsSince(start: number): number {
  return Math.floor((performance.now() - start) / 1000);
}
