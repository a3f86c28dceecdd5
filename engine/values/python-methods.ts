import type { Value } from './model.js';
import { type Arguments, bindArguments, Callable, type Keywords, type Parameters } from './python-objects.js';

export interface Method<Self> {
  readonly parameters: Parameters;
  run(self: Self, args: Arguments<Parameters>): Value;
}

/** A type's methods by name. A template reaches only these, never a JavaScript property. */
export type Methods<Self> = Readonly<Record<string, Method<Self>>>;

export function method<Self, const P extends Parameters>(
  parameters: P,
  run: (self: Self, args: Arguments<P>) => Value,
): Method<Self> {
  return { parameters, run } as Method<Self>;
}

export function bindMethod<Self>(methods: Methods<Self>, self: Self, name: string): Callable | undefined {
  if (!Object.hasOwn(methods, name)) return undefined;
  const found = methods[name]!;
  return new Callable(name, (args: readonly Value[], keywords: Keywords) =>
    found.run(self, bindArguments(name, found.parameters, args, keywords)),
  );
}
