import { PlayError } from '../values/errors.js';
import { Undefined, UndefinedUse } from '../values/python-objects.js';
import type { Position } from '../values/source.js';

/** A template's text, and where it was written. */
export interface Origin {
  readonly text: string;
  readonly position?: Position | undefined;
}

export interface Place {
  readonly origin: Origin | undefined;
  readonly offset: number;
}

// Evaluation is synchronous, so one pair of variables can say where it is, at almost no cost until something fails.
let origin: Origin | undefined;
let offset = 0;

export function markPlace(nowIn: Origin | undefined, nowAt: number): void {
  origin = nowIn;
  offset = nowAt;
}

export function forgetPlace(): void {
  markPlace(undefined, 0);
}

export function currentPlace(): Place {
  return { origin, offset };
}

/** The place in the file. YAML may have quoted, indented or folded the template, so its words are followed one by one. */
export function positionIn({ origin: template, offset: target }: Place): Position | undefined {
  if (!template?.position) return undefined;
  const { source } = template.position;
  let at = template.position.offset;
  const end = at + 1000 + template.text.length * 8;
  if (source.text === template.text || source.text.startsWith(template.text, at))
    return { source, offset: at + target };
  for (const word of template.text.matchAll(/[^\s'"\\]+/g)) {
    at = source.text.indexOf(word[0], at);
    if (at < 0 || at > end) break;
    if (word.index + word[0].length > target) return { source, offset: at + Math.max(0, target - word.index) };
    at += word[0].length;
  }
  return template.position;
}

/** An undefined value that remembers where it arose. */
export class Missing extends Undefined {
  readonly place = currentPlace();
}

/** Stands for a variable, a filter or a call that failed. Like an undefined value, it is harmless until it is used. */
export class Failure extends Undefined {
  constructor(readonly error: PlayError) {
    super(error.message);
  }

  override raise(): never {
    throw this.error;
  }
}

/** Gives an error its place and hint, unless it has them. */
export function explain<T>(error: T): T {
  if (error instanceof UndefinedUse) {
    const { marker } = error;
    if (marker instanceof Missing) error.position ??= positionIn(marker.place);
    error.hint ??= marker.suggest?.();
  }
  if (error instanceof PlayError) error.position ??= positionIn(currentPlace());
  return error;
}
