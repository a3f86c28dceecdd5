import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ORACLE } from '../support/needs.js';
import { execute, PLAY, type Ran } from '../support/play.js';

export const WORKLOADS = join(import.meta.dirname, 'workloads');
export const SCRATCH = mkdtempSync(join(tmpdir(), 'play-bench-'));

/** Ten times the work may cost this many times more before it counts as worse than linear. */
export const LINEAR = 12;

export interface Contender {
  name: string;
  argv: string[];
  env?: NodeJS.ProcessEnv;
}

export interface Timing extends Ran {
  name: string;
  seconds: number;
}

export function scratchFile(name: string, text: string) {
  writeFileSync(join(SCRATCH, name), text);
  return join(SCRATCH, name);
}

export async function mustRun(argv: string[], env?: NodeJS.ProcessEnv) {
  const ran = await execute(argv, { env, cwd: SCRATCH });
  if (ran.code !== 0) throw new Error(`${argv.join(' ')} exited with ${ran.code}:\n${ran.output.slice(-2000)}`);
  return ran;
}

export function shell(script: string) {
  return mustRun(['sh', '-c', script]);
}

/** The median whole-process time of `runs` runs, each after `prepare`. */
export async function time({ name, argv, env }: Contender, runs: number, prepare?: () => Promise<unknown>) {
  const timings: Timing[] = [];
  for (let run = 0; run < runs; run++) {
    await prepare?.();
    const start = performance.now();
    timings.push({ name, ...(await mustRun(argv, env)), seconds: (performance.now() - start) / 1000 });
  }
  return timings.sort((a, b) => a.seconds - b.seconds)[runs >> 1]!;
}

export function play(...args: string[]): Contender {
  return { name: 'play', argv: [...PLAY, ...args] };
}

/** Runs play once, and gives its own peak memory and processor time, without those of what it started. */
export async function usageOf(...args: string[]) {
  const env = { BENCH_USAGE: join(SCRATCH, 'usage.json') };
  const argv = [PLAY[0]!, '--require', join(import.meta.dirname, 'usage.cjs'), PLAY[1]!, ...args];
  const timing = await time({ name: 'play', argv, env }, 1);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(readFileSync(env.BENCH_USAGE, 'utf8'));
  return { ...timing, megabytes: maxRSS / 1024, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6 };
}

const BEST_SETTINGS = {
  ANSIBLE_PIPELINING: '1',
  ANSIBLE_FORKS: '20',
  ANSIBLE_SSH_ARGS: '-C -o ControlMaster=auto -o ControlPersist=30m',
};

export function ansible(program: string, ...args: string[]): Contender {
  return { name: 'Ansible', argv: [join(ORACLE, 'bin', program), ...args], env: BEST_SETTINGS };
}

export function mitogen(...args: string[]): Contender {
  const plugins = '/usr/lib/python3/dist-packages/ansible_mitogen/plugins/strategy';
  const env = { ...BEST_SETTINGS, ANSIBLE_STRATEGY: 'mitogen_linear', ANSIBLE_STRATEGY_PLUGINS: plugins };
  return { name: 'Mitogen', argv: ['/usr/bin/ansible-playbook', ...args], env };
}

export function expectSame(what: string, timings: Timing[], essence: (timing: Timing) => string) {
  const odd = timings.find((timing) => essence(timing) !== essence(timings[0]!));
  if (odd)
    throw new Error(
      `${odd.name} and ${timings[0]!.name} differ in ${what}:\n${essence(odd).slice(0, 600)}\n${essence(timings[0]!).slice(0, 600)}`,
    );
}

export function recapOf({ stdout }: Ran) {
  return stdout.slice(stdout.lastIndexOf('PLAY RECAP')).trim();
}

export function report(work: string, figures: string, target: string, met: boolean) {
  console.log(`${met ? 'met   ' : 'MISSED'}  ${work}: ${figures} (target: ${target})`);
}

function times(timings: Timing[]) {
  return timings.map(({ name, seconds }) => `${name} ${seconds.toPrecision(3)} s`).join(', ');
}

/** Reports how many times faster play is than the fastest of its peers. */
export function reportLead(work: string, own: Timing, peers: Timing[], target: number) {
  const lead = Math.min(...peers.map(({ seconds }) => seconds)) / own.seconds;
  report(work, `${times([own, ...peers])}: ${lead.toFixed(1)}x faster`, `${target}x`, lead >= target);
}

/** Reports play's time as a multiple of a floor's. */
export function reportCost(work: string, own: Timing, floor: Timing, target: number) {
  const cost = own.seconds / floor.seconds;
  report(work, `${times([own, floor])}: ${cost.toFixed(2)}x its time`, `at most ${target}x`, cost <= target);
}
