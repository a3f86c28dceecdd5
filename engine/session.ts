import { setMaxListeners } from 'node:events';
import { resolve } from 'node:path';
import { moduleSource } from '../modules/index.js';
import { type ConnectionFlags, Connections, describeConnection, type TransportFactory } from './host/connections.js';
import type { Transport } from './host/transport.js';
import { ModuleCatalog } from './module/catalog.js';
import type { ModuleDefinition } from './module/define.js';
import type { PlaybookLoader } from './playbook/playbook.js';
import { openProject, type Project, type ProjectOptions } from './project.js';
import { pythonCandidates } from './python/ansible-core.js';
import type { Listener } from './report/events.js';
import { problemAt } from './report/problem.js';
import { redact } from './report/redact.js';
import { Locks } from './runner/limits.js';
import { SharedValues } from './runner/shared.js';
import type { Prompt, Run, RunChoices } from './runner/state.js';
import { Stats } from './runner/stats.js';
import { Limiter } from './support/limiter.js';
import { toDict } from './values/convert.js';
import { EXIT, PlayError, type Warn } from './values/errors.js';
import { type Dict, sourceText } from './values/model.js';
import type { Secrets } from './values/secrets.js';
import { CONNECTION_FIELD, type World } from './vars/scope.js';
import { Variables } from './vars/variables.js';
import { ANSIBLE_VERSION } from './version.js';

const DEFAULT_FORKS = 100;

/** Whatever is left out follows `ansible.cfg` and the environment. */
export interface SessionOptions extends Omit<ProjectOptions, 'warn'> {
  check?: boolean;
  diff?: boolean;
  verbosity?: number;
  forks?: number;
  tags?: readonly string[];
  skipTags?: readonly string[];
  forceHandlers?: boolean;
  startAtTask?: string;
  step?: boolean;
  flushCache?: boolean;
  /** Runs only this share of the hosts. Slices 1 to `count` make up a whole run; 0 is the same as `count`. */
  slice?: { readonly index: number; readonly count: number };
  /** How to log in and become, where the playbook and inventory do not say. */
  connection?: ConnectionFlags;
  /** Folders of the project's own modules, besides `library/`. */
  modulePath?: readonly string[];
  /** Modules of the caller's own, which come before play's. */
  modules?: readonly ModuleDefinition[];
  /** Receives all that happens, with secrets masked. */
  onEvent?: Listener;
  /** Asks the user a question. Without it, or if it gives `undefined`, there is no one to ask. */
  ask?: Prompt;
  /** What `play test` puts in the place of every host and cluster. */
  standIns?: { readonly transport: (host: string) => Transport; readonly kubeconfig: string };
}

/** All that a run needs, before any playbook is read. Nothing is connected until a task needs it. */
export interface Session extends Run {
  readonly loader: PlaybookLoader;
  close(): Promise<void>;
}

function choicesOf(options: SessionOptions, { settings }: Project): RunChoices {
  const split = (lists: readonly string[]): string[] => [
    ...new Set(lists.flatMap((list) => list.split(',').map((tag) => tag.trim()))),
  ];
  const tags = split([...(settings.tagsRun ?? []), ...(options.tags ?? [])]);
  const forks = options.forks ?? settings.forks;
  if (forks !== undefined && !(forks >= 1))
    throw new PlayError('The number of processes (--forks) must be >= 1', { exitCode: 2 });
  return {
    check: options.check ?? false,
    diff: options.diff ?? settings.diffAlways,
    verbosity: options.verbosity ?? settings.verbosity,
    forks,
    tags: tags.length > 0 ? tags : ['all'],
    skipTags: split([...settings.tagsSkip, ...(options.skipTags ?? [])]),
    forceHandlers: options.forceHandlers ?? settings.forceHandlers,
  };
}

function constantsOf(choices: RunChoices, { settings, inventory }: Project, { limit }: SessionOptions): Dict {
  return toDict({
    ansible_check_mode: choices.check,
    ansible_diff_mode: choices.diff,
    ansible_verbosity: choices.verbosity,
    ansible_forks: choices.forks ?? DEFAULT_FORKS,
    ansible_run_tags: choices.tags,
    ansible_skip_tags: choices.skipTags,
    ansible_limit: limit,
    ansible_inventory_sources: inventory.sources,
    ansible_config_file: settings.configFile ?? null,
    ansible_version: ANSIBLE_VERSION,
    ansible_playbook_python: pythonCandidates(settings)[0] ?? 'python3',
  });
}

