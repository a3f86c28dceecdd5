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

const COLLECTION_NAMES = [
  ...general('accumulate counter crc32 dict dict_kv from_csv from_ini groupby_as_dict to_ini unicode_normalize'),
  ...general('lists_difference lists_intersect lists_mergeby lists_symmetric_difference lists_union'),
  ...general('keep_keys remove_keys replace_keys version_sort'),
  ...inFull('ansible.utils', 'get_path index_of remove_keys replace_keys to_paths'),
];
const ADDRESS_NAMES =
  'cidr_merge hwaddr ip4_hex ipaddr ipcut ipmath ipsubnet ipv4 ipv6 ipv6form ipwrap macaddr network_in_network ' +
  'network_in_usable next_nth_usable nthhost previous_nth_usable reduce_on_network slaac usable_range';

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
    ['to_yaml', 'to_nice_yaml', 'from_yaml', 'from_yaml_all', ...general('to_yaml to_nice_yaml')],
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
  ...onDemand(
    ['community.crypto.x509_certificate_info'],
    async () => (await import('./certificates.js')).CERTIFICATE_FILTERS,
  ),
  ...onDemand(['ansible.utils.fact_diff'], async () => (await import('./differences.js')).DIFFERENCE_FILTERS),
  ...onDemand(
    ['kubernetes.core.k8s_config_resource_name'],
    async () => (await import('./kubernetes.js')).KUBERNETES_FILTERS,
  ),
  ...onDemand(['vault', 'unvault'], async () => (await import('./vault.js')).VAULT_FILTERS),
  ...onDemand(COLLECTION_NAMES, async () => (await import('./collections/index.js')).COLLECTION_FILTERS),
  ...onDemand(
    ['ansible.utils', 'ansible.netcommon'].flatMap((collection) => inFull(collection, ADDRESS_NAMES)),
    async () => (await import('./addresses/index.js')).ADDRESS_FILTERS,
  ),
};
