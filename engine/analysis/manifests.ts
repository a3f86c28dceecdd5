import { objectsOffline, offlineDeclaration } from '../../modules/kubernetes/parts/offline.js';
import type { Manifest } from '../kube/manifest.js';
import { describeObject, groupBy, type KubeObject } from '../kube/objects.js';
import { BUNDLED_VERSION, KnownKinds } from '../kube/schema/bundled.js';
import { withoutEmptyFields } from '../kube/schema/narrow.js';
import type { KindSchema } from '../kube/schema/openapi.js';
import { validateKind } from '../kube/schema/validate.js';
import { checkArguments, namesOf } from '../module/check.js';
import type { ModuleTask } from '../playbook/tree.js';
import { problemAt } from '../report/problem.js';
import { defaultsFor } from '../runner/arguments.js';
import { passesOf } from '../runner/loop-items.js';
import type { Session } from '../session.js';
import type { TemplateContext } from '../template/context.js';
import { findFile, resolve, withVariables } from '../template/index.js';
import { ParseError, PlayError, UndefinedError } from '../values/errors.js';
import { type Dict, isDict, OMIT, type Value } from '../values/model.js';
import { positionOf } from '../values/positions.js';
import type { Position } from '../values/source.js';
import { didYouMean } from '../values/suggest.js';
import { type Checking, mayBeMade } from './check-files.js';
import { mayBeFact, moduleOf } from './effects.js';
import type { Findings } from './findings.js';
import { projectCrds } from './project-crds.js';
import { ifKnown, ITEMS_TRIED } from './survey.js';

const BLANK = 'only-a-run-knows-';
const BLANKS = new RegExp(`${BLANK}\\d+`, 'g');
/** Sources that run a program. */
const PROGRAMS = ['script', 'exec', 'chart'];

interface Candidate extends Manifest {
  /** It is the whole object, so a required field must be there. */
  readonly isWhole: boolean;
  /** Where its definition has values that only a run can give. */
  readonly blanks: readonly (Position | undefined)[];
  readonly task: ModuleTask;
}

interface Workload {
  readonly selector?: { matchLabels?: Record<string, unknown> };
  readonly template?: { metadata?: { labels?: Record<string, unknown> } };
}

function unknown(): never {
  throw new UndefinedError('Only a run can give this.');
}

/** Evaluates what it can of a definition. Text holds the place of each value that it cannot, and is noted in `blanks`. */
async function partly(
  value: Value,
  context: TemplateContext,
  blanks: (Position | undefined)[],
): Promise<Value | undefined> {
  const whole = await ifKnown(resolve(value, context));
  if (whole !== undefined || !(isDict(value) || Array.isArray(value))) return whole;
  const parts: Dict = new Map();
  for (const [key, item] of value.entries()) {
    const part = await partly(item, context, blanks);
    if (part !== OMIT) parts.set(key, part === undefined ? `${BLANK}${blanks.push(positionOf(value, key))}` : part);
  }
  return isDict(value) ? parts : [...parts.values()];
}

/** Whether a run would meet the same error. A task may make a missing file, and a template may read what a run is given. */
function isSure(error: PlayError, task: ModuleTask, { survey }: Checking): boolean {
  const missing = /^Could not find (?:or access )?'(.*)'/.exec(error.message)?.[1];
  const isTemplate = task.call!.args.has('template');
  if (missing === undefined) return error instanceof ParseError || !isTemplate;
  return (
    !/^[/~]/.test(missing) &&
    !mayBeMade(missing, task, survey) &&
    (isTemplate || moduleOf(task)!.name.endsWith('k8s_raw'))
  );
}

/** Checks the objects of Kubernetes tasks against their schemas, as far as they are known without a run. */
export class ManifestCheck {
  private readonly candidates: Candidate[] = [];
  private readonly folders = new Set<string>();

  constructor(
    private readonly session: Session,
    private readonly findings: Findings,
    /** Names that tasks give values to, in this play or an earlier one. */
    private readonly changing: ReadonlySet<Value>,
  ) {}

  private async contextsOf(task: ModuleTask, { survey }: Checking): Promise<TemplateContext[]> {
    const outer = await survey.contextAt(task.enclosure, survey.hosts[0]);
    const get = (name: string): Value | undefined =>
      this.changing.has(name) ? unknown() : (outer.scope.get(name) ?? (mayBeFact(name) ? unknown() : undefined));
    const context = { ...outer, scope: { get, names: () => outer.scope.names() } };
    const passes = task.loop && (await ifKnown(passesOf(task.loop, 'k8s', context)));
    if (!passes) return [context];
    return Array.from({ length: Math.min(passes.length, ITEMS_TRIED) }, (_, index) =>
      withVariables(context, passes.variables(index)),
    );
  }

