import type { Scope } from '../template/context.js';
import type { DataObject } from '../values/convert.js';
import { UndefinedError } from '../values/errors.js';
import type { Dict, Value } from '../values/model.js';

/** The variables that one call of a Python plugin has asked for so far. */
export class SentVariables {
  private names: Set<string> | undefined;
  private readonly known: Dict = new Map();

  constructor(private readonly scope: Scope) {}

  /** Few filters read variables, so they are told the names only once they ask. */
  withNames(): this {
    this.names ??= new Set(this.scope.names());
    return this;
  }

  /** The variable that `need` asks for, unless the names were all that it lacked. */
  wanted(need: Dict): string | undefined {
    this.withNames();
    return (need.get('variable') as string | null) ?? undefined;
  }

  /** One without a value is hidden from the plugin. */
  set(name: string, value: Value | undefined): void {
    if (value === undefined) this.names!.delete(name);
    else this.known.set(name, value);
  }

  toData(): DataObject {
    return { names: this.names ? [...this.names] : null, known: this.known };
  }
}

export function unlessUndefined(error: unknown): undefined {
  if (error instanceof UndefinedError) return undefined;
  throw error;
}
