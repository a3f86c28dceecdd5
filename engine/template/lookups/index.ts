import { type Lookup, onDemand, type Table } from '../library.js';
import { LIST_LOOKUPS } from './lists.js';
import { VARIABLE_LOOKUPS } from './variables.js';

export const LOOKUPS: Table<Lookup> = {
  ...LIST_LOOKUPS,
  ...VARIABLE_LOOKUPS,
  ...onDemand(
    ['file', 'fileglob', 'first_found', 'template', 'unvault'],
    async () => (await import('./files.js')).FILE_LOOKUPS,
  ),
  ...onDemand(['lines', 'pipe'], async () => (await import('./commands.js')).COMMAND_LOOKUPS),
};
