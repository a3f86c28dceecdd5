import { Socket } from 'node:net';
import { surveyPlay } from '../../analysis/survey.js';
import type { ModuleTask } from '../../playbook/tree.js';
import type { Listener, TaskInfo } from '../../report/events.js';
import { placeText } from '../../report/problem.js';
import { loadPlaybooks, run, type RunOptions, withSession } from '../../run.js';
import { EXIT } from '../../values/errors.js';
import { kubernetesToolset } from '../control-plane.js';
import { startLab } from '../lab.js';
import { hasPrograms } from '../programs.js';
import { reachHosts } from './bridge.js';
import { MARKER, NEEDS_CLUSTER_PROGRAMS } from './script.js';

const NOT_IDEMPOTENT = 3;
/** These change only the run's own inventory, so they do so in every run. */
const ALWAYS_CHANGED = new Set(['add_host', 'group_by']);

function isForCluster({ call }: ModuleTask): boolean {
  return call !== undefined && !('missing' in call.module) && /^kubernetes\.core\.|\.k8s_raw$/.test(call.module.name);
}

/** Whether the playbooks have Kubernetes tasks, or else the exit code for playbooks that cannot be read. */
async function needsCluster(options: RunOptions): Promise<boolean | number> {
  let found = false;
  const onEvent: Listener = (event) => event.type === 'error' && options.onEvent?.(event);
  const { exitCode } = await withSession({ ...options, onEvent }, async (session) => {
    for (const play of (await loadPlaybooks(session, options.playbooks)).flatMap(({ plays }) => plays))
      found ||= (await surveyPlay(session, play)).tasks.some(
        ({ task }) => task.kind === 'module' && isForCluster(task),
      );
    return EXIT.ok;
  });
  return exitCode || found;
}

async function runTwice(options: RunOptions): Promise<number> {
  const say = (text: string): void => options.onEvent?.({ type: 'notice', text });
  const first = await run(options);
  if (first.exitCode !== EXIT.ok) return first.exitCode;
  say('Running again: nothing should change.');
  const changes = new Map<string, Set<string>>();
  const title = ({ name, location }: TaskInfo): string => (location ? `${name} (${placeText(location)})` : name);
  const onEvent: Listener = (event) => {
    options.onEvent?.(event);
    if (event.type !== 'host-result' || event.status !== 'changed' || ALWAYS_CHANGED.has(event.task.action)) return;
    changes.set(title(event.task), (changes.get(title(event.task)) ?? new Set<string>()).add(event.host));
  };
  const second = await run({ ...options, onEvent });
  if (second.exitCode !== EXIT.ok) return second.exitCode;
  if (changes.size === 0) {
    say('Passed: the second run changed nothing.');
    return EXIT.ok;
  }
  options.onEvent?.({
    type: 'error',
    message: [
      'These tasks changed something in the second run:',
      ...Array.from(changes, ([task, hosts]) => `  ${task} on ${[...hosts].join(', ')}`),
    ].join('\n'),
    hint: "A command needs 'creates', 'removes' or 'changed_when'. For other tasks, --diff shows what changed.",
  });
  return NOT_IDEMPOTENT;
}

/** Runs playbooks twice, from inside the controller's copy. */
export async function rehearse(
  options: RunOptions,
  cluster: boolean | undefined,
  note: (text: string) => void,
): Promise<number> {
  const hosts = reachHosts(new Socket({ fd: 3 }));
  const done = new AbortController();
  try {
    const needed = cluster ?? (await needsCluster(options));
    if (typeof needed === 'number') return needed;
    if (needed && !hasPrograms(kubernetesToolset())) return NEEDS_CLUSTER_PROGRAMS;
    // A playbook may well clear /tmp.
    const lab = await startLab({ hosts: false, cluster: needed, note, parent: MARKER });
    for (const name of Object.keys(process.env)) if (!(name in lab.env)) delete process.env[name];
    const kubeconfig = Object.assign(process.env, lab.env)['KUBECONFIG']!;
    const pods = needed && (await import('./pods.js')).pretendPodsRun(kubeconfig, done.signal);
    try {
      return await runTwice({ ...options, standIns: { transport: hosts.transport, kubeconfig } });
    } finally {
      done.abort();
      await pods;
      await lab.stop();
    }
  } finally {
    hosts.close();
  }
}
