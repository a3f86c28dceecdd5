import { setTimeout as sleep } from 'node:timers/promises';
import type { Output } from './host.js';
import type { Shell } from './shell.js';

/** How long processes get to tidy up between TERM and KILL. */
const GRACE_STEPS_MS = [10, 40, 150, 300, 500];
const MOST_SWEEPS = 5;

/** Prints "pid parent" lines. Orphans that still write to shell $1 count as its children. */
const LIST = String.raw`
if [ -d /proc/$1/fd ]; then
  for p in /proc/[0-9]*; do [ $p/fd/1 -ef /proc/$1/fd/1 ] && echo "@{p#/proc/} $1"; done
  cat /proc/[0-9]*/stat
else ps -A -o pid= -o ppid=
fi`.replace('@{', '${');

function ask(shell: Shell, text: string): Promise<Output> {
  return new Promise((onReply, reject) => {
    if (!shell.isOpen) return reject(new Error('The shell has ended.'));
    shell.onEnding = reject;
    shell.queue({ text, isCommand: false, onReply });
    shell.flush();
  });
}

function descendants(listing: string, root: number): Set<number> {
  const children = new Map<number, number[]>();
  for (const [, pid, parent] of listing.matchAll(/^ *(\d+) +(?:\(.*\) \S )?(\d+)/gm)) {
    const siblings = children.get(Number(parent)) ?? [];
    children.set(Number(parent), siblings);
    siblings.push(Number(pid));
  }
  const family = new Set([root]);
  for (const pid of family) for (const child of children.get(pid) ?? []) family.add(child);
  return family;
}

/**
 * Ends a shell and what it is running, from another shell. It goes by descent, not by process group, because daemons
 * that earlier tasks started share the group and `timeout` leaves it. Stopped processes cannot fork out of the list.
 */
export async function killTree(from: Shell, root: number): Promise<void> {
  let family = new Set([root]);
  for (let sweep = 0, known = 0; family.size > known && sweep < MOST_SWEEPS; sweep++) {
    known = family.size;
    const { stdout } = await ask(from, `kill -STOP ${[...family].join(' ')}; set -- ${root}; ${LIST}`);
    family = descendants(stdout, root);
  }
  const pids = [...family].join(' ');
  await ask(from, `kill -KILL ${root}; kill -TERM ${pids}; kill -CONT ${pids}`);
  // A process that has ended keeps its id until it is reaped, but loses its program at once.
  const alive = `for p in ${pids}; do if [ -d /proc/$$ ]; then [ -e /proc/$p/exe ]; else kill -0 $p; fi && echo $p; done`;
  for (const pause of GRACE_STEPS_MS) {
    await sleep(pause);
    if ((await ask(from, alive)).stdout === '') return;
  }
  await ask(from, `kill -KILL $(${alive})`);
}
