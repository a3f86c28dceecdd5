import { type Lookup, onDemand, type Table } from '../library.js';
import { LIST_LOOKUPS } from './lists.js';
import { SEQUENCE_LOOKUP } from './sequence.js';
import { VARIABLE_LOOKUPS } from './variables.js';

export const LOOKUPS: Table<Lookup> = {
  ...LIST_LOOKUPS,
  ...VARIABLE_LOOKUPS,
  sequence: SEQUENCE_LOOKUP,
  ...onDemand(
    ['file', 'fileglob', 'first_found', 'template', 'unvault'],
    async () => (await import('./files.js')).FILE_LOOKUPS,
  ),
  ...onDemand(['config'], async () => (await import('./config.js')).CONFIG_LOOKUPS),
  ...onDemand(['lines', 'pipe'], async () => (await import('./commands.js')).COMMAND_LOOKUPS),
  ...onDemand(['csvfile', 'ini'], async () => (await import('./tables.js')).TABLE_LOOKUPS),
  ...onDemand(['password'], async () => (await import('./password.js')).PASSWORD_LOOKUPS),
  ...onDemand(
    ['community.general.merge_variables', 'community.general.random_string'],
    async () => (await import('./community.js')).COMMUNITY_LOOKUPS,
  ),
  ...onDemand(
    ['kubernetes.core.k8s', 'kubernetes.core.kustomize'],
    // oxlint-disable-next-line no-restricted-imports -- They take the options of the Kubernetes modules.
    async () => (await import('../../../modules/kubernetes/parts/lookups.js')).KUBERNETES_LOOKUPS,
  ),
  ...onDemand(['url'], async () => (await import('./url.js')).URL_LOOKUPS),
};
