// Breaks writes over real SSH and checks what is left. Runs inside `throwaway with-fleet`, in an empty folder.
//   faults.mjs COUNT SEED PLAY...
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';

const [count, seed, ...play] = process.argv.slice(2);
const HOSTS = Math.min(16, Number(count));
const here = process.cwd();
const TREE = Array.from({ length: 12 }, (_, index) => `f${index}`);
const PROGRAMS = {
  small: 'cat wc cp chown chmod grep mv',
  large: 'cat wc cp chown chmod grep mv',
  line: 'cat wc cp chmod mv',
  tree: 'tar mv rm',
};

/** Stands in front of a program. When it is its turn, it causes the fault before, during or after the real one. */
const SHIM = `#!/bin/sh
PATH=/usr/bin:/bin real=\${0##*/}
read -r program moment fault <"$TRIAL/fault"
[ "$program" = "$real" ] && [ ! -e "$TRIAL/struck" ] || exec "$real" "$@"
: >"$TRIAL/struck"
case $moment:$real in
  after:*) "$real" "$@" ;;
  during:cat) head -c 1000 ;;
  during:tar) head -c 9000 | tar "$@" 2>/dev/null ;;
esac
status=$? shells= pid=$PPID
while read -r _ name _ parent _ </proc/$pid/stat && [ "\${name#(sshd}" = "$name" ]; do shells="$shells $pid" pid=$parent; done
case $fault in
  disk) cat /dev/zero >"$TRIAL/disk/filler" 2>/dev/null ;;
  shell) kill -9 $shells; exit 1 ;;
  connection) kill -9 $pid ;;
  stall) echo $pid >"$TRIAL/stalled"; kill -STOP $pid ;;
  play) kill -9 "$(cat "$TRIAL/../play.pid")" 2>/dev/null ;;
esac
case $moment:$real in after:* | during:tar) exit $status ;; *) exec "$real" "$@" ;; esac
`;

const PLAYBOOK = `
- hosts: all
  gather_facts: false
  become: true
  strategy: free
  vars: {disk: "${here}/{{ inventory_hostname }}/disk"}
  environment: {TRIAL: "${here}/{{ inventory_hostname }}", PATH: "${here}/shims:/usr/bin:/bin"}
  tasks:
    - copy: {src: "{{ kind }}", dest: "{{ disk }}/f0", owner: daemon, validate: "grep -q new %s"}
      when: kind in ['small', 'large']
    - lineinfile: {path: "{{ disk }}/f0", line: new}
      when: kind == 'line'
    - copy: {src: tree/, dest: "{{ disk }}"}
      when: kind == 'tree'
`;

const OLD = 'old\n'.repeat(3000);
const NEW = {
  small: 'new\n'.repeat(3000),
  large: 'new\n'.repeat(400_000),
  line: `${OLD}new\n`,
  tree: 'new\n'.repeat(1500),
};

function layOut() {
  for (const folder of ['shims', 'tree', 'host_vars']) fs.mkdirSync(folder);
  for (const name of new Set(Object.values(PROGRAMS).join(' ').split(' ')))
    fs.writeFileSync(`shims/${name}`, SHIM, { mode: 0o755 });
  for (const name of TREE) fs.writeFileSync(`tree/${name}`, NEW.tree);
  for (const kind of ['small', 'large']) fs.writeFileSync(kind, NEW[kind]);
  fs.writeFileSync('site.yml', PLAYBOOK);
  fs.writeFileSync('hosts', execFileSync(`${process.env.FLEET}/hosts`, [`${HOSTS}`]));
  for (let index = 0; index < HOSTS; index++) {
    fs.mkdirSync(`h${index}/disk`, { recursive: true });
    execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=4m', 'tmpfs', `h${index}/disk`]);
  }
}

