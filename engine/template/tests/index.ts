import type { Table, Test } from '../library.js';
import { COMPARISON_TESTS } from './comparisons.js';
import { KIND_TESTS } from './kinds.js';
import { PLACE_TESTS } from './places.js';
import { RESULT_TESTS } from './results.js';

export const TESTS: Table<Test> = { ...KIND_TESTS, ...COMPARISON_TESTS, ...RESULT_TESTS, ...PLACE_TESTS };
