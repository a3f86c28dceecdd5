/** Writes a tree for JavaScript's engine, and tells whether that engine then gives Python's answers. */
import {
  type Anchor,
  type Category,
  type CharacterSet,
  type Node,
  nodesIn,
  partsOf,
  type Repeat,
  type Sequence,
  widthOf,
} from './regex-tree.js';

/** The source of a `RegExp` with the `u` flag. */
export interface Translation {
  readonly source: string;
  /** For each of Python's groups, from 0, its number in `source`. */
  readonly groups: readonly number[];
}

const WORD = '\\p{L}\\p{N}_';
const ASCII_SPACE = '\\t-\\r ';
const SPACE = `${ASCII_SPACE}\\x1c-\\x1f\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000`;
const WORD_EDGE = `(?:(?<=[${WORD}])(?![${WORD}])|(?<![${WORD}])(?=[${WORD}]))`;
const PLACES = { start: '^', end: '$', lineStart: '(?<![^\\n])', lineEnd: '(?![^\\n])', lastLineEnd: '(?=\\n?$)' };

function literal(code: number): string {
  return `\\u{${code.toString(16)}}`;
}

class Writer {
  readonly groups = [0];
  private groupsWritten = 0;

  constructor(private readonly asciiSubject: boolean) {}

  sequence(sequence: Sequence): string {
    return sequence.map((node) => this.node(node)).join('');
  }

  private node(node: Node): string {
    switch (node.kind) {
      case 'set':
        return this.set(node);
      case 'anchor':
        return this.anchor(node);
      case 'repeat':
        return this.repeat(node);
      case 'reference':
        return `\\${this.groups[node.group]}`;
      case 'look':
        return `(?${node.behind ? '<' : ''}${node.negated ? '!' : '='}${this.sequence(node.body)})`;
      case 'group':
        this.groups[node.group] = ++this.groupsWritten;
        return `(${this.sequence(node.body)})`;
      case 'atomic': {
        // A lookahead never backtracks once it has matched.
        const hidden = ++this.groupsWritten;
        return `(?=(${this.sequence(node.body)}))\\${hidden}`;
      }
      default:
        return `(?:${node.options.map((option) => this.sequence(option)).join('|')})`;
    }
  }

  private repeat({ body, min, max, lazy }: Repeat): string {
    const source = this.sequence(body);
    // JavaScript's `?` would not take an empty match.
    if (min === 0 && max === 1) return lazy ? `(?:|${source})` : `(?:${source}|)`;
    return `(?:${source}){${min},${max < Infinity ? max : ''}}${lazy ? '?' : ''}`;
  }

  private anchor({ place, ascii }: Anchor): string {
    const edge = ascii || this.asciiSubject ? '\\b' : WORD_EDGE;
    return place === 'wordEdge' ? edge : place === 'noWordEdge' ? `(?!${edge}|^$)` : PLACES[place];
  }

  private members({ letter, ascii }: Category): string {
    const name = letter.toLowerCase();
    if (name === 's') return ascii ? ASCII_SPACE : SPACE;
    if (ascii || this.asciiSubject) return `\\${name}`;
    return name === 'd' ? '\\p{Nd}' : WORD;
  }

  private set({ negated, ranges, categories }: CharacterSet): string {
    let members = ranges.map(([from, to]) => (from === to ? '' : `${literal(from)}-`) + literal(to)).join('');
    if (!negated && categories.length === 0 && !/-|\}./.test(members)) return members;
    const opposites: string[] = [];
    for (const category of categories) {
      if (category.letter < 'a') opposites.push(this.members(category));
      else members += this.members(category);
    }
    if (opposites.length === 0) return `[${negated ? '^' : ''}${members}]`;
    if (opposites.length === 1 && !members) return `[${negated ? '' : '^'}${opposites[0]}]`;
    // Tested by lookahead, so that a character in several of the parts is never tried twice.
    return `(?${negated ? '!' : '='}[${[members, ...opposites].join(']|[^')}])[^]`;
  }
}

/** A pattern for ASCII text alone needs no Unicode tables, and compiles faster. */
export function translate(sequence: Sequence, asciiSubject: boolean): Translation {
  const writer = new Writer(asciiSubject);
  return { source: writer.sequence(sequence), groups: writer.groups };
}

/** The groups that every match of a node sets. */
function surelySet(node: Node): number[] {
  if ('options' in node || (node.kind === 'repeat' && node.min === 0) || (node.kind === 'look' && node.negated))
    return [];
  const inner = partsOf(node).flat().flatMap(surelySet);
  return node.kind === 'group' ? [node.group, ...inner] : inner;
}

function nodeAgrees(node: Node, setBefore: readonly number[]): boolean {
  if (node.kind === 'conditional') return false;
  // In JavaScript a reference to an unset group matches.
  if (node.kind === 'reference') return !node.ignoreCase && setBefore.includes(node.group);
  // JavaScript matches a look-behind from right to left.
  if (node.kind === 'look' && node.behind)
    return !nodesIn(node.body).some(({ kind }) => kind === 'group' || kind === 'atomic');
  if (node.kind !== 'repeat' || node.max <= 1) return true;
  // JavaScript refuses an empty round, and forgets the groups of earlier rounds.
  const groups = nodesIn(node.body).filter(({ kind }) => kind === 'group');
  return widthOf(node.body)[0] > 0 && groups.length === node.body.flatMap(surelySet).length;
}

export function agreesWithPython(sequence: Sequence, setBefore: readonly number[] = []): boolean {
  const set = [...setBefore];
  return sequence.every((node) => {
    const agrees = nodeAgrees(node, set) && partsOf(node).every((part) => agreesWithPython(part, set));
    set.push(...surelySet(node));
    return agrees;
  });
}
