import { InvalidArgumentError } from 'commander';

/** Reads a flag that is a whole number. */
export function between(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^-?\d+$/.test(text) && +text >= least && +text <= most) return +text;
    throw new InvalidArgumentError(`It must be a whole number${most < Infinity ? ` from ${least} to ${most}` : ''}.`);
  };
}

export const integer = between(-Infinity, Infinity);
export const wholeNumber = between(0, Infinity);
