import type { Table, Test } from '../library.js';

export const TESTS: Table<Test> = {};
