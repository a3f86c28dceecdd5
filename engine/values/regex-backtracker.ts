import { PlayError } from './errors.js';
import { lowerCase } from './regex-case.js';
import { translate } from './regex-native.js';
import {
  type Anchor,
  type CharacterSet,
  type Look,
  type Node,
  type Reference,
  type Repeat,
  type Sequence,
  type Tree,
  widthOf,
} from './regex-tree.js';

/** Does one thing at the current place, and gives the number of the next step, `FAILED` or `MATCHED`. */
type Step = () => number;

const FAILED = -1;
const MATCHED = -2;
const UNSET = -1;
const USUAL_TRAIL = 256;
/** Half a gigabyte. */
const LONGEST_TRAIL = 2 ** 27;

export function unitsOf(code: number | undefined): number {
  return code !== undefined && code > 0xffff ? 2 : 1;
}

/** Matches by Python's rules, for the patterns on which JavaScript's differ. Only a pattern's nesting uses the call stack. */
export class Backtracker {
  private readonly steps: Step[] = [];
  /** The start and end of each group, and then the state of each repeat. */
  private readonly registers: number[];
  /** Pairs to go back through: a step and the place to try it at, or the complement of a register and its old value. */
  private trail = new Int32Array(USUAL_TRAIL);
  private top = 0;
  private readonly first: number;
  private text = '';
  private at = 0;
  private earliestEnd = 0;

  constructor(private readonly tree: Tree) {
    this.registers = Array.from({ length: 2 * (tree.groupCount + 1) }, () => UNSET);
    const end = this.step(() => (this.at >= this.earliestEnd ? MATCHED : FAILED));
    this.first = this.sequence([{ kind: 'group', group: 0, body: tree.body }], end);
  }

  /** The start and end of each group, from 0, in the first match that starts between two places. Unset ones are negative. */
  find(text: string, from: number, latestStart: number, earliestEnd: number): number[] | undefined {
    this.text = text;
    this.earliestEnd = earliestEnd;
    this.registers.fill(UNSET);
    try {
      for (let start = from; start <= latestStart; start += unitsOf(text.codePointAt(start))) {
        this.at = start;
        if (this.run(this.first)) return this.registers.slice(0, 2 * (this.tree.groupCount + 1));
      }
      return undefined;
    } finally {
      this.text = '';
      this.top = 0;
      if (this.trail.length > USUAL_TRAIL) this.trail = new Int32Array(USUAL_TRAIL);
    }
  }

  private run(first: number): boolean {
    const bottom = this.top;
    for (let step = first; step !== MATCHED;) {
      step = this.steps[step]!();
      while (step === FAILED) {
        if (this.top === bottom) return false;
        const value = this.trail[--this.top]!;
        const target = this.trail[--this.top]!;
        if (target < 0) this.registers[~target] = value;
        else [step, this.at] = [target, value];
      }
    }
    return true;
  }

  private push(target: number, value: number): void {
    if (this.top === this.trail.length) {
      if (this.top >= LONGEST_TRAIL)
        throw new PlayError('A regular expression needs more than 512 MB to match this text');
      const longer = new Int32Array(this.top * 2);
      longer.set(this.trail);
      this.trail = longer;
    }
    this.trail[this.top++] = target;
    this.trail[this.top++] = value;
  }

  private store(register: number, value: number): void {
    this.push(~register, this.registers[register]!);
    this.registers[register] = value;
  }

  private either(preferred: number, other: number): number {
    this.push(other, this.at);
    return preferred;
  }

  /** Runs a part to its first match, and forgets its other ways to match. */
  private runOnce(first: number): boolean {
    let kept = this.top;
    if (!this.run(first)) return false;
    for (let entry = kept; entry < this.top; entry += 2) {
      if (this.trail[entry]! >= 0) continue;
      this.trail[kept++] = this.trail[entry]!;
      this.trail[kept++] = this.trail[entry + 1]!;
    }
    this.top = kept;
    return true;
  }

  private isSet(group: number): boolean {
    const start = this.registers[2 * group]!;
    return start !== UNSET && start <= this.registers[2 * group + 1]!;
  }

  private step(step: Step): number {
    return this.steps.push(step) - 1;
  }

