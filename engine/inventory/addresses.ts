import { ParseError } from '../values/errors.js';

/** The most hosts that one name with ranges may stand for. */
const MOST_HOSTS = 1_000_000;
const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
const RANGE = /\[(?:[0-9a-f]+:[0-9a-f]+|[a-z]:[a-z])(?::\d+)?\]/gi;

export interface Address {
  readonly name: string;
  readonly port?: number;
}

function isIpv6(text: string): boolean {
  const groups = text.replace(/:\d+\.\d+\.\d+\.\d+$/, ':0:0');
  if (!/^[0-9a-f:]+$/i.test(groups)) return false;
  const halves = groups.split('::');
  const parts = halves.flatMap((half) => (half ? half.split(':') : []));
  const fits = halves.length === 1 ? parts.length === 8 : halves.length === 2 && parts.length < 8;
  return fits && parts.every((part) => part.length >= 1 && part.length <= 4);
}

function isHostName(text: string): boolean {
  return text.split('.').every((label) => /^[\p{L}\p{N}_][\p{L}\p{N}_-]*(?<![_-])$/u.test(label));
}

/** Reads `name`, `name:port` or `[address]:port`. Undefined if the name is neither a host name nor an IP address. */
export function parseAddress(text: string, { ranges = false } = {}): Address | undefined {
  const withPort = /^\[(.+)\]:(\d+)$/.exec(text) ?? /^((?:[^:[\]]|\[[^\]]*\])*):(\d+)$/.exec(text);
  const name = withPort?.[1] ?? text;
  const sample = ranges ? name.replace(RANGE, '0') : name;
  if (!isHostName(sample) && !isIpv6(sample)) return undefined;
  return { name, port: withPort ? Number(withPort[2]) : undefined };
}

function badRange(range: string, cause: string): ParseError {
  return new ParseError(`The host range [${range}] ${cause}.`, { hint: 'Ranges look like [1:9], [01:20:2] or [a:f].' });
}

function rangeItems(range: string): string[] {
  const bounds = range.split(':');
  const [first, last, stride = '1'] = [bounds[0] || '0', bounds[1], bounds[2]];
  if (bounds.length > 3 || !last) throw badRange(range, 'must be begin:end or begin:end:step');
  if (!/^0*[1-9]\d*$/.test(stride)) throw badRange(range, 'needs a step of 1 or more');
  const width = /^0./.test(first) ? first.length : 0;
  if (width && width !== last.length) throw badRange(range, 'must specify equal-length begin and end formats');
  const lettered = /^[a-z]{2}$/i.test(first + last);
  if (!lettered && !/^\d+$/.test(first + last)) throw badRange(range, 'must be of numbers or of single letters');
  const [start, end] = [first, last].map((bound) => (lettered ? LETTERS.indexOf(bound) : Number(bound))) as [
    number,
    number,
  ];
  if (lettered && start > end) throw badRange(range, 'must have begin <= end');
  const length = Math.floor((end - start) / Number(stride)) + 1;
  if (!(length <= MOST_HOSTS)) throw badRange(range, `stands for more than ${MOST_HOSTS} hosts`);
  return Array.from({ length }, (_, index) => {
    const item = start + index * Number(stride);
    return lettered ? LETTERS[item]! : String(item).padStart(width, '0');
  });
}

/** The hosts that an inventory's entry stands for, such as `web[01:20].example.com:2222`. */
export function expandHosts(entry: string): { names: string[]; port?: number } {
  if (!/[[:]/.test(entry)) return { names: [entry] };
  const { name, port } = parseAddress(entry, { ranges: true }) ?? { name: entry };
  let names = [''];
  for (const [index, piece] of name.split(/\[([^[\]]*)\]/).entries()) {
    if (index % 2 === 0 && piece.includes('[')) throw badRange(piece.split('[')[1]!, 'has no closing bracket');
    const items = index % 2 === 0 ? [piece] : rangeItems(piece);
    if (names.length * items.length > MOST_HOSTS) throw badRange(piece, `makes more than ${MOST_HOSTS} hosts`);
    names = names.flatMap((start) => items.map((item) => start + item));
  }
  return { names, port };
}
