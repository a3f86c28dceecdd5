import { checkListLength } from '../values/python-limits.js';

const WORDS = `lorem ipsum dolor sit amet consectetur adipiscing elit sed do eiusmod tempor incididunt ut labore et dolore
  magna aliqua enim ad minim veniam quis nostrud exercitation ullamco laboris nisi aliquip ex ea commodo consequat`;
const WORDS_IN_SENTENCE = 12;

const below = (limit: number): number => Math.floor(Math.random() * limit);

function paragraph(length: number): string {
  const known = WORDS.split(/\s+/);
  const words = Array.from({ length }, (_, index) => {
    const word = known[below(known.length)]!;
    const place = index % WORDS_IN_SENTENCE;
    if (place === 0) return word[0]!.toUpperCase() + word.slice(1);
    return place === WORDS_IN_SENTENCE - 1 && index < length - 1 ? `${word}.` : word;
  });
  return `${words.join(' ')}.`;
}

/** Paragraphs of random filler, each of `least` up to `most` words. */
export function lipsum(count: number, isHtml: boolean, least: number, most: number): string {
  checkListLength(count * Math.max(least, most, 1));
  const paragraphs = Array.from({ length: count }, () => paragraph(least + below(most - least)));
  return isHtml ? paragraphs.map((text) => `<p>${text}</p>`).join('\n') : paragraphs.join('\n\n');
}
