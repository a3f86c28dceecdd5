import { type Filter, onDemand, type Table } from '../library.js';
import { BASIC_FILTERS } from './basics.js';
import { DICT_FILTERS } from './dicts.js';
import { ENCODING_FILTERS } from './encodings.js';
import { JSON_FILTERS } from './json.js';
import { LIST_FILTERS } from './lists.js';
import { NUMBER_FILTERS } from './numbers.js';
import { PATH_FILTERS } from './paths.js';
import { PATTERN_FILTERS } from './patterns.js';
import { SELECTION_FILTERS } from './selection.js';
import { SET_FILTERS } from './sets.js';
import { inFull } from './support.js';
import { TEXT_FILTERS } from './text.js';
import { URL_FILTERS } from './urls.js';

const general = (names: string): string[] => inFull('community.general', names);

export const FILTERS: Table<Filter> = {
  ...BASIC_FILTERS,
  ...NUMBER_FILTERS,
  ...TEXT_FILTERS,
  ...PATTERN_FILTERS,
  ...SELECTION_FILTERS,
  ...LIST_FILTERS,
  ...SET_FILTERS,
  ...DICT_FILTERS,
  ...JSON_FILTERS,
  ...ENCODING_FILTERS,
  ...PATH_FILTERS,
  ...URL_FILTERS,
  ...onDemand(
    ['to_yaml', 'to_nice_yaml', 'from_yaml', 'from_yaml_all'],
    async () => (await import('./yaml.js')).YAML_FILTERS,
  ),
  ...onDemand(['comment', 'wordwrap', 'pprint'], async () => (await import('./layout.js')).LAYOUT_FILTERS),
  ...onDemand(
    ['human_readable', 'human_to_bytes', 'filesizeformat'],
    async () => (await import('./sizes.js')).SIZE_FILTERS,
  ),
  ...onDemand(['sha1', 'checksum', 'md5', 'hash', 'to_uuid'], async () => (await import('./hashes.js')).HASH_FILTERS),
  ...onDemand(['password_hash'], async () => (await import('./passwords.js')).PASSWORD_FILTERS),
  ...onDemand(
    ['random', 'shuffle', ...general('random_mac')],
    async () => (await import('./random.js')).RANDOM_FILTERS,
  ),
  ...onDemand(
    [
      'strftime',
      'to_datetime',
      ...general('to_milliseconds to_seconds to_minutes to_hours to_days to_weeks to_months to_years to_time_unit'),
    ],
    async () => (await import('./times.js')).TIME_FILTERS,
  ),
  ...onDemand(
    ['escape', 'e', 'forceescape', 'safe', 'nl2br', 'striptags', 'xmlattr', 'urlize'],
    async () => (await import('./html.js')).HTML_FILTERS,
  ),
  ...onDemand(general('json_query'), async () => (await import('./json-query.js')).QUERY_FILTERS),
};