/** What `ansible_host` and its kin read as when no variable sets them. */
function connectionDefaults(flags: ConnectionFlags, { settings }: Project): World['connectionDefault'] {
  return (name, scope) => {
    const [, field] = CONNECTION_FIELD.exec(name) ?? [];
    if (!field || scope.host === undefined)
      return name === 'ansible_shell_executable' ? settings.executable : undefined;
    const twin = scope.stored(name.startsWith('ansible_ssh_') ? `ansible_${field}` : `ansible_ssh_${field}`);
    if (twin !== undefined) return twin;
    const { connection, remote_user: user } = scope.enclosure!.keywords;
    if (field === 'user' && user) return user[0]!.value;
    const keywords = { connection: sourceText(connection?.[0]?.value) };
    const described = describeConnection({ name: scope.host, variables: new Map(), keywords }, flags, settings);
    return { ...described, host: described.address, private_key_file: described.privateKeyFile }[field as 'host'];
  };
}

function catalogOf(
  { modules = [], modulePath = [] }: SessionOptions,
  { settings, extensions }: Project,
): ModuleCatalog {
  const given = Object.fromEntries(modules.map((module) => [module.name, () => Promise.resolve({ default: module })]));
  const catalog = new ModuleCatalog(
    { ...moduleSource, table: { ...given, ...moduleSource.table, ...given } },
    extensions,
  );
  for (const folder of [...modulePath.flatMap((path) => path.split(':')), ...settings.library])
    catalog.addLibrary(resolve(folder));
  return catalog;
}

/** A signal that follows the caller's, with Ansible's message and exit code as its reason. */
function interruptionBy(given: AbortSignal | undefined): { signal: AbortSignal; release(): void } {
  const interruption = new AbortController();
  // Every command in flight listens to it.
  setMaxListeners(0, interruption.signal);
  const interrupt = (): void =>
    interruption.abort(new PlayError('User interrupted execution', { exitCode: EXIT.interrupted }));
  if (given?.aborted) interrupt();
  given?.addEventListener('abort', interrupt);
  return { signal: interruption.signal, release: () => given?.removeEventListener('abort', interrupt) };
}

function connectionsOf(options: SessionOptions, { settings, services }: Project, prompt: Prompt): Connections {
  const { secrets } = services;
  const kubectl: TransportFactory = async (endpoint) =>
    (await import('../modules/kubernetes/parts/kubectl-connection.js')).kubectlConnection(endpoint, secrets);
  return new Connections({
    settings,
    flags: options.connection ?? {},
    secrets,
    warn: services.warn,
    prompt,
    transports: { kubectl },
    standIn: options.standIns?.transport,
  });
}

export async function openSession(options: SessionOptions, secrets: Secrets): Promise<Session> {
  const flags = options.connection ?? {};
  for (const password of [flags.password, flags.becomePassword]) secrets.add(password ?? '');
  const emit: Listener = (event) => options.onEvent?.(redact(event, secrets));
  const warn: Warn = (message, position) => emit({ type: 'warning', ...problemAt(message, position) });
  const opened = await openProject({ ...options, warn }, secrets);
  const { services } = opened;

  services.onlyCluster = options.standIns?.kubeconfig;
  const questions = new Limiter(1);
  const prompt: Prompt = (question, how) => questions.run(async () => options.ask?.(secrets.mask(question), how));
  const connections = connectionsOf(options, opened, prompt);
  const choices = choicesOf(options, opened);
  const variables = new Variables(opened, {
    constants: constantsOf(choices, opened, options),
    connectionDefault: connectionDefaults(flags, opened),
  });
  if (options.flushCache)
    for (const host of ['localhost', ...opened.inventory.hostNames()]) variables.of(host).clearFacts();

  const interruption = interruptionBy(options.signal);
  const shared = new SharedValues();
  return {
    project: opened,
    slice: options.slice && (await import('./analysis/slice.js')).sliceOf(options.slice, variables),
    choices,
    loader: {
      services,
      catalog: catalogOf(options, opened),
      roles: new Map(),
      evaluator: (head, additions) => variables.evaluator(variables.forPlay(head, additions.roles)),
    },
    variables,
    connections,
    emit,
    prompt,
    signal: interruption.signal,
    stats: new Stats(),
    forks: new Limiter(choices.forks ?? DEFAULT_FORKS),
    locks: new Locks(),
    shared,
    failed: new Set(),
    unreachable: new Set(),
    remaining: new Map(),
    startAt: options.startAtTask,
    step: options.step ?? false,
    tasksStarted: 0,
    async close() {
      interruption.release();
      await shared.dispose();
      await Promise.all([connections.close(), opened.extensions.python.close()]);
    },
  };
}
