import { join } from 'node:path';
import { loadPlaybook, readPlay } from './playbook/playbook.js';
import type { Playbook } from './playbook/tree.js';
import type { Project } from './project.js';
import type { HostCounts, Problem } from './report/events.js';
import { problemOf } from './report/problem.js';
import { maskedProblem } from './report/redact.js';
import { runPlaybooks } from './runner/playbooks.js';
import { openSession, type Session, type SessionOptions } from './session.js';
import { type DataObject, toDict } from './values/convert.js';
import { EXIT, PlayError } from './values/errors.js';
import { type Dict, isDict, trust } from './values/model.js';
import { Secrets } from './values/secrets.js';

export interface RunOptions extends SessionOptions {
  playbooks: readonly string[];
}

export interface AdhocOptions extends SessionOptions {
  pattern: string;
  module: string;
  /** Text as `-a` takes it, or an object, whose strings are data and never templates. */
  args?: string | DataObject | Dict;
  /** Task keywords, such as `async` and `timeout`. */
  keywords?: DataObject;
}

export interface RunResult {
  /** Ansible's: 0 for success, 2 if a host failed, 4 if one was unreachable or a file is malformed. */
  readonly exitCode: number;
  readonly hosts: Readonly<Record<string, HostCounts>>;
  /** What ended the run early, if anything did. */
  readonly error?: Problem;
}

/** Opens a session for `use`. An error becomes an event and an exit code, with its secrets masked. */
export async function withSession(
  options: SessionOptions,
  use: (session: Session) => Promise<number>,
): Promise<RunResult> {
  const secrets = new Secrets();
  let session: Session | undefined;
  const hosts = (): RunResult['hosts'] => Object.fromEntries(session?.stats.hosts ?? []);
  try {
    session = await openSession(options, secrets);
    return { exitCode: await use(session), hosts: hosts() };
  } catch (cause) {
    const error = maskedProblem(problemOf(cause), secrets);
    options.onEvent?.({ type: 'error', ...error });
    return { exitCode: cause instanceof PlayError ? cause.exitCode : EXIT.error, hosts: hosts(), error };
  } finally {
    await session?.close();
  }
}

export async function loadPlaybooks({ loader, project }: Session, names: readonly string[]): Promise<Playbook[]> {
  project.inventory.requireHosts();
  const playbooks: Playbook[] = [];
  for (const name of names) playbooks.push(await loadPlaybook(name, loader));
  return playbooks;
}

/** Runs playbooks, as `play run` does. It prints nothing: `onEvent` hears all. */
export function run(options: RunOptions): Promise<RunResult> {
  return withSession(options, async (session) => {
    const playbooks = await loadPlaybooks(session, options.playbooks);
    if (session.slice) await (await import('./analysis/slice.js')).checkSliceable(session, playbooks);
    return runPlaybooks(session, playbooks);
  });
}

/** A pattern that matches nothing is an error only if a limit is the cause. */
export function adhocHosts(
  { inventory }: Project,
  { pattern, limit }: Pick<AdhocOptions, 'pattern' | 'limit'>,
): string[] {
  const isLimited = limit !== undefined || inventory.hostNames().length === 0;
  return isLimited ? inventory.requireHosts(pattern) : inventory.match(pattern);
}

/** Runs one module on the hosts that match a pattern, as `play adhoc` does. */
export function adhoc(options: AdhocOptions): Promise<RunResult> {
  const { pattern, module, args = '', keywords } = options;
  return withSession(options, async (session) => {
    const { playbookDir, services } = session.project;
    if (adhocHosts(session.project, options).length === 0) {
      services.warn('No hosts matched, nothing to do');
      return EXIT.ok;
    }
    const source = { path: "<CLI option '-a'>", text: typeof args === 'string' ? args : '' };
    const given = typeof args === 'string' ? trust(args, { source, offset: 0 }) : isDict(args) ? args : toDict(args);
    const task = toDict({ ...keywords, [module]: given || null });
    await session.loader.catalog.addBeside(playbookDir, 'playbook');
    const head = toDict({ name: 'Ansible Ad-Hoc', hosts: pattern, gather_facts: false, tasks: [task] });
    const path = join(playbookDir, '__adhoc_playbook__');
    return runPlaybooks(session, [{ path, plays: [await readPlay(head, path, session.loader)] }]);
  });
}
