// What a project's own modules and filters can import from "play-engine".
export * from '../module/index.js';
export { defineFilter, defineLookup, defineTest } from '../template/library.js';
export type { Evaluation, Filter, Lookup, Test } from '../template/library.js';
export { isTruthy, toText } from '../values/python.js';