  /** Adds the steps that match a sequence and go on to `next`, and gives the first. */
  private sequence(sequence: Sequence, next = this.step(() => MATCHED)): number {
    return sequence.reduceRight((after, node) => this.node(node, after), next);
  }

  private node(node: Node, next: number): number {
    switch (node.kind) {
      case 'set':
        return this.set(node, next);
      case 'anchor':
        return this.anchor(node, next);
      case 'repeat':
        return this.repeat(node, next);
      case 'reference':
        return this.step(() => (this.takeAgain(node) ? next : FAILED));
      case 'look':
        return this.look(node, next);
      case 'group':
        return this.mark(2 * node.group, this.sequence(node.body, this.mark(2 * node.group + 1, next)));
      case 'atomic': {
        const body = this.sequence(node.body);
        return this.step(() => (this.runOnce(body) ? next : FAILED));
      }
      case 'conditional': {
        const [yes, no] = node.options.map((option) => this.sequence(option, next));
        return this.step(() => (this.isSet(node.group) ? yes! : no!));
      }
      case 'choice':
        return node.options
          .map((option) => this.sequence(option, next))
          .reduceRight((rest, option) => this.step(() => this.either(option, rest)));
    }
  }

  private mark(register: number, next: number): number {
    return this.step(() => {
      this.store(register, this.at);
      return next;
    });
  }

  private set(set: CharacterSet, next: number): number {
    const native = new RegExp(translate([set], false).source, 'u');
    const answers: boolean[] = [];
    return this.step(() => {
      if (this.at >= this.text.length) return FAILED;
      const code = this.text.codePointAt(this.at)!;
      this.at += unitsOf(code);
      answers[code] ??= native.test(String.fromCodePoint(code));
      return answers[code] ? next : FAILED;
    });
  }

  private anchor(anchor: Anchor, next: number): number {
    const native = new RegExp(translate([anchor], false).source, 'uy');
    return this.step(() => {
      native.lastIndex = this.at;
      return native.test(this.text) ? next : FAILED;
    });
  }

  private takeAgain({ group, ignoreCase, ascii }: Reference): boolean {
    if (!this.isSet(group)) return false;
    for (let from = this.registers[2 * group]!; from < this.registers[2 * group + 1]!;) {
      const wanted = this.text.codePointAt(from)!;
      const found = this.text.codePointAt(this.at);
      if (found === undefined) return false;
      if (found !== wanted && !(ignoreCase && lowerCase(found, ascii) === lowerCase(wanted, ascii))) return false;
      from += unitsOf(wanted);
      this.at += unitsOf(found);
    }
    return true;
  }

  private look({ body, behind, negated }: Look, next: number): number {
    const first = this.sequence(body);
    const back = behind ? widthOf(body)[0] : 0;
    return this.step(() => {
      const { at } = this;
      for (let left = back; left > 0 && this.at >= 0; left--) this.at -= unitsOf(this.text.codePointAt(this.at - 2));
      const found = this.at >= 0 && this.runOnce(first);
      this.at = at;
      return found === negated ? FAILED : next;
    });
  }

  /** An optional round may match nothing, and is then the last. */
  private repeat({ body, min, max, lazy }: Repeat, next: number): number {
    const rounds = this.registers.push(UNSET) - 1;
    const roundStart = this.registers.push(UNSET) - 1;
    const mayBeEmpty = widthOf(body)[0] === 0;
    const decide = this.step(() => {
      const done = this.registers[rounds]!;
      if (done < min) return round;
      if (done >= max || this.registers[roundStart] === this.at) return next;
      return lazy ? this.either(next, optionalRound) : this.either(optionalRound, next);
    });
    const first = this.sequence(body, decide);
    const round = this.step(() => {
      // Each change lengthens the trail, so rounds are counted only as far as they matter.
      if (this.registers[rounds]! < min || max < Infinity) this.store(rounds, this.registers[rounds]! + 1);
      return first;
    });
    const optionalRound = mayBeEmpty ? this.mark(roundStart, round) : round;
    return this.step(() => {
      if (this.registers[rounds] !== 0) this.store(rounds, 0);
      if (mayBeEmpty) this.store(roundStart, UNSET);
      return decide;
    });
  }
}
