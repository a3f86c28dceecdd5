import { basename, join } from 'node:path';
import { argumentsToEvaluate, readInclusion } from '../playbook/inclusion.js';
import type { Additions, Block, Enclosure, IncludeTask, Loop, Node, Play, TaskNode } from '../playbook/tree.js';
import { castingOf } from '../runner/casting.js';
import { passesOf } from '../runner/loop-items.js';
import type { Run } from '../runner/state.js';
import type { Evaluate } from '../runner/tags.js';
import type { TemplateContext } from '../template/context.js';
import { resolve, withVariables } from '../template/index.js';
import { PlayError } from '../values/errors.js';
import { globLocal } from '../values/local-glob.js';
import { type Dict, sourceText, TemplateText, type Value } from '../values/model.js';
import { toRepr } from '../values/python.js';
import type { PlayVariables } from '../vars/play-variables.js';

const HOSTS_TRIED = 20;
export const ITEMS_TRIED = 100;

/** A task, and whether a condition somewhere above it may keep it from being reached. */
export interface Sighting {
  readonly task: TaskNode;
  readonly conditional: boolean;
  /** Its own loop, or one above it, may set `item`. */
  readonly hasItem: boolean;
}

/** What nodes take from all that leads to them. */
interface Approach extends Omit<Sighting, 'task'> {
  readonly asHandlers: boolean;
}

function setsItem(loop: Loop | undefined): boolean {
  const name = loop?.control.get('loop_var') ?? 'item';
  return loop !== undefined && (name === 'item' || name instanceof TemplateText);
}

/** All of a play that can be known without running it. */
export interface Survey extends Additions {
  readonly play: Play;
  readonly variables: PlayVariables;
  /** Empty if its pattern cannot be evaluated. */
  readonly hosts: readonly string[];
  /** Handlers and included tasks too. */
  readonly tasks: Sighting[];
  readonly blocks: Block[];
  /** Includes whose file or role only a run can name. */
  readonly unfollowed: IncludeTask[];
  /** Variables for a place in the play, under which no lookup with effects can run. */
  readonly contextAt: (enclosure: Enclosure | undefined, host?: string) => Promise<TemplateContext>;
  readonly evaluate: Evaluate;
}

export type OnLoadError = (error: PlayError, conditional: boolean) => void;

/** Stands in the way of `pipe`, `password` and their kin, which looking at a playbook must never run. */
export function refuseEffect(): never {
  throw new PlayError('Only a run may use a lookup that has effects.');
}

/** The value, or `undefined` where only a run could give it. */
export function ifKnown<T>(evaluation: Promise<T>): Promise<T | undefined> {
  return evaluation.catch((error: unknown) => {
    if (error instanceof PlayError) return undefined;
    throw error;
  });
}

class Surveyor {
  private readonly followed = new Set<string>();

  constructor(
    private readonly run: Run,
    private readonly survey: Survey,
    private readonly onError: OnLoadError,
  ) {}

  private async argumentsFor(task: IncludeTask, host: string | undefined): Promise<Dict[]> {
    const context = await this.survey.contextAt(task.enclosure, host);
    const plain = await ifKnown(resolve(argumentsToEvaluate(task), context));
    if (plain || !task.loop) return plain ? [plain as Dict] : [];
    const passes = await passesOf(task.loop, task.kind, context);
    const items = Array.from({ length: Math.min(passes.length, ITEMS_TRIED) }, (_, index) =>
      withVariables(context, passes.variables(index)),
    );
    return (await Promise.all(items.map((item) => resolve(argumentsToEvaluate(task), item)))) as Dict[];
  }

  /** The files of a role that a name such as `setup-{{ family }}.yml` could come to. */
  private likelyFiles({ args, enclosure, kind }: IncludeTask): Dict[] {
    const pattern = sourceText(args.get('file'))?.replace(/\{\{[^]*?\}\}/g, '*');
    if (kind !== 'include_tasks' || !enclosure.role || !pattern || !/^[\w*.-]+\.ya?ml$/.test(pattern)) return [];
    const files = globLocal(join(enclosure.folders[0]!, pattern)).filter((path) => !basename(path).startsWith('main.'));
    return files.map((path) => new Map([['file', path]]));
  }

