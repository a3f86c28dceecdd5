/** Shorter strings would mask ordinary words and numbers. */
const SHORTEST_SECRET = 6;

/** Secrets by how they start, longest first. A pattern of whole secrets would be too large to compile. */
interface Index {
  readonly starts: RegExp;
  readonly byStart: ReadonlyMap<string, readonly string[]>;
}

function indexOf(forms: Iterable<string>): Index {
  const byStart = new Map<string, string[]>();
  for (const form of [...forms].sort((a, b) => b.length - a.length)) {
    const start = form.slice(0, SHORTEST_SECRET);
    if (!byStart.get(start)?.push(form)) byStart.set(start, [form]);
  }
  const escaped = [...byStart.keys()].map((start) => start.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return { starts: new RegExp(escaped.join('|'), 'g'), byStart };
}

/** The strings that no output may show: vaulted values, passwords and Secret data. */
export class Secrets {
  private readonly forms = new Set<string>();
  private index: Index | undefined;

  add(secret: string): void {
    const text = secret.trim();
    if (text.length < SHORTEST_SECRET || this.forms.has(text)) return;
    const base64 = (plain: string): string => Buffer.from(plain).toString('base64');
    for (const form of [text, JSON.stringify(text).slice(1, -1), base64(text), base64(secret)]) this.forms.add(form);
    this.index = undefined;
    // Results and diffs show text a line at a time.
    if (text.includes('\n')) for (const line of text.split('\n')) this.add(line);
  }

  get isEmpty(): boolean {
    return this.forms.size === 0;
  }

  mask(text: string): string {
    if (this.isEmpty) return text;
    const { starts, byStart } = (this.index ??= indexOf(this.forms));
    let masked = '';
    let copied = 0;
    starts.lastIndex = 0;
    for (let hit = starts.exec(text); hit; hit = starts.exec(text)) {
      const { index } = hit;
      const form = byStart.get(hit[0])!.find((candidate) => text.startsWith(candidate, index));
      starts.lastIndex = index + (form?.length ?? 1);
      if (!form) continue;
      masked += `${text.slice(copied, index)}********`;
      copied = starts.lastIndex;
    }
    return masked + text.slice(copied);
  }
}