async function run(...flags) {
  const child = spawn(play[0], [...play.slice(1), 'run', 'site.yml', '-i', 'hosts', ...flags], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  fs.writeFileSync('play.pid', `${child.pid}`);
  const [output, [code]] = await Promise.all([child.stdout.toArray(), once(child, 'close')]);
  for (const note of fs.readdirSync('.').map((host) => `${host}/stalled`)) {
    if (!fs.existsSync(note)) continue;
    process.kill(Number(fs.readFileSync(note, 'utf8')), 'SIGKILL');
    fs.rmSync(note);
  }
  // Shells outlive a lost connection by a moment.
  const busy = () => execFileSync('ps', ['-eo', 'args'], { encoding: 'utf8' }).includes('.play-');
  for (let waited = 0; busy(); waited += await sleep(20, 20)) assert(waited < 30_000, 'a write never ended');
  return { code, output: output.join('') };
}

function arm(host, { kind, program, moment, fault }) {
  for (const name of fs.readdirSync(`${host}/disk`)) fs.rmSync(`${host}/disk/${name}`, { recursive: true });
  for (const name of TREE) fs.writeFileSync(`${host}/disk/${name}`, OLD, { mode: 0o640 });
  fs.rmSync(`${host}/struck`, { force: true });
  fs.writeFileSync(`${host}/fault`, `${program} ${moment} ${fault}\n`);
  fs.writeFileSync(`host_vars/${host}`, `kind: ${kind}\n`);
}

function check(host, trial, { allowed, tidy }) {
  const about = JSON.stringify(trial);
  for (const name of trial.kind === 'tree' ? TREE : ['f0']) {
    const path = `${host}/disk/${name}`;
    assert(allowed.includes(fs.readFileSync(path, 'utf8')), `${path} is damaged after ${about}`);
    assert.equal(fs.statSync(path).mode & 0o7777, 0o640, `the mode of ${path} after ${about}`);
  }
  const left = fs.readdirSync(`${host}/disk`).filter((name) => name.startsWith('.'));
  for (const name of left) assert.equal(fs.statSync(`${host}/disk/${name}`).mode & 0o37, 0, `${name} after ${about}`);
  if (tidy) assert.deepEqual(left, [], `left behind after ${about}`);
}

const anyTrial = (faults) =>
  fc.constantFrom(...Object.keys(PROGRAMS)).chain((kind) =>
    fc.record({
      kind: fc.constant(kind),
      program: fc.constantFrom(...PROGRAMS[kind].split(' ')),
      moment: fc.constantFrom('before', 'during', 'after'),
      fault: fc.constantFrom(...faults),
    }),
  );

layOut();
const struck = {};
for (let round = 0, total = 0; total < Number(count) || Object.keys(struck).length < 5; round++) {
  // Killing play ends every host's trial, so it has rounds of its own.
  const faults = round % 3 === 1 ? ['play'] : ['connection', 'stall', 'shell', 'disk'];
  const trials = fc.sample(fc.noBias(anyTrial(faults)), { seed: Number(seed) * 1000 + round, numRuns: HOSTS });
  trials.forEach((trial, index) => arm(`h${index}`, trial));
  await run('--ssh-extra-args=-o ServerAliveInterval=1 -o ServerAliveCountMax=2');
  const unfinished = [];
  trials.forEach((trial, index) => {
    const host = `h${index}`;
    check(host, trial, { allowed: [OLD, NEW[trial.kind]], tidy: trial.fault !== 'shell' });
    if (fs.existsSync(`${host}/struck`)) [struck[trial.fault], total] = [(struck[trial.fault] ?? 0) + 1, total + 1];
    unfinished[index] = TREE.slice(0, trial.kind === 'tree' ? undefined : 1).some(
      (name) => fs.readFileSync(`${host}/disk/${name}`, 'utf8') === OLD,
    );
    fs.writeFileSync(`${host}/struck`, '');
    fs.rmSync(`${host}/disk/filler`, { force: true });
  });
  const { code, output } = await run();
  assert.equal(code, 0, output);
  // It is the next write that tidies, and a finished file is not written again.
  trials.forEach((trial, index) =>
    check(`h${index}`, trial, { allowed: [NEW[trial.kind]], tidy: unfinished[index] || trial.kind !== 'tree' }),
  );
}
console.log(JSON.stringify(struck));
