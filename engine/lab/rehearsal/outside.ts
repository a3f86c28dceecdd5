import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { hostname } from 'node:os';
import type { Duplex } from 'node:stream';
import { openChild } from '../../host/local.js';
import { remember } from '../../support/maps.js';
import { EXIT } from '../../values/errors.js';
import { kubernetesToolset } from '../control-plane.js';
import { findPrograms } from '../programs.js';
import { serveHosts } from './bridge.js';
import { Copies, type Enter, SYSTEM_PATH } from './copies.js';
import { INSIDE, NEEDS_CLUSTER_PROGRAMS } from './script.js';

/** What a login as root would give. */
const HOST_ENVIRONMENT = {
  PATH: SYSTEM_PATH,
  HOME: '/root',
  USER: 'root',
  LOGNAME: 'root',
  SHELL: '/bin/sh',
  LANG: 'C.UTF-8',
};

async function runController(copies: Copies, argv: readonly string[]): Promise<number> {
  const enter = await copies.start(hostname());
  // nsenter has to sit out a Ctrl-C, which the terminal sends to the controller too.
  const controller = spawn('sh', ['-c', 'trap "" INT; exec "$@"', 'sh', ...enter(argv, process.cwd())], {
    env: { ...process.env, [INSIDE]: '1' },
    stdio: ['inherit', 'inherit', 'inherit', 'pipe'],
  });
  const hosts = new Map<string, Promise<Enter>>();
  serveHosts(controller.stdio[3] as Duplex, async (host, program) => {
    const enterHost = await remember(hosts, host, () => copies.start(host));
    return openChild(enterHost(['setsid', ...program], HOST_ENVIRONMENT.HOME), { env: HOST_ENVIRONMENT });
  });
  const [code] = (await once(controller, 'exit')) as [number | null];
  return code ?? EXIT.interrupted;
}

/**
 * Runs a command of play's in one copy of this machine, and makes another for each host that it asks for. This process is
 * the only one outside the copies, and reads nothing of the project's.
 */
export async function runIsolated(argv: readonly string[], note: (text: string) => void): Promise<number> {
  const attempt = async (): Promise<number> => {
    const copies = new Copies();
    const leaveToController = (): void => {
      if (!process.stdin.isTTY) process.exit(EXIT.interrupted);
    };
    process.on('SIGINT', leaveToController);
    try {
      return await runController(copies, [process.execPath, ...argv]);
    } finally {
      process.off('SIGINT', leaveToController);
      await copies.remove();
    }
  };
  const code = await attempt();
  if (code !== NEEDS_CLUSTER_PROGRAMS) return code;
  await findPrograms(kubernetesToolset(), note);
  return attempt();
}
