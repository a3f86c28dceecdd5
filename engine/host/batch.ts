import type { Output } from './host.js';
import type { Read } from './reads.js';

/** Well inside every system's limit on the size of a program's arguments. */
const MOST_KEYS = 2500;
const MOST_CHARACTERS = 60_000;

export interface Asker {
  readonly signal: AbortSignal;
  resolve(answer: unknown): void;
  reject(error: unknown): void;
}

/** Questions of one kind that leave as one request. */
export class Batch {
  private readonly askers = new Map<string, Asker[]>();
  private characters = 0;

  constructor(readonly read: Read<unknown>) {}

  /** A line break in a name would shift the lines of the reply, so such a key travels alone. */
  accepts(key: string): boolean {
    if (this.askers.size === 0 || this.askers.has(key)) return true;
    return !key.includes('\n') && this.askers.size < MOST_KEYS && this.characters + key.length < MOST_CHARACTERS;
  }

  add(key: string, asker: Asker): void {
    const others = this.askers.get(key);
    if (others) return void others.push(asker);
    this.askers.set(key, [asker]);
    this.characters += key.includes('\n') ? MOST_CHARACTERS : key.length;
  }

  get text(): string {
    return this.read.text([...this.askers.keys()]);
  }

  get all(): Asker[] {
    return [...this.askers.values()].flat();
  }

  /** Returns what must be asked again. */
  answer(reply: Output): Batch[] {
    const answers = this.read.parse(reply, [...this.askers.keys()]);
    if (!answers) return this.apart();
    [...this.askers.values()].forEach((askers, index) => {
      const answer = answers[index];
      for (const asker of askers) {
        if (answer instanceof Error) asker.reject(answer);
        else asker.resolve(answer);
      }
    });
    return [];
  }

  private apart(): Batch[] {
    return [...this.askers].map(([key, askers]) => {
      const single = new Batch(this.read);
      single.askers.set(key, askers);
      return single;
    });
  }
}
