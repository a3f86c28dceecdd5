import { join } from 'node:path';
import { ORACLE } from '../support/needs.js';
import { PLAY } from '../support/play.js';
import { LINEAR, report } from './measure.js';
import { countTrips, nameOf, runInLab, tripsOf, type Use, usesIn } from './modules.js';

const OWN = [...PLAY, 'run'];
const PEER = [join(ORACLE, 'bin/ansible-playbook')];

/** Prints the time, the processor ticks of everything in the lab, and the peak memory of play. */
const GAUGE = `date +%s.%N
cat /proc/[0-9]*/stat 2>/dev/null | sed 's/.*) //' | awk '{ ticks += $12 + $13 + $14 + $15 } END { print ticks }'
awk '/^VmHWM/ { print $2 }' /proc/$(pgrep -of '^[^[:space:]]*node.*play.js')/status 2>/dev/null || :`;
const MARK = { debug: { msg: `MARK {{ lookup('pipe', gauge).split() | join(' ') }}` }, vars: { gauge: GAUGE } };

/** The kernel counts processor time in hundredths of a second. */
const SLACK = 0.025;

interface Cost {
  seconds: number;
  cpuSeconds: number;
  megabytes: number;
  status: string;
}

function chosen(file: string) {
  return usesIn(file).filter((use) => nameOf(use).match(process.env.BENCH_MODULES ?? ''));
}

/** What the first and the second run of each task cost, without the start of the program or the marks between them. */
async function costsOf(uses: Use[], runner: string[], size?: number): Promise<Cost[][]> {
  const tasks = uses.flatMap(({ task }) => [task, MARK, task, MARK]);
  const output = await runInLab(uses, [{ ping: {} }, MARK, MARK, ...tasks], runner, size);
  const marks = [...output.matchAll(/MARK ([\d. ]+)/g)];
  const spans = marks.slice(1).map((mark, at) => {
    const [from, to] = [marks[at]!, mark].map((each) => each[1]!.split(' ').map(Number));
    const status = /^changed: /m.test(output.slice(marks[at]!.index, mark.index)) ? 'changed' : 'ok';
    return { seconds: to![0]! - from![0]!, cpuSeconds: (to![1]! - from![1]!) / 100, megabytes: to![2]! / 1024, status };
  });
  const idle = spans.shift()!;
  const costs = spans.map((span) => ({
    ...span,
    seconds: Math.max(span.seconds - idle.seconds, 0.001),
    cpuSeconds: Math.max(span.cpuSeconds - idle.cpuSeconds, 0.01),
  }));
  return uses.map((_, at) => costs.slice(2 * at, 2 * at + 2));
}

/** Processor time decides, since it depends less on what else the machine is doing. */
function beside(own: Cost[], peer: Cost[]) {
  const shown = ({ seconds, cpuSeconds }: Cost) => `${seconds.toFixed(3)} s (CPU ${cpuSeconds.toFixed(2)})`;
  return {
    figures: own.map((cost, at) => `${cost.status} ${shown(cost)}, Ansible ${shown(peer[at]!)}`).join('; '),
    isAhead: own.every(
      (cost, at) => cost.status === peer[at]!.status && cost.cpuSeconds <= peer[at]!.cpuSeconds + SLACK,
    ),
  };
}

/** These bring their own labs. `BENCH_MODULES` is a regular expression that chooses among the large workloads. */
export const moduleRows: Record<string, () => Promise<void>> = {
  async trips() {
    const uses = usesIn('modules.yml');
    for (const [at, trips] of (await countTrips(uses)).entries()) {
      const wanted = tripsOf(uses[at]!);
      report(`Round trips of ${nameOf(uses[at]!)}`, trips, wanted, trips === wanted);
    }
  },

  async modules() {
    const uses = usesIn('modules.yml').filter(({ untimed }) => !untimed);
    const [own, peer] = [await costsOf(uses, OWN), await costsOf(uses, PEER)];
    for (const [at, use] of uses.entries()) {
      const { figures, isAhead } = beside(own[at]!, peer[at]!);
      report(nameOf(use), figures, 'the same status, in no more CPU', isAhead);
    }
  },

  async 'modules-large'() {
    for (const use of chosen('modules-large.yml')) {
      const costs = async (runner: string[], size: number) => (await costsOf([use], runner, size))[0]!;
      const [tenth, own, peer] = [
        await costs(OWN, use.size! / 10),
        await costs(OWN, use.size!),
        await costs(PEER, use.size!),
      ];
      const total = (all: Cost[]) => all.reduce((sum, cost) => sum + cost.cpuSeconds, 0);
      const [slower, larger] = [total(own) / Math.max(total(tenth), 0.1), own[1]!.megabytes / tenth[1]!.megabytes];
      const { figures, isAhead } = beside(own, peer);
      const growth = `${own[1]!.megabytes.toFixed(0)} MB; ${slower.toFixed(1)}x the CPU and ${larger.toFixed(1)}x the memory of a tenth`;
      report(
        `${nameOf(use)} at ${use.size}`,
        `${figures}; ${growth}`,
        'faster, and linear',
        isAhead && Math.max(slower, larger) < LINEAR,
      );
    }
  },
};
