import { Tuple, type Value } from '../../values/model.js';

/** One result of `groupby`: a pair whose halves are also called `grouper` and `list`. */
export class Group extends Tuple {
  half(name: string): Value | undefined {
    return this[['grouper', 'list'].indexOf(name)];
  }
}
