import type { Dict } from './model.js';

/** Variables set at one level of precedence, in one place. */
export interface Layer {
  readonly label: string;
  readonly variables: Dict;
}
