import { LazyDict } from '../values/model.js';

/** Holds the place of a value that only a run can give. Reading its variable is an error, which `default` cannot hide. */
export class Unknowable extends LazyDict {
  constructor(readonly raise: (name: string) => never) {
    super(
      () => raise('a variable'),
      () => undefined,
    );
  }
}
