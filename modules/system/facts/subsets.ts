import { TaskFailure } from '../../../engine/module/index.js';
import type { Collector } from './collector.js';
import { distribution, lsb } from './distribution.js';
import { dns } from './dns.js';
import { hardware } from './hardware.js';
import { chroot, commandLine, fibreChannel, iscsi, loadAverage, nvme } from './kernel.js';
import { local } from './local.js';
import { packageManager, serviceManager, systemd } from './managers.js';
import { network } from './network.js';
import { platform, python } from './platform.js';
import { apparmor, capabilities, fips, hostKeys, selinux } from './security.js';
import { dateTime, environment, user } from './session.js';
import { virtual } from './virtual.js';

/** Each comes after those that it needs. */
const COLLECTORS: readonly Collector[] = [
  platform,
  distribution,
  lsb,
  selinux,
  apparmor,
  chroot,
  fips,
  python,
  capabilities,
  packageManager,
  serviceManager,
  systemd,
  commandLine,
  dateTime,
  environment,
  loadAverage,
  hostKeys,
  user,
  hardware,
  dns,
  fibreChannel,
  network,
  iscsi,
  nvme,
  virtual,
  local,
];

/** Other tools' facts, which play does not gather. */
const FOREIGN = ['facter', 'ohai'];

function named(subset: string): readonly Collector[] {
  if (subset === 'all') return COLLECTORS;
  return COLLECTORS.filter(({ names, minimal }) => (subset === 'min' ? minimal : names.includes(subset)));
}

function checkName(subset: string): void {
  if (FOREIGN.includes(subset)) {
    throw new TaskFailure(
      `play does not gather the '${subset}' subset.`,
      {},
      { hint: `Run ${subset} from a script in fact_path.` },
    );
  }
  if (named(subset).length > 0) return;
  const allowed = ['all', ...COLLECTORS.flatMap(({ names }) => names)].sort().join(', ');
  throw new TaskFailure(`Bad subset '${subset}' given to Ansible. gather_subset options allowed: ${allowed}`);
}

/** The collectors that `gather_subset` asks for. One that is named itself is gathered whatever is excluded. */
export function selectCollectors(subsets: readonly string[]): Collector[] {
  const wanted = subsets.filter((subset) => !subset.startsWith('!'));
  wanted.forEach(checkName);
  const excluded = subsets
    .filter((subset) => subset.startsWith('!'))
    .flatMap((subset) => (subset === '!all' ? COLLECTORS.filter(({ minimal }) => !minimal) : named(subset.slice(1))));
  const isGroup = (subset: string): boolean => subset === 'all' || subset === 'min';
  const chosen = [
    ...['min', ...wanted.filter(isGroup)].flatMap(named).filter((collector) => !excluded.includes(collector)),
    ...wanted.filter((subset) => !isGroup(subset)).flatMap(named),
  ].flatMap((collector) => [collector, ...(collector.needs ?? [])]);
  return COLLECTORS.filter((collector) => chosen.includes(collector));
}
