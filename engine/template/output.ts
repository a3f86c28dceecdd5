import { OMIT, type Special, type Value } from '../values/model.js';
import { checkTextLength } from '../values/python-limits.js';
import { defined } from '../values/python-objects.js';
import { toText } from '../values/python.js';
import { settle } from './lazy.js';

/** A value as it appears in text. */
export function printed(value: Value): string {
  if (typeof value === 'string') return value;
  return value === null || value === OMIT ? '' : toText(settle(value, defined<Special>));
}

/** Collects what a template writes. One value keeps its type, several become text, and none is `None`. */
export class Output {
  private only: Value = null;
  private text: string | undefined;

  write(value: Value): void {
    if (value === null) return;
    if (this.text === undefined && this.only === null) {
      this.only = value;
    } else {
      this.text = (this.text ?? printed(this.only)) + printed(value);
      checkTextLength(this.text.length);
    }
  }

  get value(): Value {
    return this.text ?? this.only;
  }
}
