/** Shorter strings would mask ordinary words and numbers. */
const SHORTEST_SECRET = 6;

/** The strings that no output may show: vaulted values, passwords and Secret data. */
export class Secrets {
  private readonly forms = new Set<string>();
  private pattern: RegExp | undefined;

  add(secret: string): void {
    const text = secret.trim();
    if (text.length < SHORTEST_SECRET || this.forms.has(text)) return;
    const base64 = (plain: string): string => Buffer.from(plain).toString('base64');
    for (const form of [text, JSON.stringify(text).slice(1, -1), base64(text), base64(secret)]) this.forms.add(form);
    this.pattern = undefined;
    // Results and diffs show text a line at a time.
    if (text.includes('\n')) for (const line of text.split('\n')) this.add(line);
  }

  get isEmpty(): boolean {
    return this.forms.size === 0;
  }

  mask(text: string): string {
    if (this.isEmpty) return text;
    this.pattern ??= new RegExp(
      [...this.forms]
        .sort((a, b) => b.length - a.length)
        .map((form) => form.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
        .join('|'),
      'g',
    );
    return text.replace(this.pattern, '********');
  }
}
