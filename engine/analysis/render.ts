import { objectsOffline, offlineDeclaration } from '../../modules/kubernetes/parts/offline.js';
import { isLocalhost } from '../inventory/host-graph.js';
import { groupKind, type KubeObject } from '../kube/objects.js';
import { secretValues } from '../kube/secrets.js';
import { builtinName, shortName } from '../module/catalog.js';
import type { ModuleDefinition } from '../module/define.js';
import type { Result } from '../module/plan.js';
import type { Task } from '../module/task.js';
import type { ModuleTask, Play, TaskNode } from '../playbook/tree.js';
import type { Listener, Problem } from '../report/events.js';
import { problemAt, problemOf } from '../report/problem.js';
import type { WorkTurn } from '../runner/items.js';
import { firstFalse, keywordValues } from '../runner/keywords.js';
import { skippedBy } from '../runner/outcome.js';
import { runPlay } from '../runner/play.js';
import type { Verdict } from '../runner/record.js';
import type { Detour } from '../runner/state.js';
import type { Session } from '../session.js';
import { PlayError } from '../values/errors.js';
import { type Dict, LazyDict } from '../values/model.js';
import { describePosition } from '../values/source.js';
import { Unknowable } from '../vars/unknowable.js';
import { appliesObjects, gathersFacts, mayBeFact, moduleOf, variablesSetBy } from './effects.js';
import { hasTemplatedModule, placeOf, warnOfUnreached, withModuleFound } from './left-out.js';
import { ifKnown, surveyPlay } from './survey.js';

/** These touch nothing but the run's own variables and inventory, or stop it. */
const HARMLESS = new Set(
  ['set_fact', 'include_vars', 'add_host', 'group_by', 'assert', 'fail'].map((name) => `ansible.builtin.${name}`),
);

export interface Rendered {
  readonly object: KubeObject;
  /** A Secret, or from a `no_log` task. */
  readonly secret: boolean;
}

export interface Rendering {
  readonly objects: readonly Rendered[];
  /** With any of these, the objects are not all that a run would apply. */
  readonly problems: readonly Problem[];
}

function verdictOf(result: Dict): Verdict {
  return { whole: { result, variables: new Map(), secret: false, ignored: false }, fruitful: [] };
}

/**
 * A run that reaches no host and no cluster. Variables, loops, conditions and includes work as ever, Kubernetes tasks only
 * render, and what any other task would give is unknowable. It takes one turn at a time, so open its session with one fork.
 */
export class Renderer {
  private readonly objects: Rendered[] = [];
  private readonly problems: Problem[] = [];
  /** The failures announced so far that may yet turn out to have ended the run. */
  private readonly failures: Problem[] = [];
  /** The error for the last unknowable value that this turn has read. */
  private unknownRead: PlayError | undefined;
  /** The places of the tasks that have had a turn. */
  private readonly met = new Set<string>();
  private session!: Session;

  readonly listen: Listener = (event) => {
    if ((event.type === 'host-result' || event.type === 'item-result') && event.problem)
      this.failures.push(event.problem);
  };

  private readonly unknown = (what: string, why = ''): never => {
    const hint = "Give it a value with -e, or use 'play plan', which asks the hosts and the cluster.";
    throw (this.unknownRead = new PlayError(`Only a run can give ${what}${why}.`, { hint }));
  };

  private setBy({ position }: TaskNode): Unknowable {
    return new Unknowable((name) =>
      this.unknown(`'${name}'`, position ? `, which the task at ${describePosition(position)} sets` : ''),
    );
  }

  /** Makes all that a task could have set on a host unknowable. */
  private async forget(task: TaskNode, host: string): Promise<void> {
    const { variables, project } = this.session;
    const state = variables.of(host);
    const unknowable = this.setBy(task);
    const action = builtinName(moduleOf(task)?.name ?? '');
    const names = variablesSetBy(
      task,
      (await variables.scope({ host, play: undefined, enclosure: task.enclosure })).context,
    );
    if (task.register) state.assign(task.register, unknowable);
    if (action === 'include_vars') for (const name of names) state.included.variables.set(name, unknowable);
    else for (const name of names) state.assign(name, unknowable);
    if (action === 'add_host' || action === 'group_by')
      project.services.warn(
        `Only a run can tell what this ${action} does. Objects for the hosts that it would add are left out.`,
        task.position,
      );
    if (['helm', 'k8s_service'].includes(shortName(action)))
      project.services.warn(`The objects of a ${shortName(action)} task are left out.`, task.position);
    if (hasTemplatedModule(task))
      project.services.warn(
        'This task has no one module that can be told without a run. Any objects are left out.',
        task.position,
      );
    if (!gathersFacts(task)) return;
    for (const name of task.enclosure.keywords.delegate_facts ? [host, ...project.inventory.hostNames()] : [host]) {
      const fact = new Unknowable((read) => this.unknown(`'${read}'`, `, a fact of ${name}`));
      variables.of(name).assign('ansible_facts', fact);
      variables.of(name).unknownFacts = {
        label: 'facts',
        variables: new LazyDict(
          () => [],
          (key) => (mayBeFact(key) ? fact : undefined),
        ),
      };
    }
  }

