const FILTER_BITS = 20;

type Accept = (text: string, start: number, end: number) => boolean;

/** Strings to find in text, all at once. Adding one, and searching a character, cost the same however many it holds. */
export class StringSet {
  private readonly members = new Set<string>();
  /** The lengths of the members, longest first, by the hash of how they start. */
  private readonly lengths = new Map<number, number[]>();
  /** Rules out most hashes faster than `lengths` can. */
  private filter: Uint8Array | undefined;
  private readonly shift: number;

  /** Strings under `shortest` characters are not taken. It must divide 30. */
  constructor(private readonly shortest: number) {
    this.shift = 30 / shortest;
  }

  get size(): number {
    return this.members.size;
  }

  /** Takes one more character into the hash of the last `shortest`. */
  private roll(hash: number, text: string, at: number): number {
    return ((hash << this.shift) ^ text.charCodeAt(at)) & 0x3fffffff;
  }

  add(member: string): void {
    if (member.length < this.shortest) return;
    this.members.add(member);
    let hash = 0;
    for (let at = 0; at < this.shortest; at++) hash = this.roll(hash, member, at);
    const known = this.lengths.get(hash) ?? [];
    if (!known.includes(member.length))
      this.lengths.set(
        hash,
        [...known, member.length].sort((a, b) => b - a),
      );
    (this.filter ??= new Uint8Array(1 << FILTER_BITS))[slotOf(hash)] = 1;
  }

  /** Replaces each member that `accept` agrees to, taking the longest where several start together. */
  replace(text: string, replacement: string, accept?: Accept): string {
    const { filter } = this;
    if (!filter) return text;
    let [replaced, copied, hash] = ['', 0, 0];
    for (let at = 0; at < text.length; at++) {
      hash = this.roll(hash, text, at);
      const start = at + 1 - this.shortest;
      if (start < copied || filter[slotOf(hash)] === 0) continue;
      const length = this.longestAt(text, start, hash, accept);
      if (length === undefined) continue;
      replaced += text.slice(copied, start) + replacement;
      copied = start + length;
    }
    return copied === 0 ? text : replaced + text.slice(copied);
  }

  private longestAt(text: string, start: number, hash: number, accept?: Accept): number | undefined {
    return this.lengths.get(hash)?.find((length) => {
      const end = start + length;
      return end <= text.length && this.members.has(text.slice(start, end)) && (accept?.(text, start, end) ?? true);
    });
  }
}

function slotOf(hash: number): number {
  return Math.imul(hash, 0x9e3779b1) >>> (32 - FILTER_BITS);
}
