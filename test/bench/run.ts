// Times play beside its peers, on a throwaway copy of this machine: npm run bench -- [ROW...]
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { LAB, lacks } from '../support/needs.js';
import { clusterRows } from './cluster.js';
import { hostRows } from './hosts.js';
import { SCRATCH } from './measure.js';
import { moduleRows } from './module-rows.js';
import { timeCases, wideRows } from './wide.js';

const fleetRows = { ...hostRows, ...wideRows };
const ownRows = { templates: () => import('./templates.js'), cases: timeCases, ...moduleRows };
const rows = { ...fleetRows, ...clusterRows, ...ownRows };
const asked =
  process.argv.length > 2
    ? process.argv.slice(2)
    : Object.keys(rows).filter((name) => !/^(cases|modules-large)$/.test(name));

/** Runs this file again for `names`, inside the lab that they need. */
function inLab(lab: string, names: string[]) {
  if (names.length === 0) return true;
  const again = [process.execPath, ...process.execArgv, import.meta.filename, ...names];
  const env = { ...process.env, BENCH_INSIDE: '1' };
  return spawnSync(join(LAB, 'throwaway'), [join(LAB, lab), ...again], { stdio: 'inherit', env }).status === 0;
}

try {
  if (!asked.every((name) => name in rows)) throw new Error(`The rows are: ${Object.keys(rows).join(', ')}.`);
  if (process.env.BENCH_INSIDE) {
    for (const name of asked) await rows[name]!();
  } else {
    if (lacks('throwaway', 'ansible', '/usr/lib/python3/dist-packages/ansible_mitogen'))
      throw new Error('The benchmark needs root and its peers.');
    const labs = [
      inLab(
        'with-fleet',
        asked.filter((name) => name in fleetRows),
      ),
      inLab(
        'with-cluster',
        asked.filter((name) => name in clusterRows),
      ),
    ];
    for (const name of asked.filter((row) => row in ownRows)) await rows[name]!();
    if (labs.includes(false)) process.exitCode = 1;
  }
} finally {
  rmSync(SCRATCH, { recursive: true, force: true });
}