  private async follow(task: IncludeTask, approach: Approach): Promise<void> {
    const { conditional, asHandlers } = approach;
    const { survey } = this;
    const isFixed = ![...task.args.values()].some((value) => value instanceof TemplateText);
    const hosts = isFixed || survey.hosts.length === 0 ? [undefined] : survey.hosts.slice(0, HOSTS_TRIED);
    const known = (await Promise.all(hosts.map((host) => ifKnown(this.argumentsFor(task, host))))).flatMap(
      (args) => args ?? [],
    );
    if (known.length === 0) survey.unfollowed.push(task);
    // A default that a fact or another host's variable overrides may name a file that is never meant to be read.
    const mayBeSkipped = conditional || !isFixed;
    const onError = (error: PlayError): void => this.onError(error, mayBeSkipped);
    for (const args of known.length > 0 ? known : this.likelyFiles(task)) {
      const key = `${task.kind === 'include_tasks' ? task.enclosure.folders[0] : ''} ${toRepr(args)}`;
      if (this.followed.has(key)) continue;
      this.followed.add(key);
      const additions: Additions = { handlers: [], roles: survey.roles };
      const loading = {
        ...this.run.loader,
        onError,
        folder: survey.play.folder,
        additions,
        asHandlers,
        evaluate: survey.evaluate,
      };
      try {
        const { nodes } = await readInclusion(task, args, new Map(), loading);
        survey.handlers.push(...additions.handlers);
        await this.visit(nodes, { ...approach, conditional: mayBeSkipped });
      } catch (error) {
        if (!(error instanceof PlayError)) throw error;
        onError(error);
      }
    }
  }

  async visit(nodes: readonly Node[], outer: Approach): Promise<void> {
    for (const node of nodes) {
      if (node.kind === 'role') {
        await this.visit(node.body, outer);
        continue;
      }
      const conditional = outer.conditional || node.enclosure.when.length > 0 || node.loop !== undefined;
      const hasItem = outer.hasItem || setsItem(node.loop);
      const approach = { ...outer, conditional, hasItem };
      if (node.kind === 'block') {
        this.survey.blocks.push(node);
        await this.visit([...node.body, ...node.always], approach);
        await this.visit(node.rescue, { ...approach, conditional: true });
      } else {
        this.survey.tasks.push({ task: node, conditional, hasItem });
        if (node.kind === 'include_tasks' || node.kind === 'include_role') await this.follow(node, approach);
      }
    }
  }
}

/** Goes through a play without a host, following the includes whose names can be worked out. */
export async function surveyPlay(run: Run, play: Play, onError: OnLoadError = () => {}): Promise<Survey> {
  run.variables.refresh(play.folder);
  const roles = [...play.roles];
  const variables = run.variables.forPlay(play, roles);
  const contextAt: Survey['contextAt'] = async (enclosure, host) => {
    return { ...(await run.variables.scope({ host, play: variables, enclosure })).context, beforeEffect: refuseEffect };
  };
  const evaluate = async (value: Value, enclosure?: Enclosure): Promise<Value> =>
    resolve(value, await contextAt(enclosure));
  const hosts = (await ifKnown(castingOf(play, run.project.inventory, evaluate)))?.hosts ?? [];
  const survey: Survey = {
    play,
    variables,
    hosts,
    roles,
    handlers: [...play.handlers],
    tasks: [],
    blocks: [],
    unfollowed: [],
    contextAt,
    evaluate,
  };
  const surveyor = new Surveyor(run, survey, onError);
  await surveyor.visit(play.sections.flat(), { conditional: false, hasItem: false, asHandlers: false });
  for (const { handlers } of survey.handlers)
    await surveyor.visit(handlers, { conditional: true, hasItem: false, asHandlers: true });
  return survey;
}
