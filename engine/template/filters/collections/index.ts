import { inCollection } from '../support.js';
import { GENERAL_FILTERS } from './general.js';
import { KEY_FILTERS } from './keys.js';
import { TABLE_FILTERS } from './tables.js';

export const COLLECTION_FILTERS = {
  ...inCollection('community.general', { ...GENERAL_FILTERS, ...TABLE_FILTERS }),
  ...KEY_FILTERS,
};
