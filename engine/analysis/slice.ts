import { hash } from 'node:crypto';
import { CONNECTION_VARIABLES } from '../host/connections.js';
import { isLocalhost } from '../inventory/host-graph.js';
import { builtinName, shortName } from '../module/catalog.js';
import { spelledBoolean } from '../values/coerce.js';
import { written } from '../playbook/keywords.js';
import { type Playbook, type TaskNode, tasksIn, type Written } from '../playbook/tree.js';
import { actionName } from '../runner/names.js';
import type { Run, Slice } from '../runner/state.js';
import type { Inspection } from '../template/index.js';
import { ParseError, PlayError } from '../values/errors.js';
import type { Layer } from '../values/layer.js';
import { LazyDict, TemplateText, type Value } from '../values/model.js';
import type { Position } from '../values/source.js';
import type { Variables } from '../vars/variables.js';
import { surveyPlay } from './survey.js';
import { TemplateReader } from './templates.js';

const ACROSS_HOSTS = {
  serial: 'each slice would make batches of its own',
  max_fail_percentage: 'no slice sees the failures of the others',
  any_errors_fatal: 'a failure in one slice would not stop the others',
  throttle: 'each slice would have a limit of its own',
  run_once: 'it would run once in every slice',
  add_host: 'every slice would add the host',
  group_by: 'each slice would see only its own hosts in the group',
  password: 'each slice would generate a different value',
  localhost: 'only one slice would run it, and the others would not wait',
};
const GENERATORS = new Set(['password', 'random_string']);

function refuse(what: string, reason: string, position: Position | undefined): never {
  throw new ParseError(`A playbook with ${what} cannot be sliced: ${reason}.`, {
    position,
    hint: 'Run it whole, or move that part to a playbook of its own.',
  });
}

function isOn(keyword: Written | undefined): keyword is Written {
  return keyword !== undefined && (keyword.value instanceof TemplateText || spelledBoolean(keyword.value) !== false);
}

function generatorIn({ lookups }: Inspection): Inspection['lookups'][number] | undefined {
  return lookups.find(({ name }) => GENERATORS.has(shortName(name)));
}

function passwordFinder(): TemplateReader {
  const found = (inspection: Inspection): void => {
    const generator = generatorIn(inspection);
    if (generator) refuse('a generated password', ACROSS_HOSTS.password, generator.position);
  };
  return new TemplateReader(found, (inspection) => generatorIn(inspection) !== undefined);
}

function checkTask(task: TaskNode, templates: TemplateReader): void {
  for (const name of ['run_once', 'throttle', 'any_errors_fatal'] as const) {
    const keyword = task.enclosure.keywords[name]?.[0];
    if (isOn(keyword)) refuse(`'${name}'`, ACROSS_HOSTS[name], keyword.position);
  }
  const action = builtinName(actionName(task));
  if (action === 'add_host' || action === 'group_by')
    refuse(`'${action}'`, ACROSS_HOSTS[action], task.action.name.position);
  if (task.loop?.lookup && GENERATORS.has(shortName(task.loop.lookup)))
    refuse('a generated password', ACROSS_HOSTS.password, task.loop.items.position);
  templates.node(task);
}

/** Stands for what another slice's run has learnt of a host: reading it is an error that `default` cannot hide. */
function unknowable(host: string, variables: Variables): Layer {
  const { facts } = variables.of(host);
  const isCached = variables.of(host).gathered;
  const refuseToGuess = (name: Value): undefined => {
    if (typeof name !== 'string' || (isCached && facts.variables.has(name))) return undefined;
    if (name !== 'ansible_facts' && (!variables.hasLearnt(name) || CONNECTION_VARIABLES.includes(name)))
      return undefined;
    throw new PlayError(`'${name}' of ${host} is not known here, because another slice runs that host.`, {
      hint: 'Set it in the inventory, fill a fact cache first, or run the playbook whole.',
    });
  };
  return { label: 'another slice', variables: new LazyDict(() => [], refuseToGuess) };
}

/** A host's slice depends on its name alone, so adding or removing hosts moves no other. */
export function sliceOf({ index, count }: { index: number; count: number }, variables: Variables): Slice {
  const has = (host: string): boolean => hash('sha1', host, 'buffer').readUInt32BE() % count === index % count;
  const templates = passwordFinder();
  variables.elsewhere = (host) => (has(host) ? undefined : unknowable(host, variables));
  return {
    has,
    checkTasks(nodes) {
      for (const task of tasksIn(nodes)) checkTask(task, templates);
    },
    checkPlay(play, hosts) {
      for (const name of ['serial', 'max_fail_percentage'] as const) {
        const keyword = written(play.source, name);
        if (keyword) refuse(`'${name}'`, ACROSS_HOSTS[name], keyword.position);
      }
      if (variables.services.settings.anyErrorsFatal)
        refuse('the any_errors_fatal setting', ACROSS_HOSTS.any_errors_fatal, play.position);
      if (hosts.some(isLocalhost)) refuse('a play on localhost', ACROSS_HOSTS.localhost, play.hosts.position);
      for (const layer of [...play.vars, ...hosts.flatMap((host) => variables.inventory.layers(host, play.folder))])
        templates.value(layer.variables);
    },
  };
}

/** Refuses, before anything runs, a playbook whose meaning slicing would change. */
export async function checkSliceable(run: Run, playbooks: readonly Playbook[]): Promise<void> {
  for (const play of playbooks.flatMap(({ plays }) => plays)) {
    const { hosts, tasks } = await surveyPlay(run, play);
    run.slice!.checkPlay(play, hosts);
    run.slice!.checkTasks(tasks.map(({ task }) => task));
  }
}
