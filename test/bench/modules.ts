import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { type Case, observe, readCase } from '../conformance/case.js';
import { LAB } from '../support/needs.js';

/** One use of a module. Its task runs twice, so that the first run changes the host and the second has nothing to do. */
export interface Use {
  task: Record<string, unknown>;
  /** What sets it apart from the module's other uses. */
  form?: string;
  /** Shell text that prepares the lab. `$N` is the size, as is the variable `n` in the task. */
  before?: string;
  size?: number;
  /** Fill /srv/files with that many files first. */
  files?: boolean;
  /** A lab script that it needs. */
  lab?: string;
  /** A recorded case, and the script in it that stands in for a program. */
  standIn?: [string, string];
  /** The round trips of its two runs. The default is 2 and 1. */
  trips?: [number, number];
  /** The items of a loop that changes nothing do not share their round trips. */
  eachItem?: boolean;
  /** Ansible cannot run it without a kernel that has the feature. */
  untimed?: boolean;
  /** Its program takes too long for the test suite. */
  slow?: boolean;
}

const MAKE_FILES = `mkdir /srv/files; (cd /srv/files; seq 0 $((N / 100)) | xargs mkdir
  seq $N | awk '{ file = int($1 / 100) "/" $1 ".txt"; print >file; close(file) }')`;

export function usesIn(file: string) {
  return load(readFileSync(join(import.meta.dirname, 'workloads', file), 'utf8')) as Use[];
}

export function nameOf({ task, form }: Use) {
  return Object.keys(task)[0] + (form ? ` (${form})` : '');
}

/** Runs `tasks` on a throwaway machine that has been prepared for `uses`, and gives the output. */
export async function runInLab(uses: Use[], tasks: object[], runner: string[], size = 1) {
  const standIns = uses.flatMap(({ standIn }) => (standIn ? [standIn] : []));
  const lab: Case = {
    about: 'Modules',
    argv: ['site.yml'],
    lab: [
      'throwaway',
      'with-systemd',
      'with-web',
      'with-packages deb',
      ...new Set(uses.flatMap((use) => use.lab ?? [])),
    ],
    env: { N: `${size}` },
    before: [
      ...standIns.map(([, name]) => `install ${name} /sbin`),
      ...uses.flatMap(({ files, before = '' }) => [files ? MAKE_FILES : '', before]),
    ].join('\n'),
    files: {
      'site.yml': JSON.stringify([{ hosts: 'all', gather_facts: false, vars: { n: size }, tasks }]),
      'ansible.cfg': '[defaults]\ninventory = hosts\n',
      hosts: 'here ansible_connection=local\n',
      ...Object.fromEntries(standIns.map(([from, name]) => [name, readCase(from).files![name]!])),
    },
  };
  const { observed, output } = await observe(lab, runner);
  if (observed.exit !== 0) throw new Error(`${runner.join(' ')} exited with ${observed.exit}:\n${output.slice(-2000)}`);
  return output;
}

export function tripsOf({ trips = [2, 1], eachItem }: Pick<Use, 'trips' | 'eachItem'>) {
  return `${trips[0]}, then ${trips[1]}${eachItem ? ' for each item' : ''}`;
}

/** Counts the round trips of each use, and words them as `tripsOf` does. */
export async function countTrips(uses: Use[]) {
  const tasks = uses.flatMap(({ task }) => [task, task, { ...task, loop: [1, 2, 3] }]);
  const output = await runInLab(uses, [{ ping: {} }, ...tasks], [process.execPath, join(LAB, 'count-round-trips.mjs')]);
  const counts: [string, string, number][] = JSON.parse(/^\[\[.*/m.exec(output)![0]).slice(1);
  return uses.map((_, at) => {
    const [first = 0, second = 0, looped = 0] = counts.slice(3 * at, 3 * at + 3).map(([, , trips]) => trips);
    return tripsOf({ trips: [first, second], eachItem: looped >= 3 * second });
  });
}