  private async collect(task: ModuleTask, context: TemplateContext, { templates }: Checking): Promise<void> {
    const { args: writtenArgs, name, argumentMaps } = task.call!;
    const module = offlineDeclaration(moduleOf(task)!);
    const names = namesOf(module.args);
    const [given, blanks]: [Dict, Position[]] = [new Map(), []];
    let isKnown = argumentMaps.length === 0;
    for (const [key, written] of [
      ...(await defaultsFor(module, name, task.enclosure.moduleDefaults, context)),
      writtenArgs,
    ].flatMap((args) => [...args])) {
      const own = names.get(key) ?? '';
      if (module.args[own]?.unevaluated) continue;
      const value = await (own.endsWith('definition')
        ? partly(written, context, blanks)
        : ifKnown(resolve(written, context)));
      isKnown &&=
        !PROGRAMS.includes(own) && (value !== undefined || ['namespace', 'labels', 'annotations'].includes(own));
      if (value !== undefined && value !== OMIT) given.set(own || key, value);
    }
    for (const file of [given.get('template') ?? []].flat()) {
      const path = typeof file === 'string' && findFile(file, 'templates', context);
      if (path) templates.inspect(context.services.files.readSource(path), 'file');
    }
    const { values, problems } = checkArguments(module, given);
    if (!isKnown || problems.length > 0) return;
    const { signal } = this.session;
    // A file that is not on the controller gives only a warning.
    const isLocal = (): Promise<boolean> => Promise.resolve(true);
    const manifests = await objectsOffline(module, values, {
      templates: context,
      writtenArgs,
      position: task.position,
      signal,
      isLocal,
      unknown,
    });
    const isWhole = module.name.endsWith('k8s_raw') && !given.has('field_manager') && !given.has('kind');
    for (const manifest of manifests) this.candidates.push({ ...manifest, isWhole, blanks, task });
  }

  async addTask(task: ModuleTask, conditional: boolean, checking: Checking): Promise<void> {
    const { folder } = checking.survey.play;
    this.folders.add(folder.startsWith(`${process.cwd()}/`) ? process.cwd() : folder);
    for (const context of (await ifKnown(this.contextsOf(task, checking))) ?? []) {
      try {
        await this.collect(task, context, checking);
      } catch (error) {
        if (!(error instanceof PlayError)) throw error;
        if (error instanceof UndefinedError || error.message.includes('Only a run')) continue;
        error.position ??= task.position;
        this.findings.addError(error, !conditional && isSure(error, task, checking) ? 'error' : 'warning');
      }
    }
  }

  private checkKind({ object, locate, isWhole }: Candidate, kinds: KnownKinds): void {
    const beside = kinds.builtInBeside(object);
    if (!beside || `${object.apiVersion} ${object.kind}`.includes(BLANK)) return;
    const version = kinds.builtInVersionOf(object);
    const hint = version ? `It is in ${version}.` : didYouMean(object.kind, beside);
    const message = `${describeObject(object)}: Kubernetes ${BUNDLED_VERSION} has no ${object.kind} in ${object.apiVersion}.`;
    // Another release may have that version, and kubernetes.core.k8s takes short names for kinds.
    this.findings.add(
      isWhole && beside.length > 0 && hint ? 'error' : 'warning',
      problemAt(message.replace(BLANKS, '...'), locate([version ? 'apiVersion' : 'kind']), hint),
    );
  }

  /** The API server refuses a workload whose selector does not match its own pods. */
  private checkSelector({ object, locate, isWhole }: Candidate): void {
    if (!isWhole || object.apiVersion !== 'apps/v1') return;
    const { selector, template } = (object['spec'] ?? {}) as Workload;
    const [wanted, labels] = [selector?.matchLabels ?? {}, template?.metadata?.labels ?? {}];
    const key = Object.keys(wanted).find((name) => wanted[name] !== labels[name]);
    if (key === undefined || !template || JSON.stringify([wanted, template.metadata ?? template]).includes(BLANK))
      return;
    const message = `${describeObject(object)}: the selector's label '${key}' does not match the pods' labels.`;
    const hint = 'Give spec.template.metadata.labels every label of spec.selector.matchLabels.';
    this.findings.add(
      'error',
      problemAt(message.replace(BLANKS, '...'), locate(['spec', 'selector', 'matchLabels', key]), hint),
    );
  }

  private async checkAlike(candidates: readonly Candidate[], schema: KindSchema | undefined): Promise<void> {
    const sent = candidates.map(({ object, locate }) => ({
      locate,
      object: schema ? (withoutEmptyFields(object, schema.root, schema) as KubeObject) : object,
    }));
    for (const [index, problems] of (await validateKind(sent, schema)).entries()) {
      const { blanks, isWhole, task } = candidates[index]!;
      for (const { message, position, hint, missing } of problems) {
        const isBlank = blanks.some(
          (blank) => blank?.offset === position?.offset && blank?.source.path === position?.source.path,
        );
        if (!isBlank && (isWhole || !missing))
          this.findings.add('error', problemAt(message.replace(BLANKS, '...'), position ?? task.position, hint));
      }
    }
  }

  /** To be called once every task has been added, since one may apply the CRD of another's objects. */
  async finish(): Promise<void> {
    const kinds = new KnownKinds();
    const groups = groupBy(this.candidates, ({ object }) => `${object.apiVersion} ${object.kind}`);
    kinds.add(this.candidates.filter(({ blanks }) => blanks.length === 0).map(({ object }) => object));
    if (groups.some(([first]) => !kinds.schemaOf(first!.object))) kinds.add(projectCrds(this.folders));
    for (const group of groups) {
      const schema = kinds.schemaOf(group[0]!.object);
      if (!schema) for (const candidate of group) this.checkKind(candidate, kinds);
      for (const candidate of group) this.checkSelector(candidate);
      await this.checkAlike(group, schema);
    }
  }
}