  /** For tasks of which it cannot even be told whether they run. Says whether any of them applies objects. */
  private async forgetAll(play: Play, hosts?: readonly string[]): Promise<boolean> {
    const survey = await surveyPlay(this.session, play);
    for (const host of hosts ?? survey.hosts) for (const { task } of survey.tasks) await this.forget(task, host);
    for (const { position } of survey.unfollowed)
      this.session.project.services.warn(
        'Only a run can tell what this includes. Any objects in it are left out.',
        position,
      );
    return survey.tasks.some(({ task }) => appliesObjects(task));
  }

  private async passOver({ task, member, place, scope }: WorkTurn): Promise<Verdict> {
    const unmet = task.loop ? undefined : await ifKnown(firstFalse(task.enclosure.when, scope.context));
    if (unmet) return verdictOf(skippedBy(unmet).result);
    // Under `run_once`, what it sets goes to every host.
    for (const { name } of task.enclosure.keywords.run_once ? place.batch.members : [member])
      await this.forget(task, name);
    return verdictOf(this.setBy(task));
  }

  /** The task, with a module that hands its objects to `take` and nothing that would judge its result. */
  private onlyRendering(task: ModuleTask, take: (object: KubeObject) => void): ModuleTask {
    const real = offlineDeclaration(moduleOf(task)!);
    const isLocal = async (running: Task): Promise<boolean> => {
      const { delegate_to: delegate } = await keywordValues(task.enclosure, ['delegate_to'], running.templates);
      return delegate ? isLocalhost(delegate) : (await running.login()).connection === 'local';
    };
    const plan: ModuleDefinition['plan'] = async (args, _, running) => {
      const { templates, writtenArgs, position, signal } = running;
      const manifests = await objectsOffline(real, args, {
        templates,
        writtenArgs,
        position,
        signal,
        isLocal: () => isLocal(running),
        unknown: this.unknown,
      });
      for (const value of manifests.flatMap(({ object }) => secretValues(object)))
        templates.services.secrets.add(value);
      // Items of a loop are planned in any order, and applied in theirs.
      const apply = (): Promise<Result> => {
        for (const { object } of manifests) take(object);
        return Promise.resolve({});
      };
      return { apply };
    };
    const call = { ...task.call!, module: { ...real, controllerOnly: true, plan } };
    return { ...task, call, retry: undefined, async: undefined, changedWhen: [], failedWhen: [] };
  }

  private async render(turn: WorkTurn, runTurn: Parameters<Detour>[1]): Promise<Verdict> {
    const made: KubeObject[] = [];
    const earlier = this.failures.length;
    const { whole } = await runTurn({
      ...turn,
      task: this.onlyRendering(turn.task as ModuleTask, (object) => made.push(object)),
    });
    this.problems.push(...this.failures.splice(earlier));
    for (const object of made) this.objects.push({ object, secret: whole.secret || groupKind(object) === 'Secret' });
    return verdictOf(whole.result.get('skipped') ? whole.result : this.setBy(turn.task));
  }

  private readonly detour: Detour = async (written, runTurn) => {
    const turn = await withModuleFound(written);
    const { task, member, place } = turn;
    this.met.add(placeOf(task));
    if (appliesObjects(task)) return this.render(turn, runTurn);
    if (task.kind === 'module' && !HARMLESS.has(moduleOf(task)?.name ?? '')) return this.passOver(turn);
    const earlier = this.failures.length;
    this.unknownRead = undefined;
    const verdict = await runTurn(turn);
    if (!verdict.whole.result.get('failed')) return verdict;
    const failures = this.unknownRead || verdict.whole.ignored ? this.failures.splice(earlier) : [];
    if (!this.unknownRead) return verdict;
    if (task.kind === 'module') return this.passOver(turn);
    if (await this.forgetAll({ ...place.batch.play, sections: [[task]], handlers: [] }, [member.name]))
      this.problems.push(...failures);
    return verdictOf(this.setBy(task));
  };

  private async play(play: Play): Promise<boolean> {
    try {
      const goesOn = await runPlay({ ...this.session, detour: this.detour }, play);
      await warnOfUnreached(this.session, play, this.met);
      return goesOn;
    } catch (error) {
      const cause = this.unknownRead;
      if (!(error instanceof PlayError) || !cause || !error.message.includes(cause.message)) throw error;
      if (await this.forgetAll(play)) this.problems.push(problemOf(error));
      return true;
    }
  }

  async run(session: Session, plays: readonly Play[]): Promise<Rendering> {
    this.session = session;
    session.project.services.beforeLookup = (name) => {
      if (shortName(name) === 'k8s') this.unknown(`the answer of the lookup '${name}'`);
    };
    for (const play of plays) if (!(await this.play(play))) break;
    if (session.failed.size > 0)
      this.problems.push(...(this.failures.length > 0 ? this.failures : [problemAt('A host failed.')]));
    return { objects: this.objects, problems: this.problems };
  }
}
