import { PlayError } from './errors.js';

const MOST_CHARACTERS = 100_000_000;
const MOST_ITEMS = 10_000_000;

/** Refuses to build text past the limit, before the memory is taken. */
export function checkTextLength(length: number): void {
  if (length > MOST_CHARACTERS)
    throw new PlayError('The text would be longer than the limit of 100 million characters');
}

export function checkListLength(length: number): void {
  if (length > MOST_ITEMS) throw new PlayError('The list would be longer than the limit of 10 million items');
}
