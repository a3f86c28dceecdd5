export type Range = readonly [from: number, to: number];

/** `\d`, `\s`, `\w` or, in upper case, their opposites. */
export interface Category {
  readonly letter: string;
  readonly ascii: boolean;
}

/** Matches one character. Where case is ignored, `ranges` holds every case. */
export interface CharacterSet {
  readonly kind: 'set';
  readonly negated: boolean;
  readonly ranges: readonly Range[];
  readonly categories: readonly Category[];
}

export interface Anchor {
  readonly kind: 'anchor';
  /** `lastLineEnd` is the end of the text, or just before a newline that ends it. */
  readonly place: 'start' | 'end' | 'lineStart' | 'lineEnd' | 'lastLineEnd' | 'wordEdge' | 'noWordEdge';
  readonly ascii: boolean;
}

export interface Repeat {
  readonly kind: 'repeat';
  readonly body: Sequence;
  readonly min: number;
  readonly max: number;
  readonly lazy: boolean;
}

export interface Reference {
  readonly kind: 'reference';
  readonly group: number;
  readonly width: Range;
  readonly ignoreCase: boolean;
  readonly ascii: boolean;
}

export interface Look {
  readonly kind: 'look';
  readonly body: Sequence;
  readonly behind: boolean;
  readonly negated: boolean;
}

export type Node =
  | CharacterSet
  | Anchor
  | Repeat
  | Reference
  | Look
  | { readonly kind: 'group'; readonly group: number; readonly body: Sequence }
  | { readonly kind: 'atomic'; readonly body: Sequence }
  | { readonly kind: 'choice'; readonly options: readonly Sequence[] }
  | { readonly kind: 'conditional'; readonly group: number; readonly options: readonly [yes: Sequence, no: Sequence] };

export type Sequence = readonly Node[];

/** A pattern as it was read, with its flags already applied to each node. */
export interface Tree {
  readonly body: Sequence;
  readonly groupCount: number;
  readonly names: ReadonlyMap<string, number>;
}

export function partsOf(node: Node): readonly Sequence[] {
  return 'options' in node ? node.options : 'body' in node ? [node.body] : [];
}

/** Every node, at any depth. */
export function nodesIn(sequence: Sequence): Node[] {
  return sequence.flatMap((node) => [node, ...partsOf(node).flatMap(nodesIn)]);
}

function nodeWidth(node: Node): Range {
  if (node.kind === 'set') return [1, 1];
  if (node.kind === 'reference') return node.width;
  if (node.kind === 'anchor' || node.kind === 'look') return [0, 0];
  const [least, most] = partsOf(node)
    .map(widthOf)
    .reduce((a, b) => [Math.min(a[0], b[0]), Math.max(a[1], b[1])]);
  return node.kind === 'repeat' ? [least * node.min, most && node.max && most * node.max] : [least, most];
}

/** The fewest and the most characters that a sequence can match. */
export function widthOf(sequence: Sequence): Range {
  return sequence.map(nodeWidth).reduce((a, b) => [a[0] + b[0], a[1] + b[1]], [0, 0]);
}

/**
 * Alternatives that differ only in their last character become one set, as in Python. Otherwise `(\w|\d)+` would try
 * each digit twice, and take exponential time to fail.
 */
export function choiceOf(options: readonly Sequence[]): Sequence {
  const [first = []] = options;
  if (options.length === 1) return first;
  const lead = first.slice(0, -1);
  const ends = options.map((option) => option.at(-1));
  if (
    lead.every(({ kind }) => kind === 'set' || kind === 'anchor') &&
    ends.every((end): end is CharacterSet => end?.kind === 'set' && !end.negated) &&
    new Set(options.map((option) => JSON.stringify(option.slice(0, -1)))).size === 1
  ) {
    const ranges = ends.flatMap((end) => end.ranges);
    return [...lead, { kind: 'set', negated: false, ranges, categories: ends.flatMap((end) => end.categories) }];
  }
  return [{ kind: 'choice', options }];
}
