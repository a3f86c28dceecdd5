import { problemOf } from '../report/problem.js';
import type { Retry } from './queue.js';

/** Why a Template cannot be applied, in words that are safe to show. */
export class Stall extends Error {
  constructor(
    readonly reason: string,
    message: string,
    readonly retry: Retry,
  ) {
    super(message);
  }
}

/** Hints that name these arguments of `k8s_raw` are of no use to a Template. */
const FOR_TASKS = /'(force_conflicts|wait_timeout)/;

/** An error's place, and its cause with the next step. It never quotes the source. */
export function partsOf(error: unknown): { place: string; cause: string } {
  const { message, location, hint } = problemOf(error);
  const cause = hint && !FOR_TASKS.test(hint) ? `${message.replace(/\.?$/, '.')} ${hint}` : message;
  return { place: location ? `${location.file}:${location.line}:${location.column}: ` : '', cause };
}

export function textOf(error: unknown): string {
  const { place, cause } = partsOf(error);
  return place + cause;
}
