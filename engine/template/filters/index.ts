import type { Filter, Table } from '../library.js';

export const FILTERS: Table<Filter> = {};
