import { join } from 'node:path';
import { ORACLE } from '../support/needs.js';
import {
  ansible,
  type Contender,
  expectSame,
  mitogen,
  mustRun,
  play,
  recapOf,
  report,
  reportCost,
  reportLead,
  SCRATCH,
  scratchFile,
  shell,
  time,
  type Timing,
  usageOf,
  WORKLOADS,
} from './measure.js';

const DELAYED_PORT = 2250;

async function fleet(count: number, port = 2222) {
  const { stdout } = await mustRun([join(process.env.FLEET!, 'hosts'), `${count}`, `${port}`]);
  return scratchFile(`fleet-${count}-${port}`, stdout);
}

/** Times a workload under play and both peers, and checks that all give one recap. */
async function race(
  work: string,
  workload: string,
  inventory: string,
  target: number,
  prepare?: () => Promise<unknown>,
) {
  const args = [join(WORKLOADS, workload), '-i', inventory];
  if (workload !== 'logic.yml') {
    await mustRun(play('run', ...args).argv);
    const warming = ansible('ansible', 'all', '-i', inventory, '-m', 'raw', '-a', 'true');
    await mustRun(warming.argv, warming.env);
  }
  const own = await time(play('run', ...args), 5, prepare);
  const peers = [
    await time(ansible('ansible-playbook', ...args), 1, prepare),
    await time(mitogen(...args), 1, prepare),
  ];
  expectSame('their recaps', [own, ...peers], recapOf);
  reportLead(work, own, peers, target);
}

function overSsh(name: string, ...args: string[]): Contender {
  const key = join(process.env.FLEET!, 'key');
  return {
    name,
    argv:
      name === 'scp'
        ? ['scp', '-q', '-P', '2222', '-i', key, ...args]
        : ['rsync', '-a', '-e', `ssh -p 2222 -i ${key}`, ...args],
  };
}

const REMOTE = '/home/deploy/bench';
const emptyRemote = () => shell(`rm -rf ${REMOTE}; install -d -o deploy ${REMOTE}`);

export const hostRows: Record<string, () => Promise<void>> = {
  site: async () => race('site.yml, 10 hosts, nothing to change', 'site.yml', await fleet(10), 20),
  'site-first': async () =>
    race('site.yml, 10 hosts, first run', 'site.yml', await fleet(10), 12, () => shell('rm -rf /srv/bench')),
  'site-far': async () => race('site.yml, 1 host at 50 ms', 'site.yml', await fleet(1, DELAYED_PORT), 4),
  role: async () => race('role.yml, 10 hosts, nothing to change', 'role.yml', await fleet(10), 12),
  'role-far': async () => race('role.yml, 1 host at 50 ms', 'role.yml', await fleet(1, DELAYED_PORT), 4),
  logic: async () => race('logic.yml, 200 hosts', 'logic.yml', await fleet(200), 50),

  async python() {
    const args = [join(WORKLOADS, 'python.yml'), '-i', await fleet(4)];
    const own = await time({ ...play('run', ...args), env: { PLAY_PYTHON: join(ORACLE, 'bin/python3') } }, 3);
    const peer = await time(ansible('ansible-playbook', ...args), 3);
    expectSame('their recaps', [own, peer], recapOf);
    reportLead('python.yml, 20 tasks in Python on 4 hosts', own, [peer], 2);
  },

  async ping() {
    const own = await time(play('adhoc', 'localhost', '-m', 'ping'), 41);
    reportCost(
      'play adhoc localhost -m ping',
      own,
      await time({ name: 'node -e 0', argv: [process.execPath, '-e', '0'] }, 41),
      2.5,
    );
  },

  async tree() {
    await shell(
      'for d in $(seq 40); do mkdir -p tree/$d; for f in $(seq 50); do seq $d $((d + f * 9)) >tree/$d/$f; done; done',
    );
    const copy = play(
      'adhoc',
      'all',
      '-i',
      await fleet(1),
      '-m',
      'copy',
      '-a',
      `src=${SCRATCH}/tree/ dest=${REMOTE}/tree/`,
    );
    const rsync = overSsh('rsync', 'tree/', `deploy@127.0.0.1:${REMOTE}/tree/`);
    const [first, again]: [Timing[], Timing[]] = [[], []];
    for (const contender of [copy, rsync]) {
      first.push(await time(contender, 5, emptyRemote));
      again.push(await time(contender, 5));
      await shell(`diff -r tree ${REMOTE}/tree`);
    }
    reportCost('copy of 2,000 small files, all new', first[0]!, first[1]!, 2);
    reportCost('copy of 2,000 small files, none changed', again[0]!, again[1]!, 2);
  },

  async large() {
    await shell('head -c 1G /dev/urandom >large');
    const adhoc = ['adhoc', 'all', '-i', await fleet(1)];
    const remote = `deploy@127.0.0.1:${REMOTE}/large`;
    const directions = [
      ['copy', `src=${SCRATCH}/large dest=${REMOTE}/large`, ['large', remote], `${REMOTE}/large`],
      ['fetch', `src=${REMOTE}/large dest=${SCRATCH}/back flat=true`, [remote, 'back'], 'back'],
    ] as const;
    await emptyRemote();
    for (const [module, args, scp, target] of directions) {
      const floor = await time(overSsh('scp', ...scp), 1);
      await shell(`rm ${target}`);
      const own = await usageOf(...adhoc, '-m', module, '-a', args);
      await shell(`cmp large ${target}`);
      reportCost(`${module} of 1 GB`, own, floor, 1.5);
      report(`${module} of 1 GB`, `${own.megabytes.toFixed(0)} MB`, 'under 200 MB', own.megabytes < 200);
    }
    await shell(`rm -r large back ${REMOTE}`);
  },

  async thousand() {
    await emptyRemote();
    const playbook = scratchFile(
      'thousand.yml',
      `- {hosts: all, tasks: [{copy: {content: "{{ ansible_facts.system }}", dest: "${REMOTE}/{{ inventory_hostname }}"}}]}`,
    );
    const { megabytes, cpuSeconds, seconds } = await usageOf('run', playbook, '-i', await fleet(1000));
    await shell(`test $(cat ${REMOTE}/* | wc -c) = 5000`);
    const figures = `${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB, ${cpuSeconds.toFixed(1)} ms of controller CPU a host`;
    report('facts and a file on 1,000 hosts', figures, 'under 400 MB and 10 ms', megabytes < 400 && cpuSeconds <= 10);
  },

  async inventory() {
    await shell(`mkdir -p big/group_vars; for g in $(seq 100); do
      printf '[g%s]\\n' $g; seq -f "h$g-%g ansible_host=10.0.$g.1 rack=$g" 100
      printf 'zone: z%s\\nports: [80, 443]\\n' $g >big/group_vars/g$g.yml
    done >big/hosts`);
    const args = ['-i', 'big/hosts', '--list'];
    const timings = [await time(play('inventory', ...args), 5), await time(ansible('ansible-inventory', ...args), 1)];
    expectSame('their listings', timings, ({ stdout }) => stdout);
    reportLead('a 10,000-host inventory, listed', timings[0]!, timings.slice(1), 5);
  },
};
