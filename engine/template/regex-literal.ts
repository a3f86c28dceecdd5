import type { Value } from '../values/model.js';
import { callable } from '../values/python-objects.js';
import { toText } from '../values/python.js';
import { TemplateObject } from './lazy.js';

/** Nunjucks' `r/pattern/flags`, a JavaScript regular expression. */
export class RegexLiteral extends TemplateObject {
  readonly typeName = 'regex';
  private readonly pattern: RegExp;

  constructor(source: string, flags: string) {
    super();
    this.pattern = new RegExp(source, flags);
  }

  toText(): string {
    return String(this.pattern);
  }

  replace(text: string, replacement: string): string {
    return text.replace(new RegExp(this.pattern), replacement);
  }

  override attribute(name: string): Value | undefined {
    return name === 'test'
      ? callable(name, ['text'], (text) => new RegExp(this.pattern).test(toText(text)))
      : undefined;
  }
}
